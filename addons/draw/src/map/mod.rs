//! A Tiled or LDtk map, drawn with its own images.

mod bare;
mod images;
mod overlay;
mod sprites;

use std::io;
use std::path::Path;

use foothold::level::Level;
use foothold_import::art::Art;

use crate::brush::Brush;
use crate::{Camera, Colour, Moment, Scene, Scenery, Texture, bodies, platforms, unit_px, zones};
use bare::Bare;

/// How a map is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// With its images.
    #[default]
    Art,
    /// With what collides marked over them.
    ArtAndShapes,
    /// As a level file is.
    Plain,
}

/// A map's art, with its images read.
#[derive(Debug)]
pub struct MapArt {
    art: Art,
    /// For each of the art's images.
    textures: Vec<Option<Texture>>,
    warnings: Vec<String>,
    bare: Bare,
}

impl MapArt {
    /// Reads the images of a `level`'s art through `read`. They must be PNGs.
    pub fn new(
        mut art: Art,
        level: &Level,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Self {
        art.layers.retain(|layer| layer.visible && layer.opacity > 0.0);
        let (textures, warnings) = images::read(&art, &mut read);
        let mut lacks_tiles = false;
        for layer in &mut art.layers {
            layer.sprites.retain(|sprite| {
                let tile = &art.tiles[sprite.tile];
                let is_missing = tile.image.is_some_and(|image| textures[image].is_none());
                lacks_tiles |= is_missing && !tile.tileset.is_empty();
                tile.image.is_some() && !is_missing
            });
        }
        art.layers.retain(|layer| !layer.sprites.is_empty());
        sprites::measure(&mut art, &textures);
        Self { bare: Bare::new(&art, level, lacks_tiles), art, textures, warnings }
    }

    /// One for each image that could not be read. They may quote the map, control characters and all.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Like [`Scenery::draw`], for a moment on this art's level. What has no picture keeps its plain
    /// shape, and so does everything if the image of a tileset is missing.
    pub fn draw(
        &self,
        scenery: &Scenery,
        look: Look,
        scene: &mut Scene,
        camera: &Camera,
        moment: &Moment<'_>,
    ) {
        let (unit, level) = (unit_px(moment.level()), moment.level());
        if look != Look::Plain && !self.art.layers.is_empty() {
            let screen = scene.screen();
            self.art.background.into_iter().for_each(|colour| scene.rect(screen, Colour(colour)));
            let brush = &mut Brush::new(scene, camera, unit);
            sprites::draw(brush, moment, &self.art, &self.textures, scenery.marks_entities);
        }
        if look == Look::Plain || self.bare.is_all {
            scenery.draw(scene, camera, moment);
        } else {
            let brush = &mut Brush::new(scene, camera, unit);
            let is_bare = |bare: &[bool], index: usize| bare.get(index).is_none_or(|&it| it);
            zones::entities(brush, level, |index| {
                scenery.marks_entities && is_bare(&self.bare.entities, index)
            });
            zones::draw(brush, moment, |index| is_bare(&self.bare.zones, index));
            platforms::draw(brush, moment, |index| is_bare(&self.bare.platforms, index));
            if look == Look::Art {
                bodies::draw(brush, moment);
            }
        }
        if look == Look::ArtAndShapes {
            let (brush, (_, paths)) = (
                &mut Brush::new(scene, camera, unit),
                &scenery.stages[moment.view.state().stage()],
            );
            overlay::draw(brush, moment);
            paths.draw(brush, level);
            bodies::draw(brush, moment);
        }
    }
}
