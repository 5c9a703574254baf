//! `foothold netsim`.

mod summary;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foothold::game::MAX_PLAYERS;
use foothold::net::{Conditions, End, Incident, NetSim, NetSimReport};
use foothold::sim::Setup;
use foothold::{Game, Tick};
use miette::{Context, IntoDiagnostic, Result};

use super::{RollbackArgs, player_count, tick_count};
use crate::commands::Answer;
use crate::game::{Foothold, Request, Tools, bots};
use crate::output::{Output, cannot_write, note, plain, write_file};
use summary::Summary;

const MAX_LAG_MS: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file, or a built-in level's name
    #[arg(long, default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// How many bots play, each on a peer of its own
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    players: usize,
    /// How long they play, unless the match is over sooner
    #[arg(long, value_name = "T", default_value_t = 3600, value_parser = tick_count())]
    ticks: Tick,
    /// The seed of the match, its bots and its network
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rollback: RollbackArgs,
    /// Write each peer's replay to DIR/peer-P.fhr, and any desync report to DIR/desync-P.json
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    link: LinkArgs,
    #[command(flatten)]
    incidents: IncidentArgs,
}

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "The link")]
struct LinkArgs {
    /// The round trip
    #[arg(long, value_name = "MS", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_LAG_MS))]
    rtt: u64,
    /// How much sooner or later a datagram may arrive
    #[arg(long, value_name = "MS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_LAG_MS))]
    jitter: u64,
    /// The share of datagrams that is lost
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = percent)]
    loss: f64,
    /// The share that arrives twice
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    duplicate: f64,
    /// The share that is held back for up to 100 ms
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    reorder: f64,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Incidents")]
struct IncidentArgs {
    /// Player P says goodbye and quits; may be repeated
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    leave: Vec<(usize, Tick)>,
    /// Player P stops without a word; may be repeated
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    crash: Vec<(usize, Tick)>,
    /// Player P starts afresh and joins again; may be repeated
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    rejoin: Vec<(usize, Tick)>,
    /// Change the state a little on player P's peer only, to show how a desync is reported
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    corrupt: Option<(usize, Tick)>,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let setup = Setup::new(args.players).with_seed(args.seed);
    let game = Request::new(&args.level, setup).game::<T>(None)?;
    let (started, tick_rate) = (Instant::now(), game.tick_rate());
    let report = simulation::<T>(args, game).run(bots::<T>(args.seed)).into_diagnostic()?;
    let summary = Summary::new::<T::Game>(args, tick_rate, &report, started.elapsed())?;
    if let Some(folder) = &args.out {
        save(&report, args.players, folder)?;
    }
    for missed in args.incidents.missed_in(&report) {
        note(format_args!("warning: {missed}"));
    }
    output.result(&summary, &summary)?;
    Ok(summary.is_ok().into())
}

impl IncidentArgs {
    /// What was planned and did not happen, so that a run is not taken for proof of it.
    fn missed_in(&self, report: &NetSimReport) -> Vec<String> {
        let mut missed = Vec::new();
        let mut miss = |option, (player, tick), why: &str| {
            missed.push(format!("--{option} {player}@{tick} was not tested: {why}"));
        };
        for (option, planned) in [("leave", &self.leave), ("crash", &self.crash)] {
            for &incident in planned.iter().filter(|&&(_, tick)| tick >= report.ticks) {
                miss(option, incident, &format!("the match ended at tick {}", report.ticks));
            }
        }
        for &(player, tick) in &self.rejoin {
            let earlier = self.rejoin.iter().filter(|it| it.0 == player && it.1 <= tick).count();
            let rejoiner = report.peers.iter().filter(|peer| peer.slots == [player]).nth(earlier);
            if rejoiner.is_none_or(|peer| peer.played.is_zero()) {
                miss("rejoin", (player, tick), "the player did not get back in");
            }
        }
        if let Some(incident) = self.corrupt.filter(|_| report.in_sync) {
            miss("corrupt", incident, "the player did not play that tick with anyone");
        }
        missed
    }
}

fn simulation<T: Tools>(args: &Args, game: T::Game) -> NetSim<T::Game> {
    let (link, incidents) = (args.link, &args.incidents);
    let conditions = Conditions::default()
        .with_round_trip(Duration::from_millis(link.rtt))
        .with_jitter(Duration::from_millis(link.jitter))
        .with_loss_percent(link.loss)
        .with_duplication_percent(link.duplicate)
        .with_reordering_percent(link.reorder);
    let mut simulation = NetSim::new(game, args.ticks)
        .with_conditions(conditions)
        .with_options(args.rollback.options())
        .with_seed(args.seed);
    let kinds = [
        (&incidents.leave, Incident::Leave as fn(usize) -> Incident),
        (&incidents.crash, Incident::Crash),
        (&incidents.rejoin, Incident::Rejoin),
    ];
    for (planned, incident) in kinds {
        for &(player, tick) in planned {
            simulation = simulation.at(tick, incident(player));
        }
    }
    match incidents.corrupt {
        Some((player, tick)) => {
            simulation.corrupt(player, tick, move |game, state| T::corrupt(game, state, player))
        }
        None => simulation,
    }
}

fn save(report: &NetSimReport, players: usize, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).into_diagnostic().wrap_err_with(|| cannot_write(folder))?;
    let mut peers = summary::furthest_peers(report, players);
    for player in 0..MAX_PLAYERS {
        let peer = peers.next();
        let path = folder.join(format!("peer-{player}.fhr"));
        match peer.filter(|peer| !peer.replay.is_empty()) {
            Some(peer) => write_file(&path, &peer.replay)?,
            None => warn_if_left_over(&path),
        }
        let path = folder.join(format!("desync-{player}.json"));
        match peer.and_then(|peer| peer.end.as_ref()) {
            Some(End::Desynced(desync)) => super::write_desync(desync, &path)?,
            _ => warn_if_left_over(&path),
        }
    }
    Ok(())
}

fn warn_if_left_over(path: &Path) {
    if path.exists() {
        note(format_args!("warning: {} is from an earlier run", plain(path.display())));
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|share| (0.0..=100.0).contains(share)).ok_or("write a number from 0 to 100")
}

fn player_at_tick(text: &str) -> Result<(usize, Tick), &'static str> {
    let parts = text.split_once('@');
    let parsed = parts.and_then(|(player, tick)| Some((player.parse().ok()?, tick.parse().ok()?)));
    parsed.ok_or("write a player and a tick, such as 1@600")
}
