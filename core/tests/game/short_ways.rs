use foothold::bench::Workload;
use foothold::codec::{Decoder, Encoder};
use foothold::game::{Digest, GameInput};
use foothold::net::{End, NetSim};
use foothold::rollback::SyncTest;
use foothold::rules::{Event, PlatformerGame, SerdeGame};
use foothold::sim::{Script, Setup};
use foothold::{Game, sim};

use crate::games::*;

#[test]
fn the_examples_stay_short() {
    let lines = |text: &str| {
        text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with("//")).count()
    };
    assert!(lines(include_str!("../../examples/dash.rs")) <= 45);
    assert!(lines(include_str!("../../examples/pong.rs")) <= 55);
}

#[test]
fn a_game_on_the_platformer_races_through_its_stages_and_verifies() {
    let game = blink(2, Setup::new(1));
    let bytes = record(&game, 1000, |state| if state.world.tick() == 5 { BLINK } else { RUN });
    let replay = open::<PlatformerGame<Blink>>(&bytes);
    let (verdict, last) = (replay.verdict(), replay.seek(1000).into_state());
    assert!(verdict.is_ok() && verdict.is_over, "{verdict}");
    let outcome = verdict.outcome.as_ref().unwrap();
    assert_eq!((outcome.stage, &outcome.scores[..], last.own.stages_begun), (1, &[1, 0][..], 2));
    assert_eq!(last.world.tick(), verdict.ticks, "the world moves once a tick");
    assert!(last.world.body(last.own.crates[0]).is_some());
    assert!(replay.events().iter().any(|it| (it.tick, it.event) == (6, Event::Own(0))));
}

#[test]
fn both_are_safe_to_roll_back() {
    let (blink, dials) = (blink(2, Setup::new(1)), dials(Setup::new(1)));
    let (mut blink, mut dials) = (SyncTest::new(&blink, 4), SyncTest::new(&dials, 4));
    for tick in 0..200 {
        blink.step(&[Some(if tick % 9 == 0 { BLINK } else { RUN })]).unwrap();
        dials.step(&[Some(Hand { twist: tick - 100, press: tick % 7 == 0 })]).unwrap();
    }
}

fn steady_allocations<G: Game>(game: &G, input: G::Input) -> u64 {
    let workload = Workload::new(game, vec![Some(input); 100]).unwrap();
    let mut runner = workload.runner();
    let mut play = || {
        for _ in 0..200 {
            runner.tick();
            runner.save();
            runner.restore();
            runner.checksum();
        }
    };
    play();
    allocation_counter::measure(play).count_total
}

#[test]
fn a_steady_tick_allocates_nothing() {
    assert_eq!(steady_allocations(&blink(1, Setup::new(1)), RUN), 0);
    assert_eq!(steady_allocations(&dials(Setup::new(1)), Hand { twist: 300, press: true }), 0);
}

fn desync<G: Game>(game: G, corrupt: fn(&G, &mut G::State)) -> String {
    let report = NetSim::new(game, 120).corrupt(1, 50, corrupt).run(|_, _, _| G::Input::default());
    let mut ends = report.unwrap().peers.into_iter().filter_map(|peer| peer.end);
    ends.find(|end| matches!(end, End::Desynced(_))).unwrap().to_string()
}

#[test]
fn a_desync_names_the_games_own_field() {
    let report = desync(blink(1, Setup::new(2)), |_, state| state.own.counts[1] = 7);
    assert!(report.contains("own.counts[1]"), "{report}");
    let report = desync(dials(Setup::new(2)), |_, panel| panel.dials[0] = 7);
    assert!(report.contains("dials[0]"), "{report}");
}

#[test]
fn the_rules_are_content_and_the_setup_is_not() {
    let game = blink(1, Setup::new(1));
    let with_reach = |reach_px| PlatformerGame::new(Blink { reach_px }, game.platformer().clone());
    assert_ne!(Digest::of(&with_reach(13).unwrap()), Digest::of(&game));
    assert_eq!(Digest::of(&blink(1, Setup::new(2).with_seed(3))), Digest::of(&game));
    assert_eq!(with_reach(100).err().unwrap().to_string(), "too far");

    let setup = Setup::new(2).with_seed(9).with_profile(1, "4");
    let bytes = record(&dials(setup.clone()), 1, |_| Hand::default());
    assert_eq!(open::<SerdeGame<Dials>>(&bytes).game().setup(), &setup);
}

#[test]
fn what_the_rules_cannot_run_is_refused() {
    let error = SerdeGame::new(Dials, Setup::new(3)).err().unwrap();
    assert_eq!(error.to_string(), "the number of players is 3; in dials it must be 1 to 2");

    let (game, mut out) = (dials(Setup::new(1)), Encoder::new());
    game.encode_state(&Panel { ticks: 1001, ..game.start() }, &mut out);
    let error = game.decode_state(&mut Decoder::new(out.as_bytes())).unwrap_err();
    assert_eq!(error.to_string(), "past the end");
}

#[test]
fn a_serde_input_survives_its_bytes_and_any_bytes_are_an_input() {
    for twist in [i16::MIN, -1, 0, 125, 126, i16::MAX] {
        let (hand, mut bytes) = (Hand { twist, press: true }, [0; Hand::BYTES]);
        hand.write(&mut bytes);
        assert_eq!(Hand::read(&bytes), hand);
    }
    assert_eq!(Hand::read(&[0xff; Hand::BYTES]), Hand::default());
}

#[test]
fn a_script_knows_a_games_own_words() {
    type Input = foothold::rules::Input<bool>;
    let parse = |text| {
        Script::<Input>::parse_with(text, &[("blink", |it| it.own = true)], |it| Some(&mut it.pad))
    };
    let both = Input { pad: sim::Input::RIGHT, own: true };
    assert_eq!(
        parse("1 right Blink | -").unwrap().inputs().next(),
        Some(&[both, Input::default()][..])
    );
    assert_eq!(parse("1 blnik").unwrap_err().suggestion(), Some("did you mean `blink`?"));

    let error =
        Script::<i8>::parse_with("1 jump", &[("north", |it| *it = -1)], |_| None).unwrap_err();
    assert_eq!(error.suggestion(), Some("the inputs are north, and - for nothing"));
}
