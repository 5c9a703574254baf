use std::io::{self, Write};

use foothold::Game;
use foothold::replay::{Ending, Info, Limits, RecordError, RecordOptions, Recorder, Status};

use crate::common::Tally;
use crate::support::{duel, inputs, open, record, states, verify};

fn start<W: Write>(game: &Tally, out: W) -> Recorder<Tally, W> {
    Recorder::new(game, out, &RecordOptions::default()).unwrap()
}

#[test]
fn a_killed_recorder_loses_less_than_a_second() {
    let (game, inputs) = (Tally::endless(2), inputs(2, 200, 1));
    let mut recorder = start(&game, Vec::new());
    for (row, state) in inputs.iter().zip(&states(&game, &inputs)[1..]) {
        recorder.record(&game, row, state).unwrap();
        let verdict = verify(recorder.get_mut());
        assert_eq!(verdict.status, Status::Unfinished);
        assert!(recorder.tick() - verdict.ticks < 60, "at tick {}", recorder.tick());
    }
}

#[test]
fn a_live_feed_has_every_tick_that_was_flushed() {
    let (game, inputs) = (Tally::endless(2), inputs(2, 70, 1));
    let mut recorder = start(&game, Vec::new());
    for (row, state) in inputs.iter().zip(&states(&game, &inputs)[1..]) {
        let checksum = recorder.record(&game, row, state).unwrap();
        recorder.flush().unwrap();
        recorder.flush().unwrap();
        let verdict = verify(recorder.get_mut());
        assert_eq!((verdict.ticks, verdict.checksum), (recorder.tick(), Some(checksum)));
    }
}

#[test]
fn the_same_match_gives_the_same_bytes() {
    assert_eq!(duel(700), duel(700));
}

#[test]
fn inputs_and_absences_come_back_for_any_number_of_players() {
    for players in 1..=8 {
        let inputs = inputs(players, 400, players as u64);
        let replay = open(&record(&Tally::endless(players), &inputs));
        assert!(replay.verdict().is_ok());
        assert!((1..).zip(&inputs).all(|(tick, row)| replay.inputs(tick) == row), "{players}");
    }
}

#[test]
fn metadata_and_ending_come_back_and_cannot_steer_a_terminal() {
    let game = Tally::endless(1);
    let options = RecordOptions::default().with_metadata("name", "Zoë\u{1b}[2J\n");
    let endings =
        [Ending::Stopped, Ending::Left, Ending::ConnectionLost, Ending::Desynced, Ending::Other];
    for ending in endings {
        let recorder = Recorder::new(&game, Vec::new(), &options).unwrap();
        let bytes = recorder.finish(&game, &game.start(), ending).unwrap();
        let info = Info::read(&bytes[..], Limits::default()).unwrap();
        assert_eq!((&info.metadata, info.ending, info.ticks), (&options.metadata, Some(ending), 0));
        assert!(info.to_string().ends_with(r"name = Zoë\u{1b}[2J\n"), "{info}");
        assert!(verify(&bytes).is_ok());
    }
}

/// Fails once, when it is full, and then has room again.
struct Disk<'a> {
    bytes: &'a mut Vec<u8>,
    room: usize,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room == 0 {
            self.room = usize::MAX;
            return Err(io::ErrorKind::StorageFull.into());
        }
        let length = bytes.len().min(self.room);
        self.room -= length;
        self.bytes.write(&bytes[..length])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_is_an_error_even_for_a_caller_who_carries_on() {
    let (game, inputs) = (Tally::endless(2), inputs(2, 130, 1));
    let (states, whole) = (states(&game, &inputs), duel(130));
    for room in 0..whole.len() {
        let mut bytes = Vec::new();
        let disk = Disk { bytes: &mut bytes, room };
        let finished =
            Recorder::new(&game, disk, &RecordOptions::default()).and_then(|mut recorder| {
                for (row, state) in inputs.iter().zip(&states[1..]) {
                    let _ = recorder.record(&game, row, state);
                }
                recorder.finish(&game, &states[130], Ending::Stopped)
            });
        assert!(matches!(finished, Err(RecordError::Io(_))), "with room for {room}");
        assert_eq!(bytes, whole[..room]);
    }
}

#[test]
fn what_would_not_verify_is_refused_when_it_is_recorded() {
    let game = Tally { target: 5, ..Tally::endless(1) };
    let states = states(&game, &vec![vec![Some(5)]; 2]);

    let mut recorder = start(&game, Vec::new());
    let error = recorder.record(&game, &[None, None], &states[1]).unwrap_err();
    assert_eq!(error.to_string(), "tick 1 has 2 inputs for 1 players");
    recorder.record(&game, &[Some(5)], &states[1]).unwrap();
    let error = recorder.record(&game, &[Some(5)], &states[2]).unwrap_err();
    assert!(matches!(error, RecordError::AlreadyOver { tick: 1, .. }));
    let error = recorder.finish(&game, &states[2], Ending::MatchOver).unwrap_err();
    assert!(matches!(error, RecordError::WrongState { tick: 1, .. }));

    let error = start(&game, Vec::new()).finish(&game, &states[0], Ending::MatchOver).unwrap_err();
    assert!(matches!(error, RecordError::NotOver { tick: 0, .. }));
}
