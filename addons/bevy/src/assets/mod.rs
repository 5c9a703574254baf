//! Levels as assets.

mod files;
mod level;
mod loader;
mod solo;

use bevy_app::App;
use bevy_asset::AssetApp;

pub use level::LevelAsset;
pub use solo::SoloLevel;
pub(crate) use solo::play_solo;

pub(crate) fn register(app: &mut App) {
    app.init_asset::<LevelAsset>().register_asset_loader(loader::LevelLoader);
}
