use bevy_asset::{Asset, Assets};
use bevy_reflect::TypePath;
use foothold::level::Level;
use foothold_import::art::Art;

use crate::SimStage;

/// A level file (`.toml`), a Tiled map (`.tmx`, `.tmj`, `.json`) or a level of an LDtk project:
/// `world.ldtk` is the first that is playable, and `world.ldtk#Cave` the one of that name.
///
/// The tilesets, templates, rules file and includes that it reads come from the same source, and a
/// change to any of them reloads it. A map's warnings are logged.
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct LevelAsset {
    /// What is simulated.
    pub level: Level,
    /// What a map looks like; empty for a level file. An image's path is one for the `AssetServer`,
    /// within the map's source.
    pub art: Art,
}

impl SimStage {
    /// The loaded asset that this stage's level came from, or any one of them if several have it.
    ///
    /// A guest and a replay get the level, and never its art. So ship the maps with the game, keep
    /// them loaded, and find the art here. For a map that only the host has, it is `None`.
    pub fn asset<'a>(&self, assets: &'a Assets<LevelAsset>) -> Option<&'a LevelAsset> {
        assets.iter().map(|(_, asset)| asset).find(|it| it.level.def() == self.level().def())
    }
}
