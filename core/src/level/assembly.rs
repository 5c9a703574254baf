//! Turns a definition into its pieces.

use std::collections::BTreeMap;
use std::ops::Range;

use super::piece::{Piece, Role, run_rect};
use super::surfaces::Surfaces;
use super::tiling::Tiling;
use super::{LevelDef, MotionTrigger, Shape, Tile, ZoneKind};
use crate::game::work::spend_on;
use crate::math::{Fx, Rect, Vec2};

/// The most rows that one piece of tiles spans, which keeps it in the finest grid of the index.
const TALLEST_MERGE: i32 = 64;

/// The work, and the memory, of making one.
const PRICE_OF_A_PIECE: usize = 64;

/// The pieces, and which of them are tiles.
pub(super) fn pieces(def: &LevelDef, surfaces: &Surfaces) -> (Vec<Piece>, Range<u32>) {
    let platforms = def.platforms.iter().map(|platform| Piece {
        rect: Rect::new(platform.at, platform.size),
        role: Role::Solid(if platform.one_way { Shape::OneWay } else { Shape::Box }),
        plain: false,
        moves: platform.motion.is_some(),
        driven: platform.motion.as_ref().is_some_and(|it| it.trigger != MotionTrigger::Always),
        trigger: platform.crumble.map(|crumble| crumble.trigger),
        surface: surfaces.number(platform.surface),
    });
    let zones = def.zones.iter().map(|zone| Piece::still(zone.rect(), Role::Zone(zone.kind), 0));
    let mut pieces: Vec<Piece> = platforms.chain(zones).collect();
    let first_tile = pieces.len() as u32;
    add_tiles(Tiling { def, surfaces }, &mut pieces);
    let tiles = first_tile..pieces.len() as u32;
    let ladders = def.zones.iter().filter(|zone| zone.kind == ZoneKind::Ladder);
    pieces.extend(ladders.map(|zone| Piece::ladder_top(zone.rect())));
    (pieces, tiles)
}

/// Merges each run into the same run above it, so that a wall or a hill is few pieces.
fn add_tiles(tiling: Tiling<'_>, pieces: &mut Vec<Piece>) {
    let def = tiling.def;
    let tallest = Fx::int(TALLEST_MERGE * def.tile_size as i32);
    let mut lowest_in_column: BTreeMap<u32, usize> = BTreeMap::new();
    for &run in &def.tiles.runs {
        // A few bytes of ladder make a piece for each tile.
        let most = if run.cell.tile == Tile::Ladder { run.length.into() } else { 1 };
        if !spend_on(most, PRICE_OF_A_PIECE) {
            return;
        }
        if run.cell.tile == Tile::Ladder || run.cell.tile.slope().is_some() {
            let at = |column, row| def.tiles.cell(column, row);
            let columns = run.column..run.column + u32::from(run.length);
            pieces.extend(columns.filter_map(|column| tiling.cap(column, run.row, run.cell, at)));
        }
        for piece in tiling.pieces(run_rect(run, def.tile_size), run.cell) {
            let stacks = matches!(piece.role, Role::Solid(Shape::Box) | Role::Zone(_))
                && run.cell.tile.slope().is_none();
            match lowest_in_column.get(&run.column).map(|&index| &mut pieces[index]) {
                Some(above)
                    if stacks
                        && (above.role, above.surface) == (piece.role, piece.surface)
                        && above.rect.max == Vec2::new(piece.rect.max.x, piece.rect.min.y)
                        && above.rect.size().y < tallest =>
                {
                    above.rect.max.y = piece.rect.max.y;
                }
                _ => {
                    lowest_in_column.insert(run.column, pieces.len());
                    pieces.push(piece);
                }
            }
        }
    }
}
