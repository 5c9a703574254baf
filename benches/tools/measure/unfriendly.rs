//! The costs of the scenes that look for cliffs, and of a cold cache.

use std::hint::black_box;
use std::time::Instant;

use foothold::bench::{BenchOptions, Runner};
use foothold::sim::{Platformer, State};
use foothold_benches::crowds::CROWDS;
use foothold_benches::table::{self, bytes, rounded, time, times};
use foothold_benches::unfriendly::CASES;
use foothold_benches::{SCENES, Scene, in_the_thick_of_play, row};

/// Several times the last-level cache of most processors.
const EVICTION_BYTES: usize = 256 << 20;
const CACHE_LINE_BYTES: usize = 64;
const COLD_SAMPLES: usize = 41;
const CROWD_ROUNDS: usize = 15;

pub(crate) fn print() {
    table::header(&[
        "case",
        "tick",
        "worst tick",
        "rollback frame",
        "state",
        "collision tests a tick",
    ]);
    for case in CASES {
        let scene = (case.build)();
        let workload = scene.workload();
        let dead =
            workload.count(|state| state.players().iter().filter(|it| !it.is_alive()).count());
        assert!(dead.mean < 0.5, "{dead:?} players are dead, and the dead cost nothing");
        let cost = workload.measure(&BenchOptions::default());
        let [tick, worst, frame] =
            [cost.tick_ns, cost.worst_tick_ns, cost.rollback_frame_ns].map(time);
        let tests = rounded(workload.count(State::collision_tests).mean);
        row!(case.title, tick, worst, frame, bytes(cost.state_bytes as u64), tests);
    }
    print_cold_cache();
    print_crowds();
}

fn print_crowds() {
    table::header(&["a tick with", "so many", "ten times as many", "growth"]);
    for crowd in CROWDS {
        let (scenes, options) = ([1, 10].map(|it| crowd.times(it)), BenchOptions::default());
        let one_pass = |scene: &Scene| scene.workload().measure(&options.clone().with_passes(1));
        // The sizes take turns, so that a slow spell of the machine cannot fall on one alone.
        let rounds = (0..CROWD_ROUNDS).map(|_| scenes.each_ref().map(|it| one_pass(it).tick_ns));
        let [few, many] = rounds.fold([f64::INFINITY; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        row!(format!("{} {}", crowd.count, crowd.title), time(few), time(many), times(many / few));
    }
}

fn print_cold_cache() {
    let scene = SCENES[2].build();
    let workload = scene.workload();
    let mut runner = in_the_thick_of_play(&workload);
    let mut ballast = vec![1_u8; EVICTION_BYTES];
    let mut evict = || {
        ballast.iter_mut().step_by(CACHE_LINE_BYTES).for_each(|byte| *byte ^= 1);
        black_box(&mut ballast);
    };
    let warm = median_ns(&mut runner, &mut || (), |runner| runner.tick());
    let tick = median_ns(&mut runner, &mut evict, |runner| runner.tick());
    let frame = median_ns(&mut runner, &mut evict, |runner| runner.rollback_frame());
    assert!(tick > 1.5 * warm, "{tick} ns against {warm}: the cache was not emptied");
    row!("marathon, with the caches emptied before each", time(tick), "", time(frame), "", "");
}

fn median_ns(
    runner: &mut Runner<'_, Platformer>,
    prepare: &mut impl FnMut(),
    operation: fn(&mut Runner<'_, Platformer>),
) -> f64 {
    let mut samples = [(); COLD_SAMPLES].map(|()| {
        prepare();
        // The clock's own code and data are not what should be cold.
        black_box(Instant::now().elapsed());
        let began = Instant::now();
        operation(runner);
        began.elapsed()
    });
    samples.sort();
    samples[COLD_SAMPLES / 2].as_nanos() as f64
}
