//! Prints the tables of docs/performance.md, and runs one operation in a loop for a profiler.

mod loading;
mod netplay;
mod repeat;
mod replays;
mod scenes;
mod timing;
mod unfriendly;

use clap::Parser;

/// Measures Foothold, and prints Markdown tables. Build it with --release.
#[derive(Parser)]
enum Command {
    /// Every table
    All(replays::Args),
    /// Tick, save, restore, checksum, rollback frame and state size in the three scenes
    Scenes,
    /// The cases that look for cliffs, and a cold cache
    Unfriendly,
    /// Verifying and seeking
    Replays(replays::Args),
    /// A whole update of a match, beside a bare ggrs session
    Netplay,
    /// Loading a level, and one ten times as large
    Loading,
    /// Repeat one operation in one scene or case, for perf or callgrind
    Repeat(repeat::Args),
}

fn main() {
    match Command::parse() {
        Command::All(args) => {
            scenes::print();
            unfriendly::print();
            replays::print(&args);
            netplay::print();
            loading::print();
        }
        Command::Scenes => scenes::print(),
        Command::Unfriendly => unfriendly::print(),
        Command::Replays(args) => replays::print(&args),
        Command::Netplay => netplay::print(),
        Command::Loading => loading::print(),
        Command::Repeat(args) => repeat::run(&args),
    }
}
