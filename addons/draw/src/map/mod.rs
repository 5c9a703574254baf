//! A Tiled or LDtk map, drawn with its own images.

mod bare;
mod images;
mod overlay;
mod sprites;

use std::io;
use std::path::Path;

use foothold::level::Level;
use foothold::present::Picture;
use foothold_import::art::Art;

use crate::brush::Brush;
use crate::moment::Moment;
use crate::plain::{bodies, scenery};
use crate::{Camera, Colour, Scene, Scenery, Texture, camera, unit_px};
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

    /// Like [`Scenery::draw`], for a picture of this art's level. What has no art keeps its plain
    /// shape, and so does everything if the image of a tileset is missing. Parallax is not drawn.
    pub fn draw(
        &self,
        scenery: &Scenery,
        look: Look,
        scene: &mut Scene,
        camera: &Camera,
        picture: Picture<'_>,
    ) {
        if look == Look::Plain {
            return scenery.draw(scene, camera, picture);
        }
        let moment = &Moment::from(picture);
        let (unit, level) = (unit_px(moment.level()), moment.level());
        // A level whose edges meet has copies round it.
        let copies = |scene: &mut Scene, draw: &dyn Fn(&mut Brush<'_>)| {
            for camera in camera::images(level).map(|shift| camera.shifted(shift)) {
                draw(&mut Brush::new(scene, &camera, unit));
            }
        };
        if let Some(colour) = self.art.background.filter(|_| !self.art.layers.is_empty()) {
            scene.rect(scene.screen(), Colour(colour));
        }
        let entities = scenery.marks_entities;
        copies(scene, &|brush| sprites::draw(brush, moment, &self.art, &self.textures, entities));
        if self.bare.is_all {
            scenery.draw(scene, camera, picture);
        } else {
            copies(scene, &|brush| self.bare.draw(brush, moment, entities));
        }
        if look == Look::ArtAndShapes {
            overlay::dim(scene);
            let (_, paths) = &scenery.stages[moment.view.state().stage()];
            copies(scene, &|brush| overlay::draw(brush, moment));
            copies(scene, &|brush| paths.draw(brush, level));
        }
        if look == Look::ArtAndShapes || !self.bare.is_all {
            let brush = &mut Brush::new(scene, camera, unit);
            bodies::draw(brush, moment);
            scenery::veil(brush, level);
        }
    }
}
