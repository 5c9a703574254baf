//! The three scenes on Foothold and on Rapier, side by side.
//!
//! Rapier is a general rigid-body engine. It is set up here to do no more than these scenes need,
//! wrapped as a `Game`, and timed by the same code as Foothold, on the same inputs.

mod fairness;
mod game;
mod physics;
mod player;

use foothold::bench::{BenchOptions, Report, Workload};
use foothold_benches::table::{self, time, times};
use foothold_benches::{SCENES, row};

use game::RapierGame;

/// The same for both: the fastest of more passes would be faster.
const PASSES: u32 = 5;

fn main() {
    let scenes = SCENES.map(|standard| {
        let scene = standard.build();
        (standard.name, RapierGame::new(&scene.game, standard.rooms), scene)
    });
    fairness::check_that_a_lift_carries_its_rider();
    fairness::print_header();
    for (name, rapier, scene) in &scenes {
        fairness::check_that_restoring_reproduces(rapier, &scene.inputs);
        fairness::compare_play(name, scene, rapier);
    }
    let options = BenchOptions::default().with_passes(PASSES);
    let mut frames = Vec::new();
    table::header(&["scene", "engine", "tick", "save", "restore", "checksum", "rollback frame"]);
    for (name, rapier, scene) in &scenes {
        let ours = scene.workload().measure(&options);
        let theirs = Workload::new(rapier, scene.inputs.clone()).expect("inputs").measure(&options);
        print_costs(name, "Foothold", &ours);
        print_costs(name, "Rapier", &theirs);
        frames.push((name, theirs.rollback_frame_ns / ours.rollback_frame_ns));
    }
    table::header(&["scene", "Rapier's rollback frame against Foothold's"]);
    frames.into_iter().for_each(|(name, ratio)| row!(name, times(ratio)));
}

fn print_costs(scene: &str, engine: &str, cost: &Report) {
    let [tick, save, restore, checksum, frame] =
        [cost.tick_ns, cost.save_ns, cost.restore_ns, cost.checksum_ns, cost.rollback_frame_ns]
            .map(time);
    row!(scene, engine, tick, save, restore, checksum, frame);
}
