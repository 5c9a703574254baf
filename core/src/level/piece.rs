//! Platforms, zones and tiles as the one kind of thing that the simulation meets.

use std::collections::BTreeMap;

use super::def::TileRun;
use super::{CrumbleTrigger, LevelDef, Tile, ZoneKind};
use crate::math::{Axis, Fx, Rect, Vec2};

/// Platforms come first, so a platform's index is its piece's. Zones follow, then tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// For a platform, at point A.
    pub(crate) rect: Rect,
    pub(crate) role: Role,
    pub(crate) moves: bool,
    pub(crate) trigger: Option<CrumbleTrigger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Solid(Shape),
    Zone(ZoneKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Box,
    /// A triangle that rises to the right.
    SlopeUp,
    /// A triangle that falls to the right.
    SlopeDown,
    OneWay,
    /// A one-way floor that rays pass.
    LadderTop,
}

impl Shape {
    #[inline]
    pub(crate) fn is_one_way(self) -> bool {
        matches!(self, Self::OneWay | Self::LadderTop)
    }

    #[inline]
    pub(crate) fn is_slope(self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }

    /// The highest point of the shape in `rect` that lies under or over `body`.
    #[inline]
    pub(crate) fn top_under(self, rect: Rect, body: Rect) -> Fx {
        let gap = match self {
            Self::SlopeUp => rect.max.x - body.max.x,
            Self::SlopeDown => body.min.x - rect.min.x,
            _ => return rect.min.y,
        };
        rect.min.y + gap.max(Fx::ZERO)
    }

    /// Whether `body` is partly inside the shape in `rect`. Nothing is ever inside a one-way floor.
    #[inline]
    pub(crate) fn encloses_part_of(self, rect: Rect, body: Rect) -> bool {
        !self.is_one_way() && rect.overlaps(body) && body.max.y > self.top_under(rect, body)
    }

    /// Whether `body` stands on the shape in `rect`.
    #[inline]
    pub(crate) fn bears(self, rect: Rect, body: Rect) -> bool {
        rect.overlaps_on(Axis::X, body) & (self.top_under(rect, body) == body.max.y)
    }
}

/// The most rows that one piece of tiles spans, which keeps it in the finest grid of the index.
const TALLEST_MERGE: i32 = 64;

pub(super) fn pieces(def: &LevelDef) -> Vec<Piece> {
    let platforms = def.platforms.iter().map(|platform| Piece {
        rect: Rect::new(platform.at, platform.size),
        role: Role::Solid(if platform.one_way { Shape::OneWay } else { Shape::Box }),
        moves: platform.motion.is_some(),
        trigger: platform.crumble.map(|crumble| crumble.trigger),
    });
    let zones = def.zones.iter().map(|zone| still(zone.rect(), Role::Zone(zone.kind)));
    let mut pieces: Vec<Piece> = platforms.chain(zones).collect();
    add_tiles(def, &mut pieces);
    let ladders = def.zones.iter().filter(|zone| zone.kind == ZoneKind::Ladder);
    pieces.extend(ladders.map(|zone| ladder_top(zone.rect())));
    pieces
}

/// Merges each run into the same run above it, so that a wall or a hill is few pieces.
fn add_tiles(def: &LevelDef, pieces: &mut Vec<Piece>) {
    let tallest = Fx::int(TALLEST_MERGE * def.tile_size as i32);
    let mut lowest_in_column: BTreeMap<u32, usize> = BTreeMap::new();
    for &run in &def.tiles.runs {
        let (Some(role), rect) = (role(run.tile), run_rect(run, def.tile_size)) else { continue };
        if run.tile == Tile::Ladder {
            let open = (0..run.length).map(|step| run.column + u32::from(step)).filter(|&column| {
                run.row == 0 || def.tiles.get(column, run.row - 1) != Some(Tile::Ladder)
            });
            let cell = |column| run_rect(TileRun { column, length: 1, ..run }, def.tile_size);
            pieces.extend(open.map(|column| ladder_top(cell(column))));
        }
        let stacks = matches!(role, Role::Solid(Shape::Box) | Role::Zone(_));
        match lowest_in_column.get(&run.column).map(|&index| &mut pieces[index]) {
            Some(above)
                if stacks
                    && above.role == role
                    && above.rect.max == Vec2::new(rect.max.x, rect.min.y)
                    && above.rect.size().y < tallest =>
            {
                above.rect.max.y = rect.max.y;
            }
            _ => {
                lowest_in_column.insert(run.column, pieces.len());
                pieces.push(still(rect, role));
            }
        }
    }
}

pub(super) fn run_rect(run: TileRun, tile_size: u32) -> Rect {
    let at = Vec2::int(run.column as i32, run.row as i32);
    Rect::new(at * tile_size as i32, Vec2::int(run.length.into(), 1) * tile_size as i32)
}

fn role(tile: Tile) -> Option<Role> {
    Some(match tile {
        Tile::Solid => Role::Solid(Shape::Box),
        Tile::OneWay => Role::Solid(Shape::OneWay),
        Tile::SlopeUp => Role::Solid(Shape::SlopeUp),
        Tile::SlopeDown => Role::Solid(Shape::SlopeDown),
        Tile::Ladder => Role::Zone(ZoneKind::Ladder),
        Tile::Hazard => Role::Zone(ZoneKind::Hazard),
        Tile::Checkpoint => Role::Zone(ZoneKind::Checkpoint),
        Tile::Goal => Role::Zone(ZoneKind::Goal),
        Tile::Spawn => return None,
    })
}

fn ladder_top(ladder: Rect) -> Piece {
    still(
        Rect::new(ladder.min, Vec2::new(ladder.size().x, Fx::ZERO)),
        Role::Solid(Shape::LadderTop),
    )
}

fn still(rect: Rect, role: Role) -> Piece {
    Piece { rect, role, moves: false, trigger: None }
}
