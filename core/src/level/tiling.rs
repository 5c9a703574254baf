//! The pieces that a tile is made of.

use super::surfaces::Surfaces;
use super::{Cell, LevelDef, Piece, Role, Shape, Tile, ZoneKind};
use crate::math::{Fx, Rect, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Tiling<'a> {
    pub(super) def: &'a LevelDef,
    pub(super) surfaces: &'a Surfaces,
}

impl Tiling<'_> {
    pub(crate) fn rect(self, column: u32, row: u32) -> Rect {
        let size = self.def.tile_size as i32;
        Rect::new(Vec2::int(column as i32, row as i32) * size, Vec2::int(size, size))
    }

    /// What fills `rect`, which is one cell or a run of them.
    pub(crate) fn pieces(self, rect: Rect, cell: Cell) -> impl Iterator<Item = Piece> + use<> {
        let surface = self.surfaces.of_cell(cell);
        let piece = |rect, role| Piece::still(rect, role, surface);
        let pieces = match cell.tile.slope() {
            None => [role(cell.tile).map(|role| piece(rect, role)), None],
            Some(heights) => {
                let (shape, face) = slope(cell.tile, heights, rect);
                let base = Rect { min: Vec2::new(rect.min.x, face.max.y), ..rect };
                let has_base = !shape.is_one_way() && face.max.y < rect.max.y;
                let base = has_base.then(|| piece(base, Role::Solid(Shape::Box)));
                [Some(piece(face, Role::Solid(shape))), base]
            }
        };
        pieces.into_iter().flatten()
    }

    /// The floor at the top of a ladder or a ramp, unless that goes on in the next cell. `at` says
    /// what is in a column and row.
    pub(crate) fn cap(
        self,
        column: u32,
        row: u32,
        cell: Cell,
        at: impl Fn(u32, u32) -> Option<Cell>,
    ) -> Option<Piece> {
        let rect = self.rect(column, row);
        let beside = |across: i32, down: i32| {
            let (column, row) = (i64::from(column), i64::from(row));
            let (column, row) = self.place(column + i64::from(across), row + i64::from(down))?;
            Some(at(column, row)?.tile)
        };
        if cell.tile == Tile::Ladder {
            return (beside(0, -1) != Some(Tile::Ladder)).then(|| Piece::ladder_top(rect));
        }
        let heights = cell.tile.slope().filter(|_| cell.tile.is_one_way())?;
        let (shape, face) = slope(cell.tile, heights, rect);
        let (foot, peak) = if shape.rises() > 0 { (0, 1) } else { (1, 0) };
        let next = beside(shape.rises(), -i32::from(heights[peak] / 2)).and_then(Tile::slope);
        if next.is_some_and(|next| next[foot] == heights[peak] % 2 && next[peak] > next[foot]) {
            return None;
        }
        let peak = Vec2::new([face.min.x, face.max.x][peak], face.min.y);
        let surface = self.surfaces.of_cell(cell);
        Some(Piece::still(Rect::new(peak, Vec2::ZERO), Role::Solid(Shape::Cap), surface))
    }

    /// The cell of the grid that a column and row come to, if the grid can have one there.
    pub(crate) fn place(self, column: i64, row: i64) -> Option<(u32, u32)> {
        let most = super::limits::MAX_COORDINATE_PX.unsigned_abs() / self.def.tile_size;
        let on_axis = |at: i64, cells: Option<u32>| {
            let at = cells.map_or(at, |cells| at.rem_euclid(cells.into()));
            u32::try_from(at).ok().filter(|&at| at < most)
        };
        on_axis(column, self.def.wrap.columns).zip(on_axis(row, self.def.wrap.rows))
    }

    /// The number of the column or row that a coordinate lies in.
    pub(crate) fn line_at(self, coordinate: Fx) -> i64 {
        coordinate.floor().div_euclid(self.def.tile_size.into())
    }
}

/// A slope's shape, and the box round its face.
fn slope(tile: Tile, [left, right]: [u8; 2], cell: Rect) -> (Shape, Rect) {
    let y = |halves: u8| cell.max.y - cell.size().y / 2 * i32::from(halves);
    let face = Rect::between(Vec2::new(cell.min.x, y(left)), Vec2::new(cell.max.x, y(right)));
    let rise = i32::from(right) - i32::from(left);
    (Shape::slope(rise.signum(), 2 / rise.abs(), tile.is_one_way()), face)
}

fn role(tile: Tile) -> Option<Role> {
    Some(match tile {
        Tile::Solid => Role::Solid(Shape::Box),
        Tile::OneWay => Role::Solid(Shape::OneWay),
        Tile::Ladder => Role::Zone(ZoneKind::Ladder),
        Tile::Hazard => Role::Zone(ZoneKind::Hazard),
        Tile::Checkpoint => Role::Zone(ZoneKind::Checkpoint),
        Tile::Goal => Role::Zone(ZoneKind::Goal),
        _ => return None,
    })
}
