//! Finishes each match's files, and says how it ended.

use std::path::{Path, PathBuf};

use foothold::game::Checksum;
use foothold::net::{Dropout, End, Match, Refusal, Rejected, Room, Route};
use foothold::replay::Ending;
use foothold::{Game, Tick};
use miette::{Context, IntoDiagnostic, Report, Result, miette};
use serde::Serialize;

use super::recordings::{Recordings, numbered};
use crate::commands::Answer;
use crate::commands::netplay::write_desync;
use crate::destination::Destination;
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
    names: Vec<String>,
    dropouts: Vec<Dropout>,
    no_majority_from: Option<Tick>,
    /// The first tick of each desync that this peer was party to.
    desyncs: Vec<Tick>,
    input_delay: Tick,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    routes: Vec<Route>,
}

pub(super) struct Reporter {
    recordings: Recordings,
    code: Option<String>,
    output: Output,
    /// How many matches took place, and how many desync reports had no replay to lie beside.
    matches: u32,
    loose_reports: u32,
    has_gone_well: bool,
    /// A file that cannot be written does not stop the room.
    failure: Option<Report>,
}

impl Reporter {
    pub(super) fn new(recordings: Recordings, code: Option<String>, output: Output) -> Self {
        Self {
            recordings,
            code,
            output,
            matches: 0,
            loose_reports: 0,
            has_gone_well: true,
            failure: None,
        }
    }

    /// Takes a match that has ended.
    pub(super) fn report<G: Game>(&mut self, peer: Match<G>) {
        if let Err(error) = self.try_report(peer) {
            self.failure.get_or_insert(error);
        }
    }

    /// Takes the room, once it has ended.
    pub(super) fn conclude<G: Game>(mut self, mut room: Room<G>) -> Result<Answer> {
        room.take_previous().into_iter().for_each(|peer| self.report(peer));
        let end = room.end().cloned().unwrap_or(End::Left);
        self.failure.take().map_or(Ok(()), Err)?;
        match (self.matches, &end) {
            (0, End::Left) => {
                self.output.result(&self.played(room.current()), "left before the match began")?;
            }
            (0, _) => return Err(never_began(&end, self.code.is_some())),
            (_, End::Refused(refusal)) => note(refusal),
            _ => {}
        }
        Ok((self.has_gone_well && !matches!(end, End::Refused(_))).into())
    }

    fn try_report<G: Game>(&mut self, peer: Match<G>) -> Result<()> {
        let (played, end) = (self.played(&peer), peer.end().cloned().unwrap_or(End::Left));
        let (desyncs, recorded) = (peer.desyncs().to_vec(), peer.finish());
        let recording = self.recordings.take_oldest();
        let Some(checksum) =
            played.checksum.filter(|_| played.ticks > 0 && !matches!(end, End::Refused(_)))
        else {
            recording.into_iter().flatten().for_each(Destination::discard);
            return Ok(());
        };
        self.matches += 1;
        self.has_gone_well &=
            desyncs.is_empty() && matches!(end, End::Finished | End::Left | End::Abandoned);
        let mut text = format!("{} ticks, checksum {checksum}: {end}", played.ticks);
        if let Some(tick) = played.no_majority_from {
            text += &format!("; it went on without a majority from tick {tick}");
        }
        for desync in desyncs.iter().filter(|_| !matches!(end, End::Desynced(_))) {
            text += &format!("\n{desync}");
        }
        self.output.result(&played, text)?;

        let replay = recording.as_ref().and_then(|file| Some(file.as_ref().ok()?.path.clone()));
        let kept = recording.map(|file| {
            let file = file?;
            recorded.into_diagnostic().wrap_err(cannot_write(&file.path))?;
            file.keep()
        });
        for (number, desync) in (1..).zip(&desyncs) {
            let path = self.desync_path(replay.as_deref(), number, &played.slots);
            write_desync(desync, &path)?;
            note(format_args!("wrote {}", plain(path.display())));
        }
        kept.unwrap_or(Ok(()))
    }

    fn played<G: Game>(&self, peer: &Match<G>) -> Played<G::Outcome> {
        let stats = peer.stats();
        Played {
            ticks: peer.committed_tick(),
            checksum: peer.checksum(),
            ending: peer.ending().unwrap_or(Ending::Left),
            end: peer.end().unwrap_or(&End::Left).to_string(),
            outcome: peer
                .game()
                .zip(peer.committed_state())
                .map(|(game, state)| game.outcome(state)),
            slots: peer.local_slots().to_vec(),
            rollbacks: stats.rollbacks,
            stalled_ticks: stats.stalled_ticks,
            rejected: stats.rejected,
            names: peer.names().to_vec(),
            dropouts: stats.dropouts.clone(),
            no_majority_from: peer.no_majority_from(),
            desyncs: peer.desyncs().iter().map(|desync| desync.tick()).collect(),
            input_delay: stats.input_delay,
            room: self.code.clone(),
            routes: stats.links.iter().map(|link| link.route).collect(),
        }
    }

    fn desync_path(&mut self, replay: Option<&Path>, number: u32, slots: &[usize]) -> PathBuf {
        if let Some(replay) = replay {
            return numbered(&replay.with_extension("desync.json"), number);
        }
        self.loose_reports += 1;
        numbered(
            format!("desync-{}.json", slots.first().unwrap_or(&0)).as_ref(),
            self.loose_reports,
        )
    }
}

fn never_began(end: &End, is_in_room: bool) -> Report {
    let help = match end {
        End::NoAnswer { .. } if is_in_room => "check that the host is still running",
        End::NoAnswer { .. } => {
            "check the address, that the host is running and listens there, and that UDP gets through"
        }
        End::Refused(Refusal::Key) => "give the same --key as the host",
        End::Refused(Refusal::Full) => "try another --slot, or `watch`",
        End::Refused(Refusal::Choice { .. }) => "try another --profile, or none",
        _ => return miette!("{end}"),
    };
    miette!(help = help, "{end}")
}
