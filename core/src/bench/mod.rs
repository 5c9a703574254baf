//! What a tick and a rollback of any [`Game`](crate::Game) cost on this machine.
//!
//! A [`Workload`] is a game and its inputs, or a replay. [`Workload::measure`] gives a [`Report`],
//! which implements `Display` for people and `Serialize` for scripts. To time the same operations
//! in a harness or profiler of your own, use a [`Runner`].
//!
//! ```
//! use foothold::Game;
//! use foothold::bench::{BenchOptions, Report, Workload, WorkloadError};
//!
//! fn cost_of_an_idle_minute<G: Game>(game: &G) -> Result<Report, WorkloadError> {
//!     let ticks = 60 * game.tick_rate() as usize;
//!     let inputs = vec![Some(G::Input::default()); ticks * game.players()];
//!     Ok(Workload::new(game, inputs)?.measure(&BenchOptions::default()))
//! }
//! ```
//!
//! # Method
//!
//! The match is played several times over. Each pass does the same work, and whatever else the
//! machine does can only add time, so every part of the match keeps its *fastest* pass. Medians and
//! the worst tick are then taken over the parts. A tick that is slow in every pass shows; one that
//! the scheduler interrupted does not, and nor does a cold cache.
//!
//! Reading the clock can cost as much as a tick. That cost is measured and subtracted, and medians
//! are taken over stretches of 64 ticks (8 if they are slow), which even a coarse clock resolves.
//! Only the worst tick is timed by itself, so it is no finer than the clock.

mod measure;
mod report;
mod runner;
mod timing;
mod workload;

pub use measure::BenchOptions;
pub use report::Report;
pub use runner::{ROLLBACK_TICKS, Runner};
pub use workload::{Count, Workload, WorkloadError};
