//! Tiled's layers and groups.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

use super::context::Context;
use super::gid::{self, TileRef};
use super::object::Template;
use super::tileset::Tileset;
use super::{data, format};
use crate::art::{self, Flip, Sprite};
use crate::error::{Result, ensure, fault};
use crate::map::{
    Brush, Cell, Content, Grid, GridKind, Layer, MAX_CELLS, Object, Point, Tags, add,
};

pub(super) struct Reader<'a, 'f> {
    pub(super) context: Context<'a, 'f>,
    pub(super) path: &'a Path,
    pub(super) cell: Point,
    /// Whether tiles are painted from the right, and from the bottom.
    pub(super) backwards: [bool; 2],
    pub(super) tilesets: Vec<Tileset>,
    pub(super) templates: BTreeMap<Option<String>, Template>,
    pub(super) cells_read: usize,
    pub(super) layers: Vec<Layer>,
}

impl Reader<'_, '_> {
    /// Reads the `layers` of a group that has these tags, offset and look.
    pub(super) fn group(
        &mut self,
        layers: &[format::Layer],
        around: &[Tags],
        offset: Point,
        look: &art::Layer,
    ) -> Result<()> {
        for layer in layers {
            let mut own = self.context.classes.tags(&layer.class, &layer.properties);
            own.names.splice(..0, Some(layer.name.clone()).filter(|name| !name.is_empty()));
            let tags = [&[own], around].concat();
            let unit = if layer.kind == "imagelayer" { [1.0; 2] } else { self.cell };
            let offset =
                add(offset, [layer.offsetx + layer.x * unit[0], layer.offsety + layer.y * unit[1]]);
            let mut look = look_within(look, layer);
            let sprites = &mut look.sprites;
            let content = match layer.kind.as_str() {
                "group" => {
                    self.group(&layer.layers, &tags, offset, &look)?;
                    continue;
                }
                "tilelayer" => self.grid(layer, offset, sprites).map(Content::Grid),
                "objectgroup" => self.objects(layer, offset, sprites).map(Content::Objects),
                "imagelayer" => {
                    sprites.extend(self.image(&layer.image, offset));
                    Ok(Content::Image)
                }
                other => Err(fault!("its type `{other}` is unknown")),
            };
            let content = content.map_err(|it| it.within(format!("in layer {:?}", layer.name)))?;
            self.layers.push(Layer { tags, content, art: self.layers.len() });
            self.context.gallery.art.layers.push(look);
        }
        Ok(())
    }

    fn image(&mut self, image: &format::Image, at: Point) -> Option<Sprite> {
        let file = self.context.image(self.path, image)?;
        let size = [image.imagewidth, image.imageheight].map(Option::unwrap_or_default);
        let tile = self.context.gallery.tile(art::Tile::default(), Some(file));
        Some(Sprite::new(tile, at, size, Flip::default()))
    }

    fn grid(
        &mut self,
        layer: &format::Layer,
        origin: Point,
        sprites: &mut Vec<Sprite>,
    ) -> Result<Grid> {
        let mut grid =
            Grid { origin, cell: self.cell, kind: GridKind::Pictures, brushes: Vec::new() };
        let mut by_gid = BTreeMap::new();
        for (column, row, gid) in self.cells(layer)? {
            let (_, stamp, cells) = by_gid.entry(gid).or_insert_with(|| self.brush(gid));
            let cell = Cell { column, row, sprite: stamp.map(|_| sprites.len() as u32) };
            sprites.extend(stamp.map(|stamp| stamp.shifted(grid.area(cell).at)));
            cells.push(cell);
        }
        grid.brushes.extend(by_gid.into_values().map(|(brush, _, cells)| (brush, cells)));
        Ok(grid)
    }

    /// A kind of tile, its picture in a cell at (0, 0), and room for its cells.
    fn brush(&mut self, gid: u32) -> (Brush, Option<Sprite>, Vec<Cell>) {
        let tile = TileRef::find(&self.tilesets, gid);
        let brush = tile.map(|tile| tile.brush(self.cell)).unwrap_or_default();
        let stamp = tile.zip(brush.picture).map(|(tile, area)| {
            Sprite::new(tile.picture(&mut self.context.gallery), area.at, area.size, brush.flip)
        });
        (brush, stamp, Vec::new())
    }

    /// The column, row and number of each tile, in the order in which Tiled paints them.
    fn cells(&mut self, layer: &format::Layer) -> Result<Vec<(i64, i64, u32)>> {
        let whole = layer.data.iter().map(|data| ([0.0; 2], [layer.width, layer.height], data));
        let chunks = layer.chunks.iter().map(|it| ([it.x, it.y], [it.width, it.height], &it.data));
        let mut cells = Vec::new();
        for (corner, [width, height], data) in whole.chain(chunks) {
            let count = (width as usize).saturating_mul(height as usize);
            self.cells_read = self.cells_read.saturating_add(count);
            ensure!(self.cells_read <= MAX_CELLS, "a map has at most {MAX_CELLS} cells");
            let ([left, top], width) = (corner.map(|it| i64::from(it as i32)), i64::from(width));
            let gids = (0..).zip(data::decode(layer, data, count)?);
            let filled = gids.filter(|&(_, gid)| !gid::is_empty(gid));
            cells.extend(
                filled.map(|(index, gid)| (left + index % width, top + index / width, gid)),
            );
        }
        let [across, down] = self.backwards.map(|is_backwards| if is_backwards { -1 } else { 1 });
        cells.sort_by_key(|&(column, row, _)| (row * down, column * across));
        Ok(cells)
    }

    fn objects(
        &mut self,
        layer: &format::Layer,
        offset: Point,
        sprites: &mut Vec<Sprite>,
    ) -> Result<Vec<Object>> {
        let (mut objects, mut pictures) = (Vec::new(), Vec::new());
        for written in &layer.objects {
            let template = match self.templates.entry(written.template.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let relative = new.key().as_deref().unwrap_or_default();
                    let path = self.context.files.beside(self.path, relative);
                    let read = Template::read(&path, &mut self.context);
                    new.insert(read.map_err(|it| it.within(format!("in object {}", written.id)))?)
                }
            };
            let (object, sprite, slip) =
                template.fill(written, &self.tilesets, offset, &mut self.context);
            if let Some(slip) = slip {
                let (layer, place) = (&layer.name, object.place());
                self.context.report.warn(format!("layer {layer:?}, {place}: {slip}"));
            }
            pictures.extend(sprite.map(|sprite| (written.y, objects.len(), sprite)));
            objects.push(object);
        }
        if layer.draworder != "index" {
            pictures.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for (_, owner, sprite) in pictures {
            objects[owner].sprites = sprites.len()..sprites.len() + 1;
            sprites.push(sprite);
        }
        Ok(objects)
    }
}

/// How a layer looks inside a `group`.
fn look_within(group: &art::Layer, layer: &format::Layer) -> art::Layer {
    let tint = art::colour(&layer.tintcolor).unwrap_or([u8::MAX; 4]);
    let parallax = [layer.parallaxx, layer.parallaxy];
    art::Layer {
        visible: group.visible && layer.visible != Some(false),
        opacity: group.opacity * layer.opacity.unwrap_or(1.0),
        tint: [0, 1, 2, 3].map(|it| (u16::from(group.tint[it]) * u16::from(tint[it]) / 255) as u8),
        parallax: [0, 1].map(|axis| group.parallax[axis] * parallax[axis].unwrap_or(1.0)),
        repeats: [layer.repeatx, layer.repeaty],
        ..art::Layer::new(&layer.name)
    }
}
