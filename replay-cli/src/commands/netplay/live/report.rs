//! Finishes each match's files, and says how it ended.

use std::path::{Path, PathBuf};

use foothold::Game;
use foothold::net::{End, Match, Refusal, Room, Status};
use miette::{Report, Result, ensure, miette};

use super::played::Played;
use super::recordings::{Recording, Recordings, nth};
use crate::Answer;
use crate::commands::netplay::desync;
use crate::output::{Output, counted, note, plain};

pub(super) struct Reporter {
    recordings: Recordings,
    code: Option<String>,
    output: Output,
    /// By the room's count: the last match that was reported, and the last that let us in.
    last_reported: u32,
    last_entered: u32,
    /// How many matches took place, and how many desync reports had no replay to lie beside.
    matches: u32,
    loose_reports: u32,
    has_gone_well: bool,
    failed_writes: usize,
}

impl Reporter {
    pub(super) fn new(recordings: Recordings, code: Option<String>, output: Output) -> Self {
        Self {
            recordings,
            code,
            output,
            last_reported: 0,
            last_entered: 0,
            matches: 0,
            loose_reports: 0,
            has_gone_well: true,
            failed_writes: 0,
        }
    }

    /// Records what the room's last update played, and returns any warnings about that.
    pub(super) fn follow<G: Game>(&mut self, room: &Room<G>) -> Vec<String> {
        let status = room.current().status();
        if status.is_playing() || status == Status::Watching {
            self.last_entered = room.match_count();
        }
        self.recordings.save()
    }

    /// Takes a match that has ended.
    pub(super) fn report<G: Game>(&mut self, peer: Match<G>) {
        self.last_reported += 1;
        let played = Played::of(&peer, self.code.clone());
        let (end, desyncs) = (peer.end().cloned().unwrap_or(End::Left), peer.desyncs().to_vec());
        let (recorded, recording) = (peer.finish(), self.recordings.take_oldest());
        // One who was dropped, and is refused on coming back, has played all the same.
        let was_let_in = self.last_entered >= self.last_reported || !matches!(end, End::Refused(_));
        let Some(checksum) = played.checksum.filter(|_| played.ticks > 0 && was_let_in) else {
            return recording.into_iter().for_each(Recording::discard);
        };
        self.matches += 1;
        self.has_gone_well &=
            desyncs.is_empty() && matches!(end, End::Finished | End::Left | End::Abandoned);

        // The files come first, as a console that is closing leaves only moments.
        let replay = recording.as_ref().map(|recording| recording.path.clone());
        self.judge(recording.map_or(Ok(()), |recording| recording.finish(recorded)));
        for (number, report) in (1..).zip(&desyncs) {
            let path = self.desync_path(replay.as_deref(), number, &played.slots);
            let saved = desync::save(report, &path);
            self.judge(saved.map(|()| note(format_args!("wrote {}", plain(path.display())))));
        }
        let mut text = format!("{} ticks, checksum {checksum}: {end}", played.ticks);
        if let Some(tick) = played.no_majority_from {
            text += &format!("; it went on without a majority from tick {tick}");
        }
        for desync in desyncs.iter().filter(|_| !matches!(end, End::Desynced(_))) {
            text += &format!("\n{desync}");
        }
        self.judge(self.output.result(&played, text));
    }

    /// Takes the room, once it has ended.
    pub(super) fn conclude<G: Game>(mut self, mut room: Room<G>) -> Result<Answer> {
        room.take_previous().into_iter().for_each(|peer| self.report(peer));
        let end = room.end().cloned().unwrap_or(End::Left);
        match (self.matches, &end) {
            (0, End::Left) => {
                let played = Played::of(room.current(), self.code);
                self.output.result(&played, "left before the match began")?;
            }
            (0, _) => return Err(never_began(&end, self.code.is_some())),
            (_, End::Refused(refusal)) => note(refusal),
            _ => {}
        }
        ensure!(self.failed_writes == 0, "{} failed", counted(self.failed_writes, "write"));
        Ok((self.has_gone_well && !matches!(end, End::Refused(_))).into())
    }

    /// What cannot be written does not stop the room.
    fn judge(&mut self, written: Result<()>) {
        if let Err(error) = written {
            self.failed_writes += 1;
            note(format_args!("error: {error}"));
        }
    }

    fn desync_path(&mut self, replay: Option<&Path>, number: u32, slots: &[usize]) -> PathBuf {
        if let Some(replay) = replay {
            return nth(&replay.with_extension("desync.json"), number);
        }
        self.loose_reports += 1;
        nth(format!("desync-{}.json", slots.first().unwrap_or(&0)).as_ref(), self.loose_reports)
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
