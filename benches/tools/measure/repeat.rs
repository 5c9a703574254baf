//! One operation in a loop.

use std::time::Instant;

use clap::builder::PossibleValuesParser;
use foothold::bench::Runner;
use foothold::sim::Platformer;
use foothold_benches::unfriendly::CASES;
use foothold_benches::{SCENES, in_the_thick_of_play, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_parser = PossibleValuesParser::new(names()))]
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

fn names() -> impl Iterator<Item = &'static str> {
    SCENES.map(|scene| scene.name).into_iter().chain(CASES.map(|case| case.name))
}

pub(crate) fn run(args: &Args) {
    let standard = SCENES.iter().find(|scene| scene.name == args.scene).map(|scene| scene.build());
    let case = || CASES.iter().find(|case| case.name == args.scene).map(|case| (case.build)());
    let scene = standard.or_else(case).expect("a checked name");
    let workload = scene.workload();
    let mut runner = in_the_thick_of_play(&workload);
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
