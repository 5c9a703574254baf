mod table;
mod tap;

use std::time::Duration;

use foothold::math::Random;
use foothold::net::{Conditions, End, Incident, NetSim, NetSimReport, PeerReport};
use foothold::replay::{self, Limits, Replay, Status, Verdict, VerifyOptions};
pub(crate) use foothold::session::Tape;
use foothold::{Game, Tick};

use crate::common::Tally;
pub(crate) use {table::Table, tap::Tap, tap::reseal};

pub(crate) const SECOND: Duration = Duration::from_secs(1);
pub(crate) const FOR_EVER: Duration = Duration::from_secs(1 << 20);

pub(crate) const FINISHED: Option<End> = Some(End::Finished);

pub(crate) fn link(round_trip_ms: u64, loss_percent: u32) -> Conditions {
    Conditions::default()
        .with_round_trip(Duration::from_millis(round_trip_ms))
        .with_jitter(Duration::from_millis(round_trip_ms / 10))
        .with_loss_percent(loss_percent.into())
}

pub(crate) fn simulation(players: usize, ticks: Tick) -> NetSim<Tally> {
    NetSim::new(Tally::endless(players), ticks).with_conditions(link(100, 10))
}

/// Plays with inputs that change on every tick, so that every prediction is wrong.
pub(crate) fn run<G: Game<Input = u8>>(simulation: NetSim<G>) -> NetSimReport {
    let mut random = Random::new(7);
    simulation.run(|_, _, _| random.below(256) as u8).unwrap()
}

pub(crate) fn verdict_of(tape: &Tape) -> Verdict<Vec<u64>> {
    replay::verify::<Tally>(&tape.bytes()[..], &VerifyOptions::default()).unwrap()
}

pub(crate) fn ends(report: &NetSimReport) -> Vec<Option<End>> {
    report.peers.iter().map(|peer| peer.end.clone()).collect()
}

/// Every replay verifies and is a part of the longest, which it returns, and the guard let every
/// honest datagram through.
#[track_caller]
pub(crate) fn assert_agreement<G: Game>(report: &NetSimReport) -> Replay<G> {
    assert!(report.in_sync, "{:?}", ends(report));
    assert_agreement_of(&report.peers.iter().collect::<Vec<_>>(), &[Status::Ok])
}

/// The same for some `peers`, of whom those that ended have replays with one of these `statuses`.
/// One that went on without a majority agrees up to where it says so.
#[track_caller]
pub(crate) fn assert_agreement_of<G: Game>(
    peers: &[&PeerReport],
    statuses: &[Status],
) -> Replay<G> {
    let mut replays = Vec::new();
    for peer in peers {
        let rejected = peer.stats.rejected;
        assert_eq!((rejected.malformed, rejected.unauthentic), (0, 0), "{:?}", peer.slots);
        if peer.replay.is_empty() {
            assert!(peer.checksum.is_none() || peer.end.is_none());
            continue;
        }
        let replay = Replay::<G>::open(&peer.replay[..], Limits::default()).unwrap();
        let verdict = replay.verdict();
        if peer.end.is_some() {
            assert!(statuses.contains(&verdict.status), "{:?}", verdict.reason);
            assert_eq!((verdict.ticks, verdict.checksum), (peer.ticks, peer.checksum));
        } else {
            assert_eq!(verdict.status, Status::Unfinished);
        }
        let shared =
            peer.no_majority_from.map_or(verdict.ticks, |from| verdict.ticks.min(from - 1));
        replays.push((replay.info().first_tick + 1..=shared, replay));
    }
    replays.sort_by_key(|(shared, _)| (*shared.start() == 1, *shared.end()));
    let (whole, longest) = replays.pop().unwrap();
    for (shared, replay) in replays {
        for tick in shared.filter(|tick| whole.contains(tick)) {
            assert_eq!(replay.inputs(tick), longest.inputs(tick), "tick {tick}");
        }
    }
    longest
}

/// Nothing passes between two players from `tick` on.
pub(crate) fn severed<G: Game>(plan: NetSim<G>, tick: Tick, [a, b]: [usize; 2]) -> NetSim<G> {
    plan.at(tick, Incident::Cut(a, b, FOR_EVER)).at(tick, Incident::Cut(b, a, FOR_EVER))
}

/// Everyone played to the end, and nobody was ever out.
#[track_caller]
pub(crate) fn assert_undisturbed(report: &NetSimReport) {
    let replay = assert_agreement::<Tally>(report);
    assert!(report.peers.iter().all(|peer| peer.end == FINISHED), "{:?}", ends(report));
    for slot in 0..replay.game().players() {
        assert_eq!(changes_of_presence(&replay, slot), [0; 0], "player {slot}");
    }
}

/// The ticks on which `slot` went or came.
pub(crate) fn changes_of_presence<G: Game>(replay: &Replay<G>, slot: usize) -> Vec<Tick> {
    let is_present = |tick| replay.inputs(tick)[slot].is_some();
    (2..=replay.verdict().ticks).filter(|&tick| is_present(tick) != is_present(tick - 1)).collect()
}
