//! Criterion benchmarks of each operation in each scene, such as `party/rollback_frame`.

use std::time::Duration;

use criterion::Criterion;
use foothold_benches::SCENES;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    for standard in SCENES {
        let scene = standard.build();
        let workload = scene.workload();
        let mut group = criterion.benchmark_group(standard.name);
        // Each starts from the same state, whichever others ran before it.
        macro_rules! time {
            ($($operation:ident),+) => {$(
                let mut runner = foothold_benches::in_the_thick_of_play(&workload);
                group.bench_function(stringify!($operation), |it| it.iter(|| runner.$operation()));
            )+};
        }
        time!(tick, save, restore, checksum, rollback_frame);
        group.finish();
    }
    criterion.final_summary();
}
