use std::path::{self, PathBuf};

use bevy::prelude::*;
use foothold_online::RoomServer;

/// An archery brawl for two to four
#[derive(clap::Parser, Resource)]
pub(crate) struct Options {
    /// The room server, such as wss://example.org, for playing by room code
    #[arg(long, value_name = "URL")]
    pub(crate) server: Option<RoomServer>,
    /// A secret that everyone in the room must give; without it the code is enough
    #[arg(long, requires = "server")]
    pub(crate) key: Option<String>,
    /// What the others call you
    #[arg(long, default_value = "")]
    pub(crate) name: String,
    /// An arena of your own. Saving it restarts a match on this machine
    #[arg(long, value_name = "FILE", value_parser = existing)]
    pub(crate) map: Option<PathBuf>,
    /// Write each match's replay into this folder
    #[arg(long, value_name = "FOLDER", value_parser = existing)]
    pub(crate) record: Option<PathBuf>,
    /// Watch a replay
    #[arg(long, value_name = "FILE")]
    pub(crate) replay: Option<PathBuf>,
}

fn existing(path: &str) -> std::io::Result<PathBuf> {
    std::fs::metadata(path).and(path::absolute(path))
}

impl Options {
    /// All but a map of the player's is compiled in, so that map's folder is the assets' root.
    pub(crate) fn asset_plugin(&self) -> AssetPlugin {
        let folder = self.map.as_ref().and_then(|map| map.parent());
        AssetPlugin {
            file_path: folder.map_or(".".into(), |folder| folder.to_string_lossy().into()),
            watch_for_changes_override: Some(folder.is_some()),
            ..default()
        }
    }
}
