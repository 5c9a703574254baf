//! Writing recordings into their folders.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::Result;
use crate::pins::{self, CHECKSUMS, DIGESTS, Pins};
use crate::recipes::Recording;

/// Replaces the replays in `folder`, and their checksums.
///
/// # Errors
///
/// If a file cannot be written.
pub fn replace(folder: &Path, recordings: &[Recording]) -> Result<()> {
    for Recording { name, bytes } in recordings {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(fs::write(folder.join(CHECKSUMS), pins::text(&pins::checksums(folder)?))?)
}

/// Adds and pins the recordings and levels that `folder` has not released yet, and returns the names
/// of the new recordings. No replay and no pin that is there is ever changed.
///
/// # Errors
///
/// If a file cannot be written, or something that was released no longer gives its pinned result.
pub fn release<'a>(folder: &Path, recordings: &'a [Recording]) -> Result<Vec<&'a str>> {
    // Deleting a replay leaves its pin, so that is no way to have it recorded again.
    let pinned = pins::read(&folder.join(CHECKSUMS))?;
    let mut added = Vec::new();
    for Recording { name, bytes } in recordings.iter().filter(|it| !pinned.contains_key(&it.name)) {
        let file = File::create_new(folder.join(name));
        file.map_err(|error| format!("refusing to overwrite {name}: {error}"))?.write_all(bytes)?;
        added.push(name.as_str());
    }
    add_pins(&folder.join(CHECKSUMS), &pins::checksums(folder)?)?;
    add_pins(&folder.join(DIGESTS), &pins::digests(folder)?)?;
    Ok(added)
}

fn add_pins(list: &Path, found: &Pins) -> Result<()> {
    let mut all = found.clone();
    all.extend(pins::read(list)?);
    fs::write(list, pins::text(&all))?;
    pins::check(list, found)
}
