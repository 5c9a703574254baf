//! The brawl in Bevy. No rule of the game is in here: this reads devices, shows menus and draws.

mod art;
mod brawl;
mod controls;
mod launch;
mod options;
mod page;
mod party;
mod scene;
mod screens;

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use clap::Parser;
use versus::Versus;

use options::Options;

fn main() -> AppExit {
    let options = Options::parse();
    let window = Window { title: "Versus".into(), resolution: (896, 624).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(options.asset_plugin())
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, FootholdPlugin::<Versus>::default()))
        .insert_resource(options)
        .add_plugins((art::plugin, party::plugin, page::plugin, scene::plugin, screens::plugin))
        .run()
}
