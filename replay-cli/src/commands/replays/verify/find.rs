//! The replays that some paths stand for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

const EXTENSION: &str = "fhr";

pub(super) struct Found {
    pub(super) path: PathBuf,
    /// Its size, or why it cannot be read.
    pub(super) bytes: Result<u64, String>,
}

/// In the order given, and by name within a folder.
pub(super) fn replays(paths: &[PathBuf]) -> Vec<Found> {
    paths.iter().flat_map(|path| under(path)).collect()
}

fn under(root: &Path) -> Vec<Found> {
    let mut found = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if !is_replay(&entry) => {}
            Ok(entry) => {
                let bytes = entry.metadata().map_or(0, |metadata| metadata.len());
                found.push(Found { path: entry.into_path(), bytes: Ok(bytes) });
            }
            // A link back to a folder above leads only to files that are found anyway.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let reason = error.io_error().map(ToString::to_string).unwrap_or_default();
                found.push(Found { path: error.path().unwrap_or(root).into(), bytes: Err(reason) });
            }
        }
    }
    if found.is_empty() {
        // A misplaced folder must not pass for one whose replays are all ok.
        found.push(Found { path: root.into(), bytes: Err(format!("it has no .{EXTENSION} file")) });
    }
    found
}

/// A file that was asked for by name may have any name, and may be a pipe.
fn is_replay(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        return !entry.path().is_dir();
    }
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file() && extension.eq_ignore_ascii_case(EXTENSION)
}
