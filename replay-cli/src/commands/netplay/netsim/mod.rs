//! `foothold netsim`.

mod args;
mod incidents;
mod link;
mod summary;

use std::fs;
use std::path::Path;
use std::time::Instant;

use foothold::Game;
use foothold::game::MAX_PLAYERS;
use foothold::net::{NetSim, NetSimReport};
use foothold::sim::Setup;
use miette::{IntoDiagnostic, Result};

use super::desync;
use crate::Answer;
use crate::game::{Request, Tools, bots};
use crate::output::{Output, note, plain};
use crate::save::{Destination, cannot_write};
pub(super) use args::Args;
use incidents::Planned;
use summary::Summary;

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
