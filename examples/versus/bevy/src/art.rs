//! The arena's map, and two sheets of 16 px cells.

use std::path::{Path, PathBuf};

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::prelude::*;
use bevy_foothold::prelude::*;
use versus::Character;

use crate::options::Options;

pub(crate) const CELL: f32 = 16.0;

const FILES: [(&str, &[u8]); 5] = [
    ("keep.tmx", include_bytes!("../../assets/keep.tmx")),
    ("keep.rules.toml", include_bytes!("../../assets/keep.rules.toml")),
    ("tiles.tsx", include_bytes!("../../assets/tiles.tsx")),
    ("tiles.png", include_bytes!("../../assets/tiles.png")),
    ("sprites.png", include_bytes!("../sprites.png")),
];

/// The cells of tiles.png, in order.
#[derive(Clone, Copy)]
pub(crate) enum Block {
    Stone,
    Moss,
    Shelf,
    Ice,
    Spring,
    Crate,
    Backdrop,
    Plank,
    Lift,
    Target,
    HitTarget,
    Spikes,
}

/// The cells of the last row of sprites.png. Each row above it is one slot's fox and owl.
#[derive(Clone, Copy)]
pub(crate) enum Prop {
    Arrow,
    Bow,
    Bubble,
    Pip,
    Crown,
}

#[derive(Clone, Copy)]
pub(crate) enum Pose {
    Stand,
    Stride,
    Pass,
    Leap,
}

#[derive(Resource)]
pub(crate) struct Art {
    pub(crate) arena: Handle<LevelAsset>,
    tiles: Handle<Image>,
    sprites: Handle<Image>,
}

pub(crate) fn plugin(app: &mut App) {
    let (world, embedded) = (app.world(), app.world().resource::<EmbeddedAssetRegistry>());
    for (name, bytes) in FILES {
        embedded.insert_asset(PathBuf::new(), Path::new(name), bytes);
    }
    let server = world.resource::<AssetServer>();
    let arena = match world.resource::<Options>().map.as_ref().and_then(|map| map.file_name()) {
        Some(name) => server.load(PathBuf::from(name)),
        None => server.load("embedded://keep.tmx"),
    };
    let tiles = server.load("embedded://tiles.png");
    app.insert_resource(Art { arena, tiles, sprites: server.load("embedded://sprites.png") });
}

impl Art {
    pub(crate) fn block(&self, block: Block) -> Sprite {
        cell(&self.tiles, block as usize % 6, block as usize / 6)
    }

    pub(crate) fn prop(&self, prop: Prop, color: Color) -> Sprite {
        Sprite { color, ..cell(&self.sprites, prop as usize, 4) }
    }

    pub(crate) fn figure(&self, slot: usize, character: Character, pose: Pose) -> Sprite {
        cell(&self.sprites, 4 * character as usize + pose as usize, slot % 4)
    }
}

fn cell(sheet: &Handle<Image>, column: usize, row: usize) -> Sprite {
    let corner = Vec2::new(column as f32, row as f32) * CELL;
    // Without the inset, a sliver of the next cell shows at some sizes of the window.
    let rect = Some(Rect::from_corners(corner, corner + CELL).inflate(-0.02));
    Sprite { image: sheet.clone(), rect, custom_size: Some(Vec2::splat(CELL)), ..default() }
}

/// A slot's name and colour.
pub(crate) fn team(slot: usize) -> (&'static str, Color) {
    [
        ("Red", Color::srgb_u8(0xff, 0x6b, 0x6b)),
        ("Blue", Color::srgb_u8(0x5c, 0xb8, 0xff)),
        ("Green", Color::srgb_u8(0x7b, 0xe0, 0x7b)),
        ("Gold", Color::srgb_u8(0xff, 0xd8, 0x4d)),
    ][slot % 4]
}
