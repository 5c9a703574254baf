//! Foothold's readers ask for files as they go, and cannot wait, while Bevy's files are async.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use bevy_asset::io::AssetReaderError;
use bevy_asset::{AssetPath, LoadContext, ReadAssetBytesError};

/// The files that have been fetched for one asset.
pub(super) struct Files(BTreeMap<PathBuf, io::Result<Vec<u8>>>);

pub(super) type Read<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

impl Files {
    pub(super) fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self([(path.to_owned(), Ok(bytes))].into())
    }

    /// Runs `load` again and again, until it asks for no file that has not been fetched.
    pub(super) async fn serve<T>(
        &mut self,
        context: &mut LoadContext<'_>,
        load: impl Fn(Read<'_>) -> T,
    ) -> T {
        loop {
            let mut wanted = Vec::new();
            let outcome = load(&mut |path| match self.0.get(path) {
                Some(Ok(bytes)) => Ok(bytes.clone()),
                Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
                None => {
                    wanted.push(path.to_owned());
                    Err(ErrorKind::NotFound.into())
                }
            });
            if wanted.is_empty() {
                return outcome;
            }
            drop(outcome);
            for path in wanted {
                let source = context.path().source().clone_owned();
                let asset = AssetPath::from_path_buf(path.clone()).with_source(source);
                self.0.insert(path, context.read_asset_bytes(asset).await.map_err(as_io));
            }
        }
    }
}

fn as_io(error: ReadAssetBytesError) -> io::Error {
    match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
            ErrorKind::NotFound.into()
        }
        error => io::Error::other(error.to_string()),
    }
}
