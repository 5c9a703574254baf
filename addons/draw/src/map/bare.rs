//! The parts of a level that its art does not show, and that would otherwise be invisible.

use std::collections::HashSet;

use foothold::level::Level;
use foothold_import::art::{Art, Part};

use super::sprites;
use crate::brush::Brush;
use crate::moment::Moment;
use crate::plain::{platforms, zones};
use crate::{Area, Point};

/// A sprite of more cells than this is kept as a box.
const MAX_NOTED_CELLS: f64 = 256.0;

/// By index in the level.
#[derive(Debug)]
pub(super) struct Bare {
    /// Whether the level is better drawn plain from end to end, over whatever art there is.
    pub(super) is_all: bool,
    platforms: Vec<bool>,
    zones: Vec<bool>,
    entities: Vec<bool>,
}

impl Bare {
    pub(super) fn new(art: &Art, level: &Level, lacks_tiles: bool) -> Self {
        let (def, cover) = (level.def(), Cover::new(art, level.def().tile_size.into()));
        let (tiles, painted) = def.tiles.iter().fold((0, 0), |(all, painted), (column, row, _)| {
            let middle = Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * cover.cell;
            (all + 1, painted + usize::from(cover.has(middle)))
        });
        // What is painted under a thing that stays put is taken to show it.
        let platforms = def.platforms.iter().map(|it| {
            let changes =
                it.motion.is_some() || it.crumble.is_some() || it.switch.is_some() || it.starts_off;
            changes || !cover.has(Point::from(it.at) + Point::from(it.size) * 0.5)
        });
        let mut bare = Self {
            is_all: lacks_tiles || art.layers.is_empty() || painted * 2 < tiles,
            platforms: platforms.collect(),
            zones: def.zones.iter().map(|it| !cover.has(Area::from(it.rect()).centre())).collect(),
            entities: vec![true; def.entities.len()],
        };
        for sprite in art.layers.iter().flat_map(|layer| &layer.sprites) {
            let flag = match sprite.part {
                Some(Part::Platform(index)) => bare.platforms.get_mut(index as usize),
                Some(Part::Zone(index)) => bare.zones.get_mut(index as usize),
                Some(Part::Entity(index)) => bare.entities.get_mut(index as usize),
                _ => None,
            };
            flag.into_iter().for_each(|flag| *flag = false);
        }
        bare
    }

    /// Draws them as a level file's are.
    pub(super) fn draw(&self, brush: &mut Brush<'_>, moment: &Moment<'_>, marks_entities: bool) {
        // What a game has added to the level has no art either.
        let is_bare = |bare: &[bool], index: usize| bare.get(index).is_none_or(|&it| it);
        zones::entities(brush, moment.level(), |it| marks_entities && is_bare(&self.entities, it));
        zones::draw(brush, moment, |it| is_bare(&self.zones, it));
        platforms::draw(brush, moment, |it| is_bare(&self.platforms, it));
    }
}

/// Where any sprite lies.
struct Cover {
    cell: f64,
    cells: HashSet<[i64; 2]>,
    boxes: Vec<Area>,
}

impl Cover {
    fn new(art: &Art, cell: f64) -> Self {
        let mut cover = Self { cell, cells: HashSet::new(), boxes: Vec::new() };
        let sprites = art.layers.iter().flat_map(|layer| &layer.sprites);
        for area in sprites.filter_map(|it| Area::around(sprites::corners(it))) {
            if (area.width() / cell + 1.0) * (area.height() / cell + 1.0) < MAX_NOTED_CELLS {
                let ([left, top], [right, bottom]) =
                    (cover.cell_at(area.min), cover.cell_at(area.grown(-0.01).max));
                cover.cells.extend(
                    (top..=bottom).flat_map(|row| (left..=right).map(move |column| [column, row])),
                );
            } else {
                cover.boxes.push(area);
            }
        }
        cover
    }

    fn cell_at(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|px| (px / self.cell).floor() as i64)
    }

    fn has(&self, point: Point) -> bool {
        self.cells.contains(&self.cell_at(point)) || self.boxes.iter().any(|it| it.contains(point))
    }
}
