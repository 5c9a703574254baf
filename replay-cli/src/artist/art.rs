//! The art of the maps that a command draws.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use foothold::level::Level;
use foothold::sim::Platformer;
use foothold_draw::{Look, MapArt};
use miette::{Result, ensure};

use crate::load::{self, Loaded};
use crate::output::{note, plain};

const MAX_IMAGE_BYTES: u64 = 256 << 20;
/// The most missing images of a map that are named.
const MAX_WARNINGS: usize = 3;

#[derive(Debug, clap::Args)]
#[group(id = "look")]
pub(crate) struct Args {
    /// Mark what collides over a map's own images
    #[arg(long)]
    shapes: bool,
    /// Draw a map without its images
    #[arg(long, conflicts_with = "shapes")]
    plain: bool,
}

impl Args {
    pub(crate) fn look(&self) -> Look {
        match (self.plain, self.shapes) {
            (true, _) => Look::Plain,
            (_, true) => Look::ArtAndShapes,
            _ => Look::Art,
        }
    }
}

/// The art of each stage of a game, where it has any.
#[derive(Debug, Default)]
pub(crate) struct Stages(Vec<Option<MapArt>>);

impl Stages {
    /// Reads the images of those of the `loaded` levels that are maps and stages of `game`. Unless
    /// the `look` is plain, it warns of those that are missing.
    pub(crate) fn new<'a>(
        game: Option<&Platformer>,
        loaded: impl Iterator<Item = &'a Loaded>,
        look: Look,
    ) -> Self {
        let loaded: Vec<_> = loaded.collect();
        let art = |stage: &Level| {
            let art = loaded.iter().find(|it| is_made_from(stage, &it.level))?.art.clone()?;
            let art = MapArt::new(art, stage, read);
            if look != Look::Plain {
                warn(art.warnings());
            }
            Some(art)
        };
        Self(game.map_or(&[][..], Platformer::stages).iter().map(art).collect())
    }

    /// For a replay, from the `maps` that it was played on. It adds to `files` all that it read.
    pub(crate) fn of_maps(
        game: Option<&Platformer>,
        maps: &[String],
        look: Look,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        let load = |name: &String| {
            let map = load::level_noting_files(name, files)?;
            ensure!(map.art.is_some(), "{} is no Tiled map or LDtk project", plain(name));
            let mut stages = game.iter().flat_map(|game| game.stages());
            ensure!(
                stages.any(|stage| is_made_from(stage, &map.level)),
                "the replay was not played on {} as it is now",
                plain(name)
            );
            Ok(map)
        };
        Ok(Self::new(game, maps.iter().map(load).collect::<Result<Vec<_>>>()?.iter(), look))
    }

    pub(crate) fn get(&self, stage: usize) -> Option<&MapArt> {
        self.0.get(stage)?.as_ref()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

/// A game may tune a map's level, or add to it, and the art still fits.
fn is_made_from(stage: &Level, map: &Level) -> bool {
    let (stage, map) = (stage.def(), map.def());
    stage.tiles == map.tiles && stage.platforms.starts_with(&map.platforms)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // A map names its images, and a pipe would never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_IMAGE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn warn(warnings: &[String]) {
    for warning in warnings.iter().take(MAX_WARNINGS) {
        note(plain(format!("warning: {warning}; plain shapes stand in for that image")));
    }
    if let Some(more @ 1..) = warnings.len().checked_sub(MAX_WARNINGS) {
        note(format_args!("warning: {more} more of the map's images cannot be read"));
    }
}
