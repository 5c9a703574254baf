//! The checks of the tiles, and of a grid whose edges meet.

use std::collections::BTreeMap;

use super::ranges::*;
use crate::level::LevelError;
use crate::level::def::*;
use crate::level::limits::*;
use crate::math::{Axis, Fx, Rect, Vec2};

pub(super) fn grid(def: &LevelDef, rate: i32) -> Checked {
    count("tiles", def.own_tiles.len(), MAX_OWN_TILES).map_err(|error| error.under("tile"))?;
    let mut own = BTreeMap::new();
    for tile in &def.own_tiles {
        let checked = match own.insert(tile.symbol, tile.like) {
            Some(_) => Err(LevelError::new("two tiles have this character")),
            None => own_tile(tile, rate),
        };
        checked.map_err(|error| error.under(&tile.symbol.to_string()).under("tile"))?;
    }
    count("tile runs", def.tiles.runs.len(), MAX_TILE_RUNS)
        .and_then(|()| def.tiles.runs.iter().try_for_each(|&run| tile_run(run, def, &own)))
        .map_err(|error| error.under("tiles"))?;
    wrap(def, Axis::X, def.wrap.columns)
        .and(wrap(def, Axis::Y, def.wrap.rows))
        .map_err(|error| error.under("wrap"))
}

fn own_tile(tile: &TileDef, rate: i32) -> Checked {
    if tile.symbol == '.' || tile.symbol.is_whitespace() || tile.symbol.is_control() {
        return Err(LevelError::new("a tile cannot be a dot, a space or a control character"));
    } else if tile.surface != Surface::default() && !tile.like.is_floor() {
        let message =
            format!("a tile like `{}` is no floor, so this does nothing", tile.like.symbol());
        return Err(LevelError::new(message).under("surface"));
    }
    surface(tile.surface, rate).and(properties(&tile.tags.properties))
}

fn tile_run(run: TileRun, def: &LevelDef, own: &BTreeMap<char, Tile>) -> Checked {
    let cells = MAX_COORDINATE_PX.unsigned_abs() / def.tile_size;
    let fits = |columns: u32, rows| run.end() <= u64::from(columns) && run.row < rows;
    let error = if !fits(cells, cells) {
        LevelError::over_limit(format!("this tile lies past the limit of {MAX_COORDINATE_PX} px"))
    } else if !fits(def.wrap.columns.unwrap_or(cells), def.wrap.rows.unwrap_or(cells)) {
        LevelError::new("this tile lies past the edge at which the grid wraps")
    } else if run.cell.own.is_some_and(|symbol| own.get(&symbol) != Some(&run.cell.tile)) {
        LevelError::new(format!("the level defines no such tile {:?}", run.cell.symbol()))
    } else {
        return Ok(());
    };
    Err(error.at(run.column as usize).at(run.row as usize))
}

fn wrap(def: &LevelDef, axis: Axis, cells: Option<u32>) -> Checked {
    let Some(length) = cells.map(|cells| i64::from(cells) * i64::from(def.tile_size)) else {
        return Ok(());
    };
    let tunings = def.profiles.iter().map(|it| &it.tuning).chain([&def.player]);
    // A body that could reach round to itself would meet a solid on both sides at once.
    let least = tunings.map(|it| axis.of(it.size) * 2).fold(Fx::int(MIN_WRAP_PX), Fx::max);
    if length > i64::from(MAX_COORDINATE_PX) {
        Err(LevelError::over_limit(format!("the grid is past the limit of {MAX_COORDINATE_PX} px")))
    } else if Fx::int(length as i32) < least {
        let way = if axis == Axis::X { "wide" } else { "high" };
        let message = format!("`tiles` is {length} px {way}, and must be at least {least} to wrap");
        Err(LevelError::new(message))
    } else {
        Ok(())
    }
}

/// A search of a wrapping level looks once for each time that the level reaches round it.
pub(in crate::level) fn pieces_near_the_grid(period: Vec2, Rect { min, max }: Rect) -> Checked {
    for axis in [Axis::X, Axis::Y].into_iter().filter(|axis| axis.of(period) > Fx::ZERO) {
        if axis.of(min) < -axis.of(period) || axis.of(max) > axis.of(period) * 2 {
            let [Vec2 { x: left, y: top }, Vec2 { x: right, y: bottom }] = [min, max];
            let message = format!(
                "nothing may lie more than the grid's own size outside it, but the level reaches \
                 from ({left}, {top}) to ({right}, {bottom})"
            );
            return Err(LevelError::new(message).under("wrap"));
        }
    }
    Ok(())
}
