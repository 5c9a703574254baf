//! What a map looks like. None of it is simulated, or is part of the level's digest.
//!
//! ```
//! let art = foothold_import::load("tiled/example.tmx")?.art;
//! for layer in art.layers.iter().filter(|layer| layer.visible) {
//!     for sprite in &layer.sprites {
//!         let tile = &art.tiles[sprite.tile];
//!         let image = &art.images[tile.image.unwrap()];
//!         // Draw `tile.source` of `image.path` at `sprite.at`.
//!         assert!(image.path.ends_with("blocks.png"));
//!     }
//! }
//! # Ok::<(), foothold_import::ImportError>(())
//! ```

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Red, green, blue and alpha.
pub type Colour = [u8; 4];

/// A map's pictures, in the level's coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Art {
    /// What lies behind every layer.
    pub background: Option<Colour>,
    /// The files that the tiles are cut from. The importer never opens them.
    pub images: Vec<Image>,
    /// Each picture that the layers use, once.
    pub tiles: Vec<Tile>,
    /// From back to front. Groups are dissolved into their layers.
    pub layers: Vec<Layer>,
    /// Where the middle of the view is when [`Layer::parallax`] moves nothing.
    pub parallax_origin: [f32; 2],
}

/// An image file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Image {
    /// A path like the map's own: it can be opened, or given to the same reader.
    pub path: PathBuf,
    /// A colour in it that stands for no colour.
    pub transparent: Option<Colour>,
}

/// A picture: a tile of a tileset, or the image of a layer or an entity.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Tile {
    /// The name of its tileset; empty for a layer's image.
    pub tileset: String,
    /// Its number in that tileset.
    pub id: u32,
    /// Its place in [`Art::images`], unless the map names no file for it.
    pub image: Option<usize>,
    /// The left, top, width and height of its part of the image; `None` for all of it.
    pub source: Option<[u32; 4]>,
}

/// A layer of tiles, of objects, or of one image.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// As the editor shows it.
    pub name: String,
    /// Whether it and its groups are shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: Colour,
    /// How fast it scrolls, across and down: 1 with the level, 0 not at all.
    pub parallax: [f32; 2],
    /// Whether its image repeats without end, across and down.
    pub repeats: [bool; 2],
    /// From back to front.
    pub sprites: Vec<Sprite>,
}

/// One picture in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// Its place in [`Art::tiles`].
    pub tile: usize,
    /// The top-left corner of its box.
    pub at: [f32; 2],
    /// The box that the flipped picture fills. Zero if the map does not say: use the image's size.
    pub size: [f32; 2],
    /// How the picture is mirrored within its box.
    pub flip: Flip,
    /// How far the box is then turned about [`at`](Self::at), in degrees clockwise.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// What it shows, unless that is the level's tiles or only scenery.
    pub part: Option<Part>,
}

/// Mirrorings, in the order in which they apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
}

/// A place in one of the lists of the level's [`LevelDef`](foothold::level::LevelDef).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The sprite is placed for the platform's point A: move it as far as the platform is from there.
    Platform(u32),
    /// A zone.
    Zone(u32),
    /// A picture of a player, or a marker.
    Spawn(u32),
    /// One of the game's own things.
    Entity(u32),
}

impl Layer {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            visible: true,
            opacity: 1.0,
            tint: [u8::MAX; 4],
            parallax: [1.0; 2],
            repeats: [false; 2],
            sprites: Vec::new(),
        }
    }
}

impl Sprite {
    pub(crate) fn new(tile: usize, at: [f64; 2], size: [f64; 2], flip: Flip) -> Self {
        let [at, size] = [at, size].map(|pair| pair.map(|px| px as f32));
        Self { tile, at, size, flip, rotation: 0.0, opacity: 1.0, part: None }
    }

    pub(crate) fn shifted(self, [right, down]: [f64; 2]) -> Self {
        Self { at: [self.at[0] + right as f32, self.at[1] + down as f32], ..self }
    }
}

/// Builds an [`Art`] in which no image or tile comes twice.
#[derive(Default)]
pub(crate) struct Gallery {
    pub(crate) art: Art,
    images: BTreeMap<Image, usize>,
    tiles: BTreeMap<Tile, usize>,
}

impl Gallery {
    /// The place in [`Art::tiles`] of `tile`, cut from `image`.
    pub(crate) fn tile(&mut self, tile: Tile, image: Option<Image>) -> usize {
        let image = image.map(|image| place(image, &mut self.images, &mut self.art.images));
        place(Tile { image, ..tile }, &mut self.tiles, &mut self.art.tiles)
    }
}

fn place<T: Clone + Ord>(item: T, known: &mut BTreeMap<T, usize>, list: &mut Vec<T>) -> usize {
    *known.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() - 1
    })
}

/// Reads `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
pub(crate) fn colour(text: &str) -> Option<Colour> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, if digits.len() > 6 { alpha } else { u8::MAX }])
}
