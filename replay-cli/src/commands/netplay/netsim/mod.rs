//! `foothold netsim`.

mod incidents;
mod summary;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foothold::game::MAX_PLAYERS;
use foothold::net::{Conditions, NetSim, NetSimReport};
use foothold::sim::Setup;
use foothold::{Game, Tick};
use miette::{IntoDiagnostic, Result};

use super::args::{RollbackArgs, player_count, tick_count};
use super::desync;
use crate::commands::Answer;
use crate::game::{Foothold, Request, Tools, bots};
use crate::output::{Output, note, plain};
use crate::save::{Destination, cannot_write};
use incidents::{IncidentArgs, Planned};
use summary::Summary;

const MAX_LAG_MS: u64 = 10_000;
const BURST_INTERVAL: Duration = Duration::from_secs(2);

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
    /// Lose everything for this long, once in every two seconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=2000))]
    burst: u64,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let setup = Setup::new(args.players).with_seed(args.seed);
    let game = Request::new(&args.level, setup).game::<T>(None)?;
    let (started, tick_rate) = (Instant::now(), game.tick_rate());
    let plan = args.incidents.plan(args.link.conditions());
    let report = simulation::<T>(args, &plan, game).run(bots::<T>(args.seed)).into_diagnostic()?;
    let summary = Summary::new::<T::Game>(args, tick_rate, &report, started.elapsed())?;
    if let Some(folder) = &args.out {
        save(&report, args.players, folder)?;
    }
    for missed in args.incidents.missed_in(&plan, &report) {
        note(format_args!("warning: {missed}"));
    }
    output.result(&summary, &summary)?;
    Ok(summary.is_ok().into())
}

impl LinkArgs {
    fn conditions(self) -> Conditions {
        Conditions::default()
            .with_round_trip(Duration::from_millis(self.rtt))
            .with_jitter(Duration::from_millis(self.jitter))
            .with_loss_percent(self.loss)
            .with_duplication_percent(self.duplicate)
            .with_reordering_percent(self.reorder)
            .with_loss_bursts(Duration::from_millis(self.burst), BURST_INTERVAL)
    }
}

fn simulation<T: Tools>(args: &Args, plan: &[Planned], game: T::Game) -> NetSim<T::Game> {
    let simulation = NetSim::new(game, args.ticks)
        .with_conditions(args.link.conditions())
        .with_options(args.rollback.options())
        .with_seed(args.seed);
    let simulation =
        plan.iter().fold(simulation, |simulation, it| simulation.at(it.tick, it.incident));
    match args.incidents.corrupt {
        Some((player, tick)) => {
            simulation.corrupt(player, tick, move |game, state| T::corrupt(game, state, player))
        }
        None => simulation,
    }
}

fn save(report: &NetSimReport, players: usize, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    let mut peers = summary::furthest_peers(report, players);
    for player in 0..MAX_PLAYERS {
        let peer = peers.next();
        let path = folder.join(format!("peer-{player}.fhr"));
        match peer.filter(|peer| !peer.replay.is_empty()) {
            Some(peer) => Destination::save(&path, &peer.replay)?,
            None => warn_if_left_over(&path),
        }
        let path = folder.join(format!("desync-{player}.json"));
        let peers = report.peers.iter().filter(|peer| peer.slots == [player]);
        match peers.flat_map(|peer| &peer.desyncs).next() {
            Some(report) => desync::save(report, &path)?,
            None => warn_if_left_over(&path),
        }
    }
    let spectators =
        report.peers.iter().filter(|peer| peer.slots.is_empty() && !peer.replay.is_empty());
    for (number, peer) in spectators.enumerate() {
        Destination::save(&folder.join(format!("spectator-{number}.fhr")), &peer.replay)?;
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
