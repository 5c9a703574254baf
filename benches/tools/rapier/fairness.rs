//! Checks that Rapier is timed on the same play as Foothold, and on a rollback that works.

use foothold::Game;
use foothold::bench::{ROLLBACK_TICKS, Workload};
use foothold::level::SpawnDef;
use foothold::math::Vec2;
use foothold::sim::Input;
use foothold_benches::table::{self, rounded};
use foothold_benches::{Activity, SCENES, Scene, row};

use crate::game::{Event, RapierGame};
use crate::physics::{PX_PER_METRE, vector};

/// Long enough for platforms to crumble and return.
const RESTORE_CHECK_FRAMES: usize = 250;

pub(crate) fn print_header() {
    let columns =
        ["scene", "engine", "on the ground", "riding", "px run a tick", "jumps", "crumbles"];
    table::header(&columns);
}

/// The two runs part at their first differing pixel, so only their statistics can agree.
pub(crate) fn compare_play(name: &str, scene: &Scene, rapier: &RapierGame) {
    let (ours, theirs) = (scene.activity(), activity(rapier, &scene.inputs));
    for (engine, did) in [("Foothold", ours), ("Rapier", theirs)] {
        let [grounded, riding] = [did.grounded_ticks, did.riding_ticks]
            .map(|ticks| format!("{:.1}%", 100.0 * did.rate(ticks)));
        row!(
            name,
            engine,
            grounded,
            riding,
            rounded(did.rate(did.run_px)),
            did.jumps,
            did.crumbles
        );
    }
    let within = |factor: f64, figure: fn(&Activity) -> f64| {
        (1.0 / factor..factor).contains(&(figure(&theirs) / figure(&ours)))
    };
    assert!(within(1.15, |did| did.grounded_ticks.into()), "time on the ground differs");
    assert!(within(1.15, |did| did.run_px), "running differs");
    assert!(within(1.15, |did| did.jumps.into()), "jumping differs");
    // These are rare, so chance moves them more.
    assert!(within(2.5, |did| did.riding_ticks.into()), "riding differs");
    assert!(within(2.0, |did| did.crumbles.into()), "crumbling differs");
}

fn activity(game: &RapierGame, inputs: &[Option<Input>]) -> Activity {
    let (mut state, mut events, mut did) = (game.start(), Vec::new(), Activity::default());
    for row in inputs.chunks(game.players()) {
        game.step(&mut state, row, &mut events);
        for player in &state.players {
            did.player_ticks += 1;
            did.grounded_ticks += u32::from(player.grounded);
            did.run_px +=
                f64::from(player.velocity[0].abs() * PX_PER_METRE) / f64::from(game.tick_rate());
        }
    }
    let count = |kind| events.iter().filter(|&&event| event == kind).count() as u32;
    assert_eq!(count(Event::FellOut), 0, "a player fell out of the level");
    let (jumps, crumbles) = (count(Event::Jumped), count(Event::CrumbleTriggered));
    Activity { riding_ticks: count(Event::Rode), jumps, crumbles, ..did }
}

/// A match that keeps running ahead and rolling back stays equal to one that never does.
pub(crate) fn check_that_restoring_reproduces(game: &RapierGame, inputs: &[Option<Input>]) {
    let workload = Workload::new(game, inputs.to_vec()).expect("inputs");
    let (mut straight, mut rolled_back) = (workload.runner(), workload.runner());
    for frame in 0..RESTORE_CHECK_FRAMES {
        (0..ROLLBACK_TICKS).for_each(|_| straight.tick());
        (0..2 * ROLLBACK_TICKS).for_each(|_| rolled_back.tick());
        assert_ne!(rolled_back.checksum(), straight.checksum(), "the checksum is blind");
        rolled_back.rollback_frame();
        assert_eq!(rolled_back.checksum(), straight.checksum(), "desync in frame {frame}");
    }
}

pub(crate) fn check_that_a_lift_carries_its_rider() {
    let rooms = SCENES[0].rooms;
    let mut def = rooms.level(1);
    let lift = Scene::new(def.clone(), 1).game.stages()[0].platform_rect(0, 0);
    def.spawns = vec![SpawnDef::new(lift.min + Vec2::int(14, -24))];
    let scene = Scene::new(def, 1);
    let game = RapierGame::new(&scene.game, rooms);
    let mut state = game.start();
    for tick in 1..=600 {
        game.step(&mut state, &[Some(Input::NONE)], &mut Vec::new());
        let lift = vector(scene.game.stages()[0].platform_rect(0, tick).centre());
        let [x, y] = state.players[0].centre;
        let (aside_px, above_px) = ((x - lift.x) * PX_PER_METRE, (lift.y - y) * PX_PER_METRE);
        let is_aboard = aside_px.abs() < 14.0 && (above_px - 16.0).abs() < 4.0;
        assert!(is_aboard, "tick {tick}: {aside_px} px aside and {above_px} px above the lift");
    }
}
