//! Parsing a replay, simulating it, and judging its claims.

mod budget;
mod divergence;
mod follower;
mod info;
mod limits;
mod open;
mod parser;
#[cfg(feature = "net")]
mod passages;
mod playback;
mod reader;
mod scan;
mod snapshots;
mod status;
mod stretches;
mod verdict;
mod verify;

pub use divergence::Divergence;
pub use info::Info;
pub use limits::Limits;
pub use open::Replay;
pub use playback::Playback;
pub use scan::Scan;
pub use status::Status;
pub use verdict::Verdict;
pub use verify::{VerifyOptions, verify, verify_if, verify_with_events};
#[cfg(feature = "net")]
pub(crate) use {
    budget::Budget,
    parser::Parser,
    passages::{Passage, Passages, RecordedTick},
};
