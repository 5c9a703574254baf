//! Recording, reading and verifying replays of any [`Game`](crate::Game).

#![allow(dead_code, unused_imports, reason = "the readers are still to come")]

mod desync;
mod error;
mod fields;
mod follower;
mod format;
mod limits;
mod parser;
mod recorder;
mod trace;
mod value;

pub use desync::DesyncReport;
pub use error::{Fault, ReadError};
pub use fields::{FieldDiff, diff_fields};
pub use follower::Divergence;
pub use format::{Ending, FORMAT_VERSION};
pub use limits::Limits;
pub use recorder::{RecordError, RecordOptions, Recorder};
// A live feed: `Parser::feed` bytes until `Parser::header` gives one, `Header::load` the game, then
// alternate `Follower::step` with `Follower::take` of each `Parser::item`.
pub(crate) use {follower::Follower, format::Header, parser::Parser};
