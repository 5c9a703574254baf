//! All that steps a replay's inputs applies its choices too.

use std::time::Duration;

use foothold::Game;
use foothold::bench::Workload;
use foothold::replay::{Ending, Recent, RecordOptions, Recorder, Replay, Status};
use foothold::rules::SerdeGame;
use foothold::session::Session;
use foothold::sim::Setup;

use crate::games::*;

/// Ten idle ticks, with a choice of 7 ahead of the fifth.
fn chosen_late() -> Replay<SerdeGame<Dials>> {
    let (game, idle) = (dials(Setup::new(2)), [Some(Hand::default()); 2]);
    let mut recorder = Recorder::new(&game, Vec::new(), &RecordOptions::default()).unwrap();
    let mut panel = game.start();
    for tick in 1..=10 {
        if tick == 5 {
            game.apply_choice(&mut panel, 1, b"7");
            recorder.record_choice(1, b"7").unwrap();
        }
        game.step(&mut panel, &idle, &mut Vec::new());
        recorder.record(&game, &idle, &panel).unwrap();
    }
    open(&recorder.finish(&game, &panel, Ending::Stopped).unwrap())
}

#[test]
fn a_profile_of_the_setup_is_a_choice() {
    assert_eq!(dials(Setup::new(2).with_profile(1, "4")).start().dials, [0, 4]);
    let refused = SerdeGame::new(Dials, Setup::new(1).with_profile(0, "x")).err().unwrap();
    assert_eq!(refused.to_string(), "choose a digit");
    assert!(blink(1, Setup::new(1)).check_choice(b"heavy").is_err());
}

#[test]
fn playback_and_benchmarks_apply_a_late_choice() {
    let replay = chosen_late();
    let count = Workload::of_replay(&replay).unwrap().count(|panel| panel.dials[1] as usize);
    assert_eq!((count.most, count.most_at), (7, 5));

    let (mut played, mut sought) = (Session::playback(replay), Session::playback(chosen_late()));
    (0..=5).for_each(|frame| played.update(at(frame, 60), &[]));
    sought.seek(5);
    assert_eq!([played, sought].map(|it| it.state().unwrap().dials), [[0, 7]; 2]);
}

#[test]
fn a_clip_carries_a_late_choice() {
    let replay = chosen_late();
    let mut recent =
        Recent::new(replay.game(), Duration::from_millis(130), 0, replay.seek(0).state());
    for tick in 1..=10 {
        recent.push_choices(replay.choices(tick));
        recent.push(replay.inputs(tick), replay.seek(tick).state());
    }
    let clip = recent.to_replay(replay.game()).unwrap();
    assert_eq!((clip.verdict().status, clip.verdict().outcome), (Status::Partial, Some([0, 7])));
}
