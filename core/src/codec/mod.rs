//! The canonical bytes of states, content and setups.
//!
//! An encoding is a row of *sections*: a tag byte, a little-endian `u32` length, and that many
//! bytes, which hold one serde value or more sections. Values are positional, so a released section
//! never changes. New data goes in a new section that is left out while unused, which keeps old
//! replays readable and their checksums the same.
//!
//! ```
//! use foothold::codec::{Decoder, Encoder};
//!
//! let mut out = Encoder::new();
//! out.section(1, &[3_u32, 5]);
//!
//! let mut sections = Decoder::new(out.as_bytes());
//! let scores: [u32; 2] = sections.section(1)?;
//! let added_later: Option<u8> = sections.optional(2)?;
//! sections.finish()?;
//! assert_eq!((scores, added_later), ([3, 5], None));
//! # Ok::<(), foothold::codec::DecodeError>(())
//! ```

mod decoder;
mod encoder;
mod error;
pub(crate) mod value;

pub use decoder::Decoder;
pub use encoder::Encoder;
pub use error::{DecodeError, DecodeErrorKind};

/// A section's tag and length.
const SECTION_HEAD_BYTES: usize = 5;

/// The most zeros that an extensible section leaves out. It bounds what a few forged bytes can claim.
const MAX_IMPLIED_ZEROS: usize = 1 << 16;
