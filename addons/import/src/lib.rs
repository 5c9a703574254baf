//! Tiled maps and LDtk projects as Foothold levels.
//!
//! ```
//! let map = foothold_import::load("tiled/example.tmx")?;
//! assert!(map.report.warnings().is_empty());
//! let level: foothold::level::Level = map.level;
//! # Ok::<(), foothold_import::ImportError>(())
//! ```
//!
//! A [`Request`] picks a level or a rules file, and can read from somewhere other than the disk.

// Each editor's reader fills the same `map::Map`. `convert` gives its parts roles, by common names and
// by `rules`, and the result is written as a level file and loaded like any other.
mod convert;
mod draft;
mod error;
mod files;
mod grid;
mod ldtk;
mod map;
mod platform;
mod player;
mod properties;
mod report;
mod request;
mod role;
mod rules;
mod shape;
mod text;
mod tiled;

pub use error::{ImportError, Location};
pub use report::{Line, Report};
pub use request::{Imported, Request, load};
