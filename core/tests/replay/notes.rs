//! Names and choices.

use foothold::Game;
use foothold::level::Level;
use foothold::replay::{Ending, Limits, RecordOptions, Recorder, Replay, Status};
use foothold::sim::{Input, Platformer, Setup};

const LEVEL: &str = r#"
tiles = """
.P.P.
#####
"""
[profiles.hare]
run_speed = 400
"#;

/// Player 1 becomes a hare with tick 11, which the replay may fail to say.
fn recorded(says_so: bool) -> Replay<Platformer> {
    let game = Platformer::new(Level::from_toml(LEVEL).unwrap(), Setup::new(2)).unwrap();
    let mut recorder = Recorder::new(&game, Vec::new(), &RecordOptions::default()).unwrap();
    let (mut state, inputs) = (game.start(), [Some(Input::default()); 2]);
    recorder.record_name(1, "first").unwrap();
    for tick in 1..=20 {
        if tick == 11 {
            game.apply_choice(&mut state, 1, b"hare");
            recorder.record_name(1, "line\nbreak").unwrap();
            says_so.then(|| recorder.record_choice(1, b"hare").unwrap());
        }
        game.step(&mut state, &inputs, &mut Vec::new());
        recorder.record(&game, &inputs, &state).unwrap();
    }
    assert!(recorder.record_name(2, "nobody").unwrap_err().to_string().contains("no player 2"));
    let bytes = recorder.finish(&game, &state, Ending::Stopped).unwrap();
    Replay::open(&bytes[..], Limits::default()).unwrap()
}

#[test]
fn a_choice_is_replayed_on_its_tick_when_verifying_seeking_and_rerunning() {
    let replay = recorded(true);
    assert_eq!(replay.verdict().status, Status::Ok);
    assert_eq!([10, 11, 12].map(|tick| replay.choices(tick).len()), [0, 1, 0]);
    assert_eq!(Some(replay.seek(20).checksum()), replay.verdict().checksum);

    let mut again = Vec::new();
    replay.rerun(replay.game(), &mut again).unwrap();
    let again = Replay::<Platformer>::open(&again[..], Limits::default()).unwrap();
    assert_eq!(again.verdict(), replay.verdict());
    assert_eq!(recorded(false).verdict().divergence.as_ref().unwrap().tick, 11);
}

#[test]
fn the_last_name_of_each_slot_is_shown_as_text() {
    let replay = recorded(true);
    assert_eq!(replay.info().names, ["", "line\nbreak"]);
    assert!(replay.info().to_string().contains(r"player 1  line\nbreak"));
}

#[test]
fn the_platformer_refuses_a_profile_that_its_level_lacks_and_names_the_others() {
    let replay = recorded(true);
    assert_eq!(replay.game().check_choice(b"hare"), Ok(()));
    let reason = replay.game().check_choice(b"wolf").unwrap_err();
    assert_eq!(reason, r#"the level has no profile "wolf"; its profiles are ["hare"]"#);
}
