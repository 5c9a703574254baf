//! A file that is written beside its target, and then takes its place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use miette::Result;

use super::claim;
use super::paths::cannot_write;

pub(super) struct Draft {
    /// `NAME.XXXXXX.part`, which can be found if we are killed.
    pub(super) path: PathBuf,
    /// With links followed, so that a link stays a link, to the new file.
    target: PathBuf,
    /// Our claim on the target, or why we may not replace it.
    claim: io::Result<Option<File>>,
}

impl Draft {
    pub(super) fn create(target: &Path) -> io::Result<(Self, File)> {
        let target = if target.is_symlink() { target.canonicalize()? } else { target.to_owned() };
        let claim = check_replaceable(&target).and_then(|()| claim::take(&target));
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        // `File::create_new` gives the usual permissions; a temporary file's are private.
        let draft = tempfile::Builder::new()
            .prefix(&format!("{name:.48}."))
            .suffix(".part")
            .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
        if let Some(old) = target.metadata().ok().filter(fs::Metadata::is_file) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let (file, path) = draft.keep()?;
        let path = target.with_file_name(path.file_name().unwrap_or_default());
        Ok((Self { path, target, claim }, file))
    }

    /// Why it will not replace its target, if that is known already.
    pub(super) fn obstacle(&self) -> Option<&io::Error> {
        self.claim.as_ref().err()
    }

    /// If this fails, both files stay.
    pub(super) fn replace_target(self) -> io::Result<()> {
        // Windows does not replace a file that is open.
        drop(self.claim?);
        check_replaceable(&self.target)?;
        fs::rename(self.path, self.target)
    }
}

pub(super) fn check_replaceable(target: &Path) -> io::Result<()> {
    match target.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => Ok(()),
    }
}

/// Writes a whole file that could be made again, or leaves all as it was.
pub(crate) fn write_file(target: &Path, bytes: &[u8]) -> Result<()> {
    with_draft(target, |draft, mut file| {
        file.write_all(bytes)?;
        file.sync_all()?;
        draft.replace_target()
    })
}

/// Finds out before the work, and not after it, that its result cannot be written.
pub(crate) fn check_writable(target: &Path) -> Result<()> {
    with_draft(target, |draft, _| draft.claim.map(drop))
}

fn with_draft(target: &Path, work: impl FnOnce(Draft, File) -> io::Result<()>) -> Result<()> {
    let created = check_replaceable(target).and_then(|()| Draft::create(target));
    let done = created.and_then(|(draft, file)| {
        let _removed_if_left = tempfile::TempPath::try_from_path(&draft.path)?;
        work(draft, file)
    });
    done.map_err(|error| cannot_write(target, error))
}
