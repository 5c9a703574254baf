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

// Each editor's reader fills the same `map::Map`. `meaning` gives its parts roles, and `build` writes
// them as a level file, which is then loaded like any other.
pub mod art;
mod build;
mod error;
mod files;
mod json;
mod ldtk;
mod map;
mod meaning;
mod report;
mod request;
mod text;
mod tiled;

pub use error::ImportError;
pub use report::{Line, Report};
pub use request::{Imported, Request, ldtk_levels, load};
