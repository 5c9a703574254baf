//! LDtk's layers of values and of tiles.

use std::collections::BTreeMap;

use super::format::{Definitions, Layer};
use crate::art::Flip;
use crate::error::{Result, ensure};
use crate::map::{Brush, Cell, Grid, GridKind, Properties, Tags};

/// An IntGrid layer. A value goes by its name, then by its group's.
pub(super) fn values(layer: &Layer, defs: &Definitions) -> Result<Grid> {
    let mut by_value: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    let width = i64::from(layer.columns).max(1);
    for (index, value) in filled(layer)? {
        let cell = Cell { column: index % width, row: index / width, sprite: None };
        by_value.entry(value).or_default().push(cell);
    }
    let def = defs.layers.iter().find(|def| def.uid == layer.layer_def_uid);
    let names = |value| {
        let mut listed = def?.int_grid_values.iter().zip(1..);
        let (named, _) = listed.find(|(named, place)| named.value.unwrap_or(*place) == value)?;
        let group = def?.int_grid_values_groups.iter().find(|group| group.uid == named.group_uid);
        Some([named.identifier.clone(), group.and_then(|group| group.identifier.clone())])
    };
    let brushes = by_value.into_iter().map(|(value, cells)| {
        let tags = numbered(names(value).into_iter().flatten().flatten(), layer, value);
        (Brush { tags, ..Brush::default() }, cells)
    });
    Ok(grid(layer, GridKind::Values, brushes.collect()))
}

/// The index and value of each cell that is not empty.
fn filled(layer: &Layer) -> Result<Vec<(i64, u32)>> {
    if layer.int_grid_csv.is_none() && !layer.int_grid.is_empty() {
        return Ok(layer
            .int_grid
            .iter()
            .map(|it| (it.coord_id.into(), it.v.saturating_add(1)))
            .collect());
    }
    let Some(values) = &layer.int_grid_csv else { return Ok(Vec::new()) };
    let (found, needed) = (values.len() as u64, u64::from(layer.columns) * u64::from(layer.rows));
    ensure!(
        found == needed,
        "layer {:?} has {found} cells, but its size needs {needed}",
        layer.identifier
    );
    Ok((0..).zip(values.iter().copied()).filter(|&(_, value)| value != 0).collect())
}

/// A layer of pictures. A tile goes by the enum values that it is tagged with.
pub(super) fn tiles(layer: &Layer, defs: &Definitions, kind: GridKind) -> Grid {
    let set = defs.tilesets.iter().find(|set| Some(set.uid) == layer.tileset_uid);
    let mut by_tile: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (tile, sprite) in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).zip(0..) {
        let [column, row] = tile.px.map(|px| i64::from((px / layer.grid_size).floor() as i32));
        by_tile.entry((tile.t, tile.f)).or_default().push(Cell {
            column,
            row,
            sprite: set.map(|_| sprite),
        });
    }
    let brushes = by_tile.into_iter().map(|((id, flips), cells)| {
        let tagged =
            set.iter().flat_map(|set| &set.enum_tags).filter(|tag| tag.tile_ids.contains(&id));
        let mut tags = numbered(tagged.map(|tag| tag.enum_value_id.clone()), layer, id);
        let data = set.iter().flat_map(|set| &set.custom_data).find(|it| it.tile_id == id);
        // Most of it is the game's own, so it counts for as little as a class's defaults.
        tags.defaults = data.map(|it| custom_data(&it.data)).unwrap_or_default();
        (Brush { tags, flip: flip(flips), ..Brush::default() }, cells)
    });
    grid(layer, kind, brushes.collect())
}

/// A tile's free text: a JSON object, lines of `key = value`, or else the one property `data`.
fn custom_data(text: &str) -> Properties {
    let whole = || Properties::from_iter([("data".to_owned(), text.into())]);
    serde_json::from_str(text).ok().or_else(|| toml::from_str(text).ok()).unwrap_or_else(whole)
}

pub(super) fn flip(bits: u8) -> Flip {
    Flip { diagonal: false, horizontal: bits & 1 != 0, vertical: bits & 2 != 0 }
}

fn grid(layer: &Layer, kind: GridKind, brushes: Vec<(Brush, Vec<Cell>)>) -> Grid {
    Grid { origin: [layer.offset_x, layer.offset_y], cell: [layer.grid_size; 2], kind, brushes }
}

fn numbered(names: impl Iterator<Item = String>, layer: &Layer, number: u32) -> Tags {
    let alias = Some(format!("{}:{number}", layer.identifier));
    Tags { alias, ..Tags::new(names, Properties::new()) }
}
