//! The bytes of a replay, as docs/replay-format.md specifies them.

mod end;
mod error;
pub(super) mod frame;
mod header;
mod note;
mod ticks;

pub(crate) use end::End;
pub use end::Ending;
pub use error::{Fault, ReadError};
pub(crate) use header::Header;
pub use note::Choice;
pub(crate) use note::Note;
pub(super) use ticks::{Ticks, TicksWriter, check_byte};

/// The version of the replay format that this build writes, and the newest that it reads.
pub const FORMAT_VERSION: u16 = 1;

/// Keyframes fall on the multiples of this, and on the last tick.
pub(super) const KEYFRAME_INTERVAL_SECONDS: u32 = 10;

/// The kinds of chunk. A lower-case letter is an optional chunk, which readers may skip.
pub(super) mod kind {
    pub(crate) const HEADER: u8 = b'H';
    pub(crate) const TICKS: u8 = b'T';
    pub(crate) const KEYFRAME: u8 = b'K';
    pub(crate) const END: u8 = b'E';
    pub(crate) const CHOICE: u8 = b'C';
    pub(crate) const NAME: u8 = b'n';
    pub(crate) const NO_MAJORITY: u8 = b'm';
}
