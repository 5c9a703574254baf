use std::path::Path;

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use foothold::level::Level;
use foothold_import::{ImportError, Request, ldtk_levels};

use super::files::Files;
use super::level::LevelAsset;

#[derive(TypePath)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let (path, mut bytes) = (context.path().path().to_owned(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let names = ldtk_levels(&bytes);
        let mut files = Files::new(&path, bytes);
        if !request(&path, None).is_map() {
            let level = files.serve(context, |read| Level::load_with(&path, read)).await?;
            return Ok(LevelAsset { level, art: Default::default() });
        }
        // Bevy does not say which label is wanted, so it gets them all. One level that is not
        // playable, such as a title screen, must not take the others with it.
        let mut first = None;
        for name in names {
            match import(request(&path, Some(&name)), &mut files, context).await {
                Ok(asset) => {
                    first.get_or_insert_with(|| asset.clone());
                    context.add_labeled_asset(name, asset);
                }
                Err(error) => log::warn!("{}#{name} is left out: {error}", path.display()),
            }
        }
        match first {
            Some(asset) => Ok(asset),
            None => Ok(import(request(&path, None), &mut files, context).await?),
        }
    }

    /// Other crates read `.toml` and `.json` too. A load that names this asset's type needs none.
    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk", "level.toml"]
    }
}

fn request(path: &Path, level: Option<&str>) -> Request {
    let mut request = Request::new(path);
    (request.file, request.level) = (path.to_owned(), level.map(str::to_owned));
    request
}

async fn import(
    request: Request,
    files: &mut Files,
    context: &mut LoadContext<'_>,
) -> Result<LevelAsset, ImportError> {
    let map = files.serve(context, |read| request.load_with(read)).await?;
    for warning in map.report.warnings() {
        log::warn!("{}: {warning}", request.file.display());
    }
    Ok(LevelAsset { level: map.level, art: map.art })
}
