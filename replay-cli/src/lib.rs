//! The commands of `foothold`, for any game: record, verify, trace, diff, bench, netsim, synctest,
//! host, play, view, render and the rest, with the same flags, output and exit statuses.
//!
//! Implement [`Tools`], and call [`run`] from `main`.
//!
//! ```no_run
//! use foothold::sim::Platformer;
//! use foothold_cli::{Error, Request, Tools};
//!
//! struct Lifts;
//!
//! impl Tools for Lifts {
//!     type Game = Platformer;
//!     const DEFAULT_LEVEL: &str = "lifts";
//!
//!     fn build(request: &mut Request) -> Result<Platformer, Error> {
//!         request.platformer()
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     foothold_cli::run::<Lifts>()
//! }
//! ```

mod answer;
mod artist;
mod commands;
mod game;
mod interrupt;
mod load;
mod output;
mod program;
mod room;
mod save;
#[cfg(feature = "window")]
mod window;

pub use answer::Answer;
pub use game::{Button, Error, Foothold, InputOf, Key, Request, StateOf, Tools};
pub use output::Output;
pub use program::{run, run_from, run_with};
pub use {clap, foothold_draw as draw};
