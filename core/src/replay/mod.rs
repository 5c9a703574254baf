//! Recording, reading and verifying replays of any [`Game`](crate::Game).
//!
//! | to | use |
//! | --- | --- |
//! | write a replay during play | [`Recorder`] |
//! | play a script or bots into one | [`record()`] |
//! | check one, and compute its outcome | [`verify`] |
//! | read its header and claims, without the game | [`Info`] |
//! | seek in it, trace, summarise or rerun it | [`Replay`] |
//! | find where two replays, traces or desync reports part | [`diff`] |
//! | compare any two serde values | [`diff_fields`] |
//!
//! Each report implements `Display` for people and `Serialize` for scripts.
//!
//! ```
//! use foothold::Game;
//! use foothold::replay::{self, RecordOptions, VerifyOptions};
//!
//! fn record_and_verify<G: Game>(game: &G) -> Result<bool, Box<dyn std::error::Error>> {
//!     let (mut bytes, idle) = (Vec::new(), |_: &G::State, _slot| Some(G::Input::default()));
//!     replay::record(game, &mut bytes, &RecordOptions::default(), 600, idle)?;
//!     Ok(replay::verify::<G>(&bytes[..], &VerifyOptions::default())?.is_ok())
//! }
//! ```

mod desync;
mod diff;
mod divergence;
mod error;
mod fields;
mod follower;
mod format;
mod info;
mod limits;
mod open;
mod parser;
mod playback;
mod reader;
mod record;
mod recorder;
mod rerun;
mod summary;
mod trace;
mod value;
mod verdict;
mod verify;

pub use desync::DesyncReport;
pub use diff::{Diff, DiffCause, DiffError, diff};
pub use divergence::Divergence;
pub use error::{Fault, ReadError};
pub(crate) use fields::write_fields;
pub use fields::{FieldDiff, diff_fields};
pub use format::{Ending, FORMAT_VERSION};
pub use info::Info;
pub use limits::Limits;
pub use open::Replay;
pub use playback::Playback;
pub use record::{Recording, record};
pub use recorder::{RecordError, RecordOptions, Recorder};
pub use rerun::{Rerun, RerunError};
pub use verdict::{Status, Verdict};
pub use verify::{VerifyOptions, verify, verify_with_events};
#[cfg(feature = "net")]
pub(crate) use {follower::Follower, parser::Parser};
