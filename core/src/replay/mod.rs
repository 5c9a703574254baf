//! Recording, reading and verifying replays of any [`Game`](crate::Game).
//!
//! | to | use |
//! | --- | --- |
//! | write a replay during play | [`Recorder`] |
//! | play a script or bots into one | [`record()`] |
//! | keep the last few seconds, and save them as a clip | [`Recent`] |
//! | check one, and compute its outcome | [`verify`], and [`verify_if`] for a leaderboard |
//! | read its header and claims, without the game | [`Info`] |
//! | go through it tick by tick, in constant memory | [`Scan`] |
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

mod format;
mod inspect;
mod read;
mod recent;
pub(crate) mod tape;
mod value;
mod write;

pub use format::{Choice, Ending, FORMAT_VERSION, Fault, ReadError};
pub use inspect::{DesyncReport, Diff, DiffCause, DiffError, Rerun, RerunError, diff};
pub use read::{
    Divergence, Info, Limits, Playback, Replay, Scan, Status, Verdict, VerifyOptions, verify,
    verify_if, verify_with_events,
};
pub use recent::{MAX_RECENT, Recent};
pub(crate) use value::fields::write_fields;
pub use value::fields::{FieldDiff, diff_fields};
pub use write::{RecordError, RecordOptions, Recorder, Recording, record};
#[cfg(feature = "net")]
pub(crate) use {
    format::{Note, frame::Bookmark},
    read::{Budget, Parser, Passage, Passages, RecordedTick},
};
