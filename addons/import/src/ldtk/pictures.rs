//! What an LDtk level looks like.

use std::path::Path;

use super::format::{Definitions, Entity, EntityDefinition, Layer, Level, Tileset};
use super::grid;
use crate::art::{self, Flip, Gallery, Image, Sprite};
use crate::files::Files;
use crate::map::{Area, add};

/// The most copies of its picture along a side of an entity. Past it, they are stretched.
const MAX_REPEATS: f64 = 32.0;

pub(super) struct Painter<'a, 'f> {
    pub(super) path: &'a Path,
    pub(super) files: &'a Files<'f>,
    pub(super) defs: &'a Definitions,
    pub(super) gallery: Gallery,
}

impl<'a> Painter<'a, '_> {
    /// Adds the level's background image, as a layer.
    pub(super) fn backdrop(&mut self, level: &Level) {
        let Some(place) = level.bg_place.as_ref().filter(|_| !level.bg_rel_path.is_empty()) else {
            return;
        };
        let tile =
            art::Tile { source: Some(place.crop_rect.map(|px| px as u32)), ..art::Tile::default() };
        let tile = self.gallery.tile(tile, self.image(&level.bg_rel_path));
        let size = [0, 1].map(|axis| place.crop_rect[2 + axis] * place.scale[axis]);
        let sprites = vec![Sprite::new(tile, place.top_left_px, size, Flip::default())];
        self.gallery.art.layers.push(art::Layer { sprites, ..art::Layer::new("") });
    }

    /// A layer with its tiles, in the order of the file.
    pub(super) fn layer(&mut self, layer: &Layer) -> art::Layer {
        let def = self.defs.layers.iter().find(|def| def.uid == layer.layer_def_uid);
        let pivot = def.map_or([0.0; 2], |def| [def.tile_pivot_x, def.tile_pivot_y]);
        let mut look = art::Layer {
            visible: layer.visible != Some(false),
            opacity: layer.opacity.unwrap_or(1.0),
            parallax: def
                .map_or([1.0; 2], |def| [1.0 - def.parallax_factor_x, 1.0 - def.parallax_factor_y]),
            ..art::Layer::new(&layer.identifier)
        };
        let Some(set) = layer.tileset_uid.and_then(|uid| self.tileset(uid)) else { return look };
        let side = if set.tile_grid_size > 0.0 { set.tile_grid_size } else { layer.grid_size };
        let origin =
            add([layer.offset_x, layer.offset_y], pivot.map(|it| it * (layer.grid_size - side)));
        look.sprites.extend(layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).map(|tile| {
            let picture = self.tile(set, tile.t, [tile.src[0], tile.src[1], side, side]);
            let sprite = Sprite::new(picture, add(origin, tile.px), [side; 2], grid::flip(tile.f));
            Sprite { opacity: tile.a.unwrap_or(1.0), ..sprite }
        }));
        look
    }

    /// The pictures of an entity that lies in `area`.
    pub(super) fn entity(
        &mut self,
        entity: &Entity,
        def: Option<&EntityDefinition>,
        area: Area,
    ) -> Vec<Sprite> {
        let found =
            entity.picture.as_ref().and_then(|it| Some((it, self.tileset(it.tileset_uid)?)));
        let Some((picture, set)) = found else { return Vec::new() };
        let source = picture.src_rect.unwrap_or([picture.x, picture.y, picture.w, picture.h]);
        let pitch = set.tile_grid_size + set.spacing;
        let [column, row] = [source[0], source[1]].map(|px| ((px - set.padding) / pitch).floor());
        let columns = ((set.px_wid - 2.0 * set.padding) / pitch).ceil();
        let tile = self.tile(set, (row * columns + column) as u32, source);

        let natural = [source[2], source[3]].map(|side| side.max(1.0));
        let shares = [0, 1].map(|axis| area.size[axis] / natural[axis]);
        let mode = def.map_or("", |def| &def.tile_render_mode);
        let counts = if mode == "Repeat" {
            shares.map(|it| it.round().clamp(1.0, MAX_REPEATS))
        } else {
            [1.0; 2]
        };
        let whole = match mode {
            "FitInside" => natural.map(|side| side * shares[0].min(shares[1])),
            "FullSizeUncropped" => natural,
            _ => area.size,
        };
        let corner =
            add(area.at, [0, 1].map(|axis| entity.pivot[axis] * (area.size[axis] - whole[axis])));
        let size = [0, 1].map(|axis| whole[axis] / counts[axis]);
        let places = (0..(counts[0] * counts[1]) as u32).map(f64::from);
        let places =
            places.map(|it| [it % counts[0] * size[0], (it / counts[0]).floor() * size[1]]);
        places.map(|at| Sprite::new(tile, add(corner, at), size, Flip::default())).collect()
    }

    fn tileset(&self, uid: i64) -> Option<&'a Tileset> {
        self.defs.tilesets.iter().find(|set| set.uid == uid)
    }

    fn tile(&mut self, set: &Tileset, id: u32, source: [f64; 4]) -> usize {
        let source = Some(source.map(|px| px as u32));
        let tile = art::Tile { tileset: set.identifier.clone(), id, image: None, source };
        self.gallery.tile(tile, self.image(&set.rel_path))
    }

    /// LDtk's own icons have no file.
    fn image(&self, relative: &str) -> Option<Image> {
        let path = self.files.beside(self.path, relative);
        (!relative.is_empty()).then_some(Image { path, transparent: None })
    }
}
