//! A layer of tiles as the level's tiles, and as boxes where it has to be.

use super::converter::Converter;
use super::cut::{self, STEPS_A_TILE};
use super::footprint::{self, Footprint};
use super::grid::Kind;
use super::objects::{self, NO_DIRECTION};
use super::pieces::{self, Piece, stand_in};
use crate::error::{Result, ensure};
use crate::map::{self, Area, Brush, Grid, GridKind, Layer, Shape, Tags};
use crate::meaning::{Role, Verdict};
use crate::text::counted;

/// The most boxes that the tiles of a layer make before those that touch are joined.
const MAX_PIECES: usize = 8_000_000;

/// How many of a layer's tiles did not become what they look like.
#[derive(Default)]
struct Changed {
    boxed: usize,
    stepped: usize,
    cropped: usize,
    undirected: usize,
}

impl Changed {
    fn say(&self, converter: &mut Converter<'_>, layer: &Layer) {
        if self.boxed > 0 {
            let (name, tiles) = (layer.name(), counted(self.boxed, "tile"));
            converter.report.note(format!(
                "layer {name:?}: {tiles} of another size than a cell became boxes, as drawn"
            ));
        }
        for (count, what) in [
            (self.stepped, "with a slanted or round shape that is no slope of ours became steps"),
            (self.cropped, "drawn larger than a cell, or off it, became one cell each"),
            (self.undirected, NO_DIRECTION),
        ] {
            converter.warn(layer, count, "tile", what);
        }
    }
}

pub(super) fn add(
    converter: &mut Converter<'_>,
    layer: &Layer,
    grid: &Grid,
    judge: impl Fn(&Brush) -> Verdict,
) -> Result<()> {
    let (mut pieces, mut changed) = (Vec::new(), Changed::default());
    for (brush, cells) in &grid.brushes {
        let (verdict, tags) = (judge(brush), &brush.tags);
        converter.guesses.thing(layer, tags, verdict);
        brush.collision.iter().for_each(|it| converter.skip(&it.tags));
        let footprint = verdict.role.map(|role| footprint::of_tile(role, brush, grid.cell));
        let role =
            if let Some(Footprint::Whole(role)) = footprint { Some(role) } else { verdict.role };
        // A value that no name explains can only be picked out by its number.
        let is_named = !tags.names.is_empty() || role.is_none() && grid.kind == GridKind::Values;
        converter.count(layer, if is_named { tags.name() } else { "" }, "tile", role, cells.len());
        match footprint {
            None | Some(Footprint::Whole(Role::Skip)) => converter.skip(tags),
            Some(Footprint::Whole(role)) => {
                if footprint::overhangs(brush, grid.cell) {
                    changed.cropped += cells.len();
                }
                let is_bare = role == Role::Solid && brush.collision.is_empty();
                if is_bare && objects::is_called_a_slope(layer, tags) {
                    changed.undirected += cells.len();
                }
                let kind = kind(converter, layer, tags, role);
                pieces.extend(cells.iter().filter_map(|&cell| {
                    let (area, mut role, mut tile) = (grid.area(cell), role, None);
                    if let Some(kind) = kind {
                        let left_over = converter.draft.grid.put(area, kind)?;
                        (role, tile) = (left_over.role, Some(left_over));
                    }
                    Some(Piece { role, area, cell, tags, tile, is_cut: false })
                }));
            }
            Some(Footprint::Parts(parts)) => {
                if parts.iter().all(|(_, shape)| shape.is_upright()) {
                    changed.boxed += cells.len();
                } else {
                    changed.stepped += cells.len();
                }
                let step = converter.draft.grid.tile_size / STEPS_A_TILE;
                for &(role, ref shape) in &parts {
                    for part in cut::boxes(shape, step) {
                        ensure!(
                            pieces.len() + cells.len() <= MAX_PIECES,
                            "its collision shapes make more than {MAX_PIECES} boxes"
                        );
                        pieces.extend(cells.iter().map(|&cell| {
                            let area = Area { at: map::add(grid.area(cell).at, part.at), ..part };
                            Piece { role, area, cell, tags, tile: None, is_cut: true }
                        }));
                    }
                }
            }
        }
    }
    changed.say(converter, layer);
    pieces::add(converter, layer, pieces)
}

/// The tile that cells with these tags are, if they lose nothing as tiles.
fn kind(converter: &mut Converter<'_>, layer: &Layer, tags: &Tags, role: Role) -> Option<Kind> {
    role.tile()?;
    let cell = stand_in(String::new(), tags, Shape::Line(Vec::new()));
    let keys = converter.keys(layer, &cell, role, None).of_tile()?;
    let origin = format!("layer {:?}, tile {:?}", layer.name(), tags.name());
    converter.draft.grid.kind(role, &keys, &origin)
}
