//! The files of a map, from the disk or from the caller.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Result, fault};

/// The largest map, tileset, template or rules file.
const MAX_FILE_BYTES: usize = 256 << 20;

pub(crate) type Reader<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(crate) struct Files<'a> {
    /// `None` for the disk.
    reader: Option<Reader<'a>>,
    /// All that were read or looked for.
    pub(crate) seen: Vec<PathBuf>,
}

impl<'a> Files<'a> {
    pub(crate) fn new(reader: Option<Reader<'a>>) -> Self {
        Self { reader, seen: Vec::new() }
    }

    /// The file that `owner` refers to. Only a disk knows what `..` means, so a reader never sees it.
    pub(crate) fn beside(&self, owner: &Path, relative: &str) -> PathBuf {
        let path = owner.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"));
        if self.reader.is_some() { tidied(&path) } else { path }
    }

    pub(crate) fn is_disk(&self) -> bool {
        self.reader.is_none()
    }

    /// A text file, less its byte-order mark.
    pub(crate) fn text(&mut self, path: &Path) -> Result<String> {
        let bytes = self.bytes(path);
        decoded(path, bytes)
    }

    pub(crate) fn text_if_any(&mut self, path: &Path) -> Result<Option<String>> {
        match self.bytes(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => decoded(path, bytes).map(Some),
        }
    }

    fn bytes(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.seen.push(path.to_owned());
        let mut bytes = Vec::new();
        match &mut self.reader {
            Some(read) => bytes = read(path)?,
            None => {
                _ = File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            }
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!(
                "it is larger than {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        Ok(bytes)
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn decoded(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<String> {
    let name = path.display();
    let bytes = bytes.map_err(|cause| fault!("cannot read {name}: {cause}"))?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        fault!("cannot read {name}: line {line} is not UTF-8 text; save it as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// `maps/../sets/./a.tsx` is `sets/a.tsx`.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
