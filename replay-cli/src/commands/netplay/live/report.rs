//! Finishes a match's files, and says how it ended.

use std::path::{Path, PathBuf};

use foothold::game::Checksum;
use foothold::net::{End, Refusal, Rejected, Route};
use foothold::replay::Ending;
use foothold::{Game, Tick};
use miette::{Context, IntoDiagnostic, Report, Result, miette};
use serde::Serialize;

use super::{Destination, Live};
use crate::commands::Answer;
use crate::commands::netplay::write_desync;
use crate::output::{Output, cannot_write, note, plain};

#[derive(Serialize)]
struct Played<O> {
    ticks: Tick,
    checksum: Option<Checksum>,
    ending: Ending,
    /// For a person.
    end: String,
    outcome: Option<O>,
    slots: Vec<usize>,
    rollbacks: u64,
    stalled_ticks: u64,
    rejected: Rejected,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    routes: Vec<Route>,
}

/// A match that has not ended is left here and now.
pub(super) fn conclude<G: Game>(
    Live { peer, recording, room, .. }: Live<G>,
    output: Output,
) -> Result<Answer> {
    let (end, stats) = (peer.end().cloned().unwrap_or(End::Left), peer.stats());
    let played = Played {
        ticks: peer.committed_tick(),
        checksum: peer.checksum(),
        ending: peer.ending().unwrap_or(Ending::Left),
        end: end.to_string(),
        outcome: peer.game().zip(peer.committed_state()).map(|(game, state)| game.outcome(state)),
        slots: peer.local_slots().to_vec(),
        rollbacks: stats.rollbacks,
        stalled_ticks: stats.stalled_ticks,
        rejected: stats.rejected,
        room,
        routes: stats.links.iter().map(|link| link.route).collect(),
    };
    let recorded = peer.finish();
    let took_place = played.ticks > 0 && !matches!(end, End::Refused(_));
    if let End::Desynced(desync) = &end {
        let path = desync_path(recording.as_ref().map(|file| &*file.path), &played.slots);
        write_desync(desync, &path)?;
        note(format_args!("wrote {}", plain(path.display())));
    }
    match recording {
        Some(recording) if took_place => {
            recorded.into_diagnostic().wrap_err(cannot_write(&recording.path))?;
            recording.keep()?;
        }
        unused => unused.into_iter().for_each(Destination::discard),
    }
    if !took_place && end != End::Left {
        return Err(never_began(&end, played.room.is_some()));
    }
    let text = match played.checksum.filter(|_| took_place) {
        Some(checksum) => format!("{} ticks, checksum {checksum}: {end}", played.ticks),
        None => "left before the match began".to_owned(),
    };
    output.result(&played, text)?;
    Ok(matches!(end, End::Finished | End::Left | End::Abandoned).into())
}

fn desync_path(replay: Option<&Path>, slots: &[usize]) -> PathBuf {
    let unnamed = || format!("desync-{}.json", slots.first().unwrap_or(&0)).into();
    replay.map_or_else(unnamed, |replay| replay.with_extension("desync.json"))
}

fn never_began(end: &End, is_in_room: bool) -> Report {
    let help = match end {
        End::NoAnswer { .. } if is_in_room => "check that the host is still running",
        End::NoAnswer { .. } => {
            "check the address, that the host is running and listens there, and that UDP gets through"
        }
        End::Refused(Refusal::Key) => "give the same --key as the host",
        End::Refused(Refusal::Full) => "try another --slot, or `watch`",
        _ => return miette!("{end}"),
    };
    miette!(help = help, "{end}")
}
