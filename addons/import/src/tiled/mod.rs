//! Tiled maps, as XML or JSON.

mod data;
mod format;
mod object;
mod tileset;
mod xml;

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

use crate::error::{Result, ensure, fault};
use crate::files::Files;
use crate::map::{Content, Grid, GridKind, Layer, MAX_CELLS, Map, Object, Route, Tags};
use crate::shape::{Point, Shape, add, subtract};
use object::Template;
use tileset::{TileRef, Tileset};

/// The property by which an object points to the way that it follows.
const ROUTE: &str = "route";

pub(crate) fn read(path: &Path, text: &str, files: &mut Files<'_>) -> Result<Map> {
    let map: format::Map = format::parse(path, text)?;
    if let Some(orientation) = map.orientation.filter(|it| it != "orthogonal") {
        return Err(fault!("the map is {orientation}, and only orthogonal maps are levels"));
    }
    let tilesets = map.tilesets.into_iter().map(|set| Tileset::new(set, path, files));
    let mut reader = Reader {
        path,
        cell: [map.tilewidth, map.tileheight],
        tilesets: tilesets.collect::<Result<_>>()?,
        templates: BTreeMap::from([(None, Template::default())]),
        files,
        cells_read: 0,
        layers: Vec::new(),
    };
    reader.group(map.layers, &[], [0.0; 2])?;
    ensure!(!reader.layers.is_empty(), "it has no layers: it may be a tileset, not a map");
    follow_routes(&mut reader.layers)?;
    Ok(Map {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        cell: reader.cell,
        height_px: map.height * map.tileheight,
        properties: map.properties.0,
        layers: reader.layers,
        siblings: Vec::new(),
    })
}

struct Reader<'a, 'f> {
    path: &'a Path,
    cell: Point,
    tilesets: Vec<Tileset>,
    templates: BTreeMap<Option<String>, Template>,
    files: &'a mut Files<'f>,
    cells_read: usize,
    layers: Vec<Layer>,
}

impl Reader<'_, '_> {
    fn group(&mut self, layers: Vec<format::Layer>, around: &[Tags], offset: Point) -> Result<()> {
        for layer in layers {
            let own =
                Tags::new([layer.name.clone(), layer.class.clone()], layer.properties.0.clone());
            let tags = [&[own], around].concat();
            let offset = add(offset, [layer.offsetx, layer.offsety]);
            let content = match layer.kind.as_str() {
                "group" => {
                    self.group(layer.layers, &tags, offset)?;
                    continue;
                }
                "tilelayer" => self.grid(&layer, offset).map(Content::Grid),
                "objectgroup" => self.objects(layer.objects, offset).map(Content::Objects),
                "imagelayer" => Ok(Content::Image),
                other => Err(fault!("its type `{other}` is unknown")),
            };
            let content = content.map_err(|it| it.within(format!("in layer {:?}", layer.name)))?;
            self.layers.push(Layer { tags, content });
        }
        Ok(())
    }

    fn grid(&mut self, layer: &format::Layer, origin: Point) -> Result<Grid> {
        let whole = layer.data.iter().map(|data| ([0.0; 2], [layer.width, layer.height], data));
        let chunks = layer.chunks.iter().map(|it| ([it.x, it.y], [it.width, it.height], &it.data));
        let mut by_gid: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (corner, [width, height], data) in whole.chain(chunks) {
            let count = (width as usize).saturating_mul(height as usize);
            self.cells_read = self.cells_read.saturating_add(count);
            ensure!(self.cells_read <= MAX_CELLS, "a map has at most {MAX_CELLS} cells");
            let ([left, top], width) = (corner.map(|it| i64::from(it as i32)), i64::from(width));
            let gids = (0..).zip(data::decode(layer, data, count)?);
            for (index, gid) in gids.filter(|&(_, gid)| !tileset::is_empty(gid)) {
                by_gid.entry(gid).or_default().push((left + index % width, top + index / width));
            }
        }
        let brushes = by_gid.into_iter().map(|(gid, cells)| {
            let tile = TileRef::find(&self.tilesets, gid);
            (tile.map(|tile| tile.brush(self.cell)).unwrap_or_default(), cells)
        });
        Ok(Grid { origin, cell: self.cell, kind: GridKind::Pictures, brushes: brushes.collect() })
    }

    fn objects(&mut self, objects: Vec<format::Object>, offset: Point) -> Result<Vec<Object>> {
        let read = |object: format::Object| {
            let id = object.id;
            self.object(object, offset).map_err(|it| it.within(format!("in object {id}")))
        };
        objects.into_iter().map(read).collect()
    }

    fn object(&mut self, object: format::Object, offset: Point) -> Result<Object> {
        let template = match self.templates.entry(object.template.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let path = self.files.beside(self.path, new.key().as_deref().unwrap_or_default());
                new.insert(Template::read(&path, self.files)?)
            }
        };
        template.fill(object, &self.tilesets, offset)
    }
}

/// Gives each object the route that it points to, and marks those routes.
fn follow_routes(layers: &mut [Layer]) -> Result<()> {
    let mut lists: Vec<_> = (layers.iter_mut())
        .filter_map(|layer| match &mut layer.content {
            Content::Objects(objects) => Some(objects),
            _ => None,
        })
        .collect();
    let all = lists.iter().flat_map(|objects| objects.iter());
    let mut targets: BTreeMap<_, _> =
        all.map(|it| (it.id.clone(), (it.shape.clone(), false))).collect();
    for object in lists.iter_mut().flat_map(|objects| objects.iter_mut()) {
        let Some(id) = object.tags.properties.get(ROUTE).and_then(|id| id.as_u64()) else {
            continue;
        };
        if id == 0 {
            object.tags.properties.remove(ROUTE);
            continue;
        }
        let missing = || fault!("the route of object {} is object {id}, which is gone", object.id);
        let (target, is_followed) = targets.get_mut(&id.to_string()).ok_or_else(missing)?;
        object.route = Some(route(object.shape.bounds().at, target));
        *is_followed = true;
    }
    for object in lists.into_iter().flatten() {
        object.is_route = targets[&object.id].1;
    }
    Ok(())
}

/// A line or polygon gives the way its shape, wherever it lies. Anything else marks point B.
fn route(from: Point, target: &Shape) -> Route {
    let points = match target {
        Shape::Box(area) => vec![subtract(area.at, from)],
        Shape::Line(points) | Shape::Polygon(points) => {
            points[1..].iter().map(|&point| subtract(point, points[0])).collect()
        }
    };
    Route { property: ROUTE.to_owned(), points, is_closed: matches!(target, Shape::Polygon(_)) }
}
