//! LDtk projects.

mod format;

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Result, ensure, fault};
use crate::files::Files;
use crate::map::{
    self, Brush, Content, Flip, Grid, GridKind, Map, Medium, Object, Properties, Route, Tags,
};
use crate::shape::{Area, Point, Shape, add};
use crate::text::listed;
use format::{Definitions, Entity, Field, Layer, Level, Project};

/// Reads the level called `wanted`, or else the first.
pub(crate) fn read(
    path: &Path,
    text: &str,
    wanted: Option<&str>,
    files: &mut Files<'_>,
) -> Result<Map> {
    let Project { defs, levels, worlds, default_grid_size } = parse(path, text)?;
    let mut levels: Vec<_> =
        levels.into_iter().chain(worlds.into_iter().flat_map(|it| it.levels)).collect();
    let mut level = levels.remove(choose(&levels, wanted)?);
    if let Some(external) = &level.external_rel_path {
        let path = files.beside(path, external);
        level = parse(&path, &files.text(&path)?)?;
    }
    let layers = level.layer_instances.unwrap_or_default();
    let main_grid = layers.iter().find(|layer| layer.kind == "IntGrid").or(layers.first());
    Ok(Map {
        name: level.identifier,
        cell: [main_grid.map_or(default_grid_size, |layer| layer.grid_size); 2],
        height_px: level.px_hei,
        properties: level.field_instances.into_iter().map(|it| (it.identifier, it.value)).collect(),
        layers: layers.into_iter().map(|it| layer(it, &defs)).collect::<Result<_>>()?,
        siblings: levels.into_iter().map(|level| level.identifier).collect(),
    })
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|cause| fault!("{}: {cause}", path.display()))
}

fn choose(levels: &[Level], wanted: Option<&str>) -> Result<usize> {
    ensure!(!levels.is_empty(), "the project has no levels");
    let Some(wanted) = wanted else { return Ok(0) };
    let names = || levels.iter().map(|level| level.identifier.as_str());
    let exact = names().position(|name| name == wanted);
    exact.or_else(|| names().position(|name| map::is_same_name(name, wanted))).ok_or_else(|| {
        let help = format!("its levels are {}", listed(names()));
        fault!("the project has no level {wanted:?}").suggesting(help)
    })
}

fn layer(layer: Layer, defs: &Definitions) -> Result<map::Layer> {
    let (origin, cell) = ([layer.offset_x, layer.offset_y], [layer.grid_size; 2]);
    ensure!(layer.grid_size >= 1.0, "layer {:?} has no grid size", layer.identifier);
    let grid = |brushes, kind| Content::Grid(Grid { origin, cell, kind, brushes });
    let content = match layer.kind.as_str() {
        "IntGrid" => grid(values(&layer, defs)?, GridKind::Values),
        "Entities" => {
            Content::Objects(layer.entity_instances.iter().map(|it| entity(it, &layer)).collect())
        }
        "AutoLayer" => grid(tiles(&layer, defs), GridKind::Automatic),
        _ => grid(tiles(&layer, defs), GridKind::Pictures),
    };
    Ok(map::Layer { tags: vec![Tags::new([layer.identifier], Properties::new())], content })
}

type Brushes = Vec<(Brush, Vec<(i64, i64)>)>;

/// The cells of an IntGrid layer. A value goes by its name, then by its group's.
fn values(layer: &Layer, defs: &Definitions) -> Result<Brushes> {
    let (width, found) = (i64::from(layer.columns), layer.int_grid_csv.len() as u64);
    let needed = u64::from(layer.columns) * u64::from(layer.rows);
    ensure!(
        found == needed,
        "layer {:?} has {found} cells, but its size needs {needed}",
        layer.identifier
    );
    let mut by_value: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    for (index, &value) in (0..).zip(&layer.int_grid_csv).filter(|&(_, &value)| value != 0) {
        by_value.entry(value).or_default().push((index % width, index / width));
    }
    let def = defs.layers.iter().find(|def| def.uid == layer.layer_def_uid);
    let names = |value| {
        let named = def?.int_grid_values.iter().find(|named| named.value == value)?;
        let group = def?.int_grid_values_groups.iter().find(|group| group.uid == named.group_uid);
        Some([named.identifier.clone(), group.and_then(|group| group.identifier.clone())])
    };
    let brushes = by_value.into_iter().map(|(value, cells)| {
        let tags = numbered(names(value).into_iter().flatten().flatten(), layer, value);
        (Brush { tags, ..Brush::default() }, cells)
    });
    Ok(brushes.collect())
}

/// The cells of a layer of pictures. A tile goes by the enum values that it is tagged with.
fn tiles(layer: &Layer, defs: &Definitions) -> Brushes {
    let mut by_tile: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        let cell = tile.px.map(|px| i64::from((px / layer.grid_size).floor() as i32));
        by_tile.entry((tile.t, tile.f)).or_default().push(cell.into());
    }
    let set = defs.tilesets.iter().find(|set| Some(set.uid) == layer.tileset_uid);
    let brushes = by_tile.into_iter().map(|((id, flips), cells)| {
        let tagged =
            set.iter().flat_map(|set| &set.enum_tags).filter(|tag| tag.tile_ids.contains(&id));
        let tags = numbered(tagged.map(|tag| tag.enum_value_id.clone()), layer, id);
        let flip = Flip { diagonal: false, horizontal: flips & 1 != 0, vertical: flips & 2 != 0 };
        (Brush { tags, flip, ..Brush::default() }, cells)
    });
    brushes.collect()
}

fn numbered(names: impl Iterator<Item = String>, layer: &Layer, number: u32) -> Tags {
    let alias = Some(format!("{}:{number}", layer.identifier));
    Tags { alias, ..Tags::new(names, Properties::new()) }
}

fn entity(entity: &Entity, layer: &Layer) -> Object {
    let size = [entity.width, entity.height];
    let origin = [layer.offset_x, layer.offset_y];
    let at = add(add(origin, entity.px), [0, 1].map(|axis| -entity.pivot[axis] * size[axis]));
    let in_pixels = |cell: Point| add(origin, cell.map(|part| (part + 0.5) * layer.grid_size));
    let mut properties = Properties::new();
    let mut route = None;
    for field in entity.field_instances.iter().filter(|field| !field.value.is_null()) {
        let cells = cells(field);
        let value = match (&*cells, field.value.is_array()) {
            ([], _) => field.value.clone(),
            ([cell], false) => json!(in_pixels(*cell)),
            _ => cells.iter().map(|&cell| json!(in_pixels(cell))).collect(),
        };
        properties.insert(field.identifier.clone(), value);
        let way =
            |cell: &Point| [0, 1].map(|axis| (cell[axis] - entity.grid[axis]) * layer.grid_size);
        if route.is_none() && !cells.is_empty() {
            let points = cells.iter().map(way).collect();
            route = Some(Route { property: field.identifier.clone(), points, is_closed: false });
        }
    }
    let name = properties.iter().find(|(key, _)| map::is_same_name(key, "id"));
    Object {
        id: entity.iid.chars().take(8).collect(),
        name: name.map(|(_, name)| map::spelt(name)).unwrap_or_default(),
        tags: Tags::new([&entity.identifier].into_iter().chain(&entity.tags).cloned(), properties),
        shape: Shape::Box(Area { at, size }),
        medium: Medium::Outline,
        collision: Vec::new(),
        is_route: false,
        route,
    }
}

/// The cells that a field of points names.
fn cells(field: &Field) -> Vec<Point> {
    let values = field.value.as_array().map_or(std::slice::from_ref(&field.value), |list| list);
    let cell = |value: &Value| Some([value["cx"].as_f64()?, value["cy"].as_f64()?]);
    values.iter().filter_map(cell).collect()
}
