//! The summary for a person.

use std::fmt;

use foothold::net::{Dropout, End, Route};

use super::{Peer, Summary};
use crate::output::counted;

const BAR_WIDTH: u64 = 30;
const MAX_BARS: usize = 12;

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.heading)?;
        self.write_peers(f)?;
        self.write_depths(f)?;
        writeln!(f)?;
        self.write_incidents(f)?;
        let (ticks, tick_ns, speed) = (self.ticks, self.tick_ns, self.times_real_time);
        if ticks > 0 {
            let frame_us = self.frame_ns as f64 / 1000.0;
            writeln!(
                f,
                "cost: {tick_ns} ns a tick; {frame_us:.1} µs a frame with rollbacks, network and \
                 recording; {speed:.0} times real time"
            )?;
        }
        match &self.desync {
            Some(desync) => write!(f, "OUT OF SYNC: {desync}"),
            None if !self.in_sync => write!(f, "OUT OF SYNC: the peers recorded different ticks"),
            None if !self.replays_verify() => write!(f, "FAILED: a replay does not verify"),
            None if !self.completed => {
                write!(f, "CUT SHORT: the match broke up after {ticks} ticks")
            }
            None => write!(f, "in sync: {ticks} ticks, and the replays verify and agree"),
        }
    }
}

impl Summary {
    fn write_peers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "player    ticks  rollbacks  deepest  stalls     ping  delay   to a peer  checksum          replay"
        )?;
        for peer in self.everyone() {
            let player = peer.player.map_or("-".to_owned(), |player| player.to_string());
            let Peer {
                input_delay,
                ticks,
                rollbacks,
                deepest_rollback,
                stalled_ticks,
                ping_ms,
                ..
            } = peer;
            let checksum = peer.checksum.map_or("-".to_owned(), |checksum| checksum.to_string());
            let replay = peer.replay.map_or("none".to_owned(), |status| status.to_string());
            let kilobytes = peer.bytes_per_second as f64 / 1000.0;
            writeln!(
                f,
                "{player:>6} {ticks:>8} {rollbacks:>10} {deepest_rollback:>8} {stalled_ticks:>7} \
                 {ping_ms:>5} ms {input_delay:>6} {kilobytes:>6.1} KB/s  {checksum:<16}  {replay}"
            )?;
        }
        Ok(())
    }

    fn write_depths(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(depths) = self.rollback_depths.get(1..) else { return Ok(()) };
        let width = depths.len().div_ceil(MAX_BARS).max(1);
        let counts: Vec<u64> = depths.chunks(width).map(|counts| counts.iter().sum()).collect();
        let most = counts.iter().copied().fold(1, u64::max);
        writeln!(f, "\n depth  rollbacks")?;
        for (first, count) in (1..).step_by(width).zip(counts).filter(|&(_, count)| count > 0) {
            let last = first + width - 1;
            let label = if width == 1 { first.to_string() } else { format!("{first}-{last}") };
            let bar = "█".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
            writeln!(f, "{label:>6} {count:>10}  {bar}")?;
        }
        Ok(())
    }

    fn write_incidents(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let finished = End::Finished.to_string();
        let has_ended_in_desync = !self.completed && self.desync.is_some();
        for peer in self.everyone() {
            let who =
                peer.player.map_or("a spectator".to_owned(), |player| format!("player {player}"));
            for Dropout { tick, cause, .. } in &peer.dropouts {
                writeln!(f, "{who} was dropped after tick {tick}, and told: {cause}")?;
            }
            if let Some(tick) = peer.no_majority_from {
                writeln!(f, "{who} went on without a majority from tick {tick}")?;
            }
            let forwarded = peer.routes.iter().filter(|&&route| route == Route::Forwarded).count();
            if forwarded > 0 {
                writeln!(f, "{who} reached {} through another", counted(forwarded, "player"))?;
            }
            if peer.end != finished && !has_ended_in_desync {
                writeln!(
                    f,
                    "{who}, after tick {}: {}",
                    peer.ticks,
                    peer.end.lines().next().unwrap_or_default()
                )?;
            }
        }
        let witness = self.peers.iter().max_by_key(|peer| peer.pauses.len());
        for pause in witness.iter().flat_map(|peer| &peer.pauses) {
            let change = if pause.is_join { "came back" } else { "left or was dropped" };
            let length = counted(pause.stalled_ticks as usize, "tick");
            writeln!(
                f,
                "after tick {} a player {change}; once noticed, that paused play for {length}",
                pause.tick
            )?;
        }
        Ok(())
    }
}
