//! The costs of the three scenes.

use std::hint::black_box;

use foothold::bench::BenchOptions;
use foothold::sim::State;
use foothold_benches::table::{self, bytes, rounded, time, times};
use foothold_benches::{SCENES, row};

pub(crate) fn print() {
    let scenes = SCENES.map(|scene| scene.build());
    let workloads = scenes.each_ref().map(|scene| scene.workload());
    let reports = workloads.each_ref().map(|workload| workload.measure(&BenchOptions::default()));
    let line = |name: &str, cell: &dyn Fn(usize) -> String| row!(name, cell(0), cell(1), cell(2));
    let [duel, party, marathon] = SCENES.map(|scene| scene.name);
    table::header(&["", duel, party, marathon]);
    line("players, rooms", &|i| format!("{}, {}", SCENES[i].players, SCENES[i].rooms.count()));
    line("tick", &|i| time(reports[i].tick_ns));
    line("tick, for each player", &|i| time(reports[i].tick_ns / reports[i].players as f64));
    line("worst tick", &|i| time(reports[i].worst_tick_ns));
    line("save", &|i| time(reports[i].save_ns));
    line("restore", &|i| time(reports[i].restore_ns));
    line("checksum", &|i| time(reports[i].checksum_ns));
    line("rollback frame", &|i| time(reports[i].rollback_frame_ns));
    line("largest state, encoded", &|i| bytes(reports[i].state_bytes as u64));
    line("largest state, in memory", &|i| bytes(workloads[i].count(saved_bytes).most as u64));
    line("collision tests a tick", &|i| rounded(workloads[i].count(State::collision_tests).mean));
    let growth = times(reports[2].tick_ns / reports[1].tick_ns);
    println!("\nA tick of {marathon} costs {growth} one of {party}, in 16 times the level.");
}

/// The memory of a fresh copy: the value itself and what it owns.
fn saved_bytes(state: &State) -> usize {
    let heap = allocation_counter::measure(|| drop(black_box(state.clone()))).bytes_max;
    size_of::<State>() + heap as usize
}
