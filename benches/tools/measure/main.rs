//! Prints the tables of docs/performance.md, and runs one operation in a loop for a profiler.

mod repeat;
mod scenes;

use clap::Parser;

/// Measures Foothold, and prints Markdown tables. Build it with --release.
#[derive(Parser)]
enum Command {
    /// Tick, save, restore, checksum, rollback frame and state size in the three scenes
    Scenes,
    /// Repeat one operation in one scene, for perf or callgrind
    Repeat(repeat::Args),
}

fn main() {
    match Command::parse() {
        Command::Scenes => scenes::print(),
        Command::Repeat(args) => repeat::run(&args),
    }
}
