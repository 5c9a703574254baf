//! One operation in a loop.

use std::time::Instant;

use clap::builder::PossibleValuesParser;
use foothold::bench::Runner;
use foothold::sim::Platformer;
use foothold_benches::{SCENES, table};

/// So that saves, restores and checksums see a state from the thick of play.
const WARM_UP_FRAMES: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_parser = PossibleValuesParser::new(SCENES.map(|scene| scene.name)))]
    scene: String,
    operation: Operation,
    #[arg(default_value_t = 1_000_000)]
    times: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Operation {
    Tick,
    Save,
    Restore,
    Checksum,
    RollbackFrame,
}

pub(crate) fn run(args: &Args) {
    let scene =
        SCENES.iter().find(|scene| scene.name == args.scene).expect("a checked name").build();
    let workload = scene.workload();
    let mut runner = workload.runner();
    (0..WARM_UP_FRAMES).for_each(|_| runner.rollback_frame());
    let began = Instant::now();
    hot_loop(&mut runner, args.operation, args.times);
    println!("{} each", table::time(began.elapsed().as_nanos() as f64 / f64::from(args.times)));
}

/// Callgrind counts only this with `--toggle-collect='*hot_loop*'`.
#[inline(never)]
fn hot_loop(runner: &mut Runner<'_, Platformer>, operation: Operation, times: u32) {
    for _ in 0..times {
        match operation {
            Operation::Tick => runner.tick(),
            Operation::Save => runner.save(),
            Operation::Restore => runner.restore(),
            Operation::Checksum => _ = runner.checksum(),
            Operation::RollbackFrame => runner.rollback_frame(),
        }
    }
}
