//! Foothold's committed replays: `current/`, which follows the code, and `released/`, which the
//! code must follow. `docs/compatibility.md` says how they are kept.

pub mod armoury;
pub mod pins;
#[cfg(feature = "host")]
pub mod recipes;
pub mod short_ways;
#[cfg(feature = "host")]
pub mod store;
pub mod workshop;

use std::fs;
use std::path::{Path, PathBuf};

/// These are tools and tests, so an error only has to be read.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A path inside this crate.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The names of the files in `folder` that end in `suffix`, sorted.
///
/// # Errors
///
/// If the folder cannot be read.
pub fn names(folder: &Path, suffix: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(suffix));
    names.sort();
    Ok(names)
}
