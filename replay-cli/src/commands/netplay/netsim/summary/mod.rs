//! What `netsim` prints.

mod text;

use std::time::{Duration, Instant};

use foothold::game::Checksum;
use foothold::net::{Dropout, End, NetSimReport, Pause, PeerReport, Rejected, Route};
use foothold::replay::{self, DesyncReport, Status, VerifyOptions};
use foothold::{Game, Tick};
use miette::{IntoDiagnostic, Result};
use serde::Serialize;

use super::args::Args;
use crate::output::{counted, plain};

#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(skip)]
    heading: String,
    in_sync: bool,
    /// Whether the network let the match be played to its end.
    completed: bool,
    ticks: Tick,
    rollbacks: u64,
    /// Entry `n` counts the rollbacks that undid `n` ticks.
    rollback_depths: Vec<u64>,
    stalled_ticks: u64,
    /// By player.
    checksums: Vec<Option<Checksum>>,
    peers: Vec<Peer>,
    spectators: Vec<Peer>,
    desync: Option<DesyncReport>,
    /// One tick, with its checksum.
    tick_ns: u64,
    /// One peer's whole frame: bot, network, rollbacks and recording.
    frame_ns: u64,
    times_real_time: f64,
}

#[derive(Serialize)]
struct Peer {
    /// A spectator has none.
    player: Option<usize>,
    end: String,
    ticks: Tick,
    checksum: Option<Checksum>,
    replay: Option<Status>,
    rollbacks: u64,
    deepest_rollback: usize,
    stalled_ticks: u64,
    ping_ms: u128,
    /// To each other peer.
    bytes_per_second: u64,
    pauses: Vec<Pause>,
    rejected: Rejected,
    dropouts: Vec<Dropout>,
    no_majority_from: Option<Tick>,
    /// To each other player, at the end.
    routes: Vec<Route>,
    bytes_forwarded: u64,
    input_delay: Tick,
}

/// For each player, the run of their program that got furthest. A rejoiner records from tick 0.
pub(super) fn furthest_peers(
    report: &NetSimReport,
    players: usize,
) -> impl Iterator<Item = &PeerReport> {
    (0..players).filter_map(|player| {
        report.peers.iter().filter(|peer| peer.slots == [player]).max_by_key(|peer| peer.ticks)
    })
}

impl Summary {
    pub(super) fn new<G: Game>(
        args: &Args,
        tick_rate: u32,
        report: &NetSimReport,
        took: Duration,
    ) -> Result<Self> {
        let started = Instant::now();
        let peers = report.peers.iter().map(Peer::new::<G>);
        let peers: Vec<_> = peers.collect::<Result<_>>()?;
        let recorded_ticks: u64 = peers.iter().map(|peer| u64::from(peer.ticks)).sum();
        let (mut peers, spectators): (Vec<_>, Vec<_>) =
            peers.into_iter().partition(|peer| peer.player.is_some());
        let verifying = started.elapsed();
        peers.sort_by_key(|peer| peer.player);

        let ends = || report.peers.iter().filter_map(|peer| peer.end.as_ref());
        let played: Duration = report.peers.iter().map(|peer| peer.played).sum();
        let frames = (played * tick_rate).as_secs();
        let link = args.link;
        Ok(Self {
            heading: format!(
                "{} on {}: {} ms round trip, {} ms jitter, {}% loss",
                counted(args.players, "bot"),
                plain(&args.level),
                link.rtt,
                link.jitter,
                link.loss
            ),
            in_sync: report.in_sync,
            completed: ends().any(|end| *end == End::Finished)
                || ends().all(|end| *end == End::Left),
            ticks: report.ticks,
            rollbacks: peers.iter().map(|peer| peer.rollbacks).sum(),
            rollback_depths: all_depths(report),
            stalled_ticks: peers.iter().map(|peer| peer.stalled_ticks).sum(),
            checksums: furthest_peers(report, args.players).map(|peer| peer.checksum).collect(),
            desync: report.peers.iter().flat_map(|peer| &peer.desyncs).next().cloned(),
            peers,
            spectators,
            tick_ns: verifying.as_nanos() as u64 / recorded_ticks.max(1),
            frame_ns: took.as_nanos() as u64 / frames.max(1),
            times_real_time: (report.duration.div_duration_f64(took) * 10.0).round() / 10.0,
        })
    }

    pub(super) fn is_ok(&self) -> bool {
        self.in_sync && self.completed && self.replays_verify()
    }

    /// A peer that was made to crash could not finish its replay.
    fn replays_verify(&self) -> bool {
        let mut statuses = self.everyone().filter_map(|peer| peer.replay);
        statuses.all(|status| matches!(status, Status::Ok | Status::Unfinished))
    }

    fn everyone(&self) -> impl Iterator<Item = &Peer> {
        self.peers.iter().chain(&self.spectators)
    }
}

impl Peer {
    fn new<G: Game>(peer: &PeerReport) -> Result<Self> {
        let verify = |bytes| replay::verify::<G>(bytes, &VerifyOptions::default());
        let verdict = Some(&peer.replay[..]).filter(|bytes| !bytes.is_empty()).map(verify);
        let stats = &peer.stats;
        Ok(Self {
            player: peer.slots.first().copied(),
            end: match &peer.end {
                // A simulated address means nothing to the reader.
                Some(End::NoAnswer { .. }) => "no answer from the other players".to_owned(),
                Some(end) => end.to_string(),
                None => "crashed".to_owned(),
            },
            ticks: peer.ticks,
            checksum: peer.checksum,
            replay: verdict.transpose().into_diagnostic()?.map(|verdict| verdict.status),
            rollbacks: stats.rollbacks,
            deepest_rollback: stats.rollback_depths.len().saturating_sub(1),
            stalled_ticks: stats.stalled_ticks,
            ping_ms: stats.ping().as_millis(),
            bytes_per_second: stats.bytes_per_second(),
            pauses: stats.pauses.clone(),
            rejected: stats.rejected,
            dropouts: stats.dropouts.clone(),
            no_majority_from: peer.no_majority_from,
            routes: stats.links.iter().map(|link| link.route).collect(),
            bytes_forwarded: stats.bytes_forwarded,
            input_delay: stats.input_delay,
        })
    }
}

fn all_depths(report: &NetSimReport) -> Vec<u64> {
    let histograms = || report.peers.iter().map(|peer| &peer.stats.rollback_depths);
    let depths = 0..histograms().map(Vec::len).max().unwrap_or(0);
    depths.map(|depth| histograms().filter_map(|counts| counts.get(depth)).sum()).collect()
}
