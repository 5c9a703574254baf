//! Files as bytes or as text.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use miette::{Report, Result, miette};

use crate::output::plain;

/// The largest script, or file of a game's own.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A text file, less its byte-order mark.
pub(crate) fn text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|error| cannot_read(path, error))? as u64 > MAX_FILE_BYTES {
        return Err(cannot_read(path, format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        cannot_read(path, format!("line {line} is not UTF-8 text; save it as UTF-8"))
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| cannot_read(path, error))
}

pub(crate) fn cannot_read(path: &Path, cause: impl Display) -> Report {
    miette!("cannot read {}: {cause}", plain(path.display()))
}
