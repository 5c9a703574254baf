//! What a tile number stands for.

use std::collections::BTreeMap;
use std::path::Path;

use super::{format, object};
use crate::error::Result;
use crate::files::Files;
use crate::map::{Brush, Flip, Tags};
use crate::shape::{Area, Point, Shape};

/// The bits of a tile number that are not flips.
const ID_BITS: u32 = (1 << 28) - 1;

pub(super) struct Tileset {
    first_gid: u32,
    name: String,
    size: Point,
    offset: Point,
    /// Whether its tiles are drawn at the size of the map's cells.
    fits_cells: bool,
    /// The share of a tile object's width and height that lies before its position.
    anchor: Point,
    tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
struct Tile {
    tags: Tags,
    size: Option<Point>,
    collision: Vec<Shape>,
}

impl Tileset {
    /// A tileset that the file `owner` holds or refers to.
    pub(super) fn new(
        written: format::Tileset,
        owner: &Path,
        files: &mut Files<'_>,
    ) -> Result<Self> {
        let first_gid = written.firstgid;
        let set = match &written.source {
            Some(source) => format::read(&files.beside(owner, source), files).map_err(|it| {
                it.within("a tileset is needed, because it says what its tiles are")
            })?,
            None => written,
        };
        let size = [set.tilewidth, set.tileheight];
        let tiles = set.tiles.into_iter().map(|tile| Ok((tile.id, Tile::new(tile, size)?)));
        Ok(Self {
            first_gid,
            size,
            offset: [set.tileoffset.x, set.tileoffset.y],
            fits_cells: set.tilerendersize == "grid",
            anchor: anchor(&set.objectalignment),
            tiles: tiles.collect::<Result<_>>()?,
            name: set.name,
        })
    }
}

impl Tile {
    fn new(tile: format::Tile, usual_size: Point) -> Result<Self> {
        let size = tile.imagewidth.zip(tile.imageheight).map(Point::from);
        let [width, height] = size.unwrap_or(usual_size);
        let collision = tile.objectgroup.objects.iter().map(|drawn| {
            Ok(object::shape(drawn, None, [0.0; 2])?.mapped(|[x, y]| [x / width, y / height]))
        });
        let collision = collision.collect::<Result<_>>()?;
        Ok(Self { tags: Tags::new([tile.class, tile.kind], tile.properties.0), size, collision })
    }
}

fn anchor(alignment: &str) -> Point {
    if matches!(alignment, "" | "unspecified") {
        return [0.0, 1.0];
    }
    [("left", "right"), ("top", "bottom")].map(|(near, far)| {
        match (alignment.contains(near), alignment.contains(far)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        }
    })
}

/// A tile number, looked up.
#[derive(Clone, Copy)]
pub(super) struct TileRef<'a> {
    set: &'a Tileset,
    gid: u32,
}

impl<'a> TileRef<'a> {
    pub(super) fn find(sets: &'a [Tileset], gid: u32) -> Option<Self> {
        let before = sets.iter().filter(|set| set.first_gid <= gid & ID_BITS);
        before.max_by_key(|set| set.first_gid).map(|set| Self { set, gid })
    }

    fn id(self) -> u32 {
        (self.gid & ID_BITS) - self.set.first_gid
    }

    fn tile(self) -> Option<&'a Tile> {
        self.set.tiles.get(&self.id())
    }

    pub(super) fn tags(self) -> Tags {
        self.tile().map(|tile| tile.tags.clone()).unwrap_or_default()
    }

    /// Where a tile object lies, relative to its position.
    pub(super) fn area(self, size: [Option<f64>; 2]) -> Area {
        let natural = self.tile().and_then(|tile| tile.size).unwrap_or(self.set.size);
        let size = [0, 1].map(|axis| size[axis].filter(|&it| it > 0.0).unwrap_or(natural[axis]));
        Area {
            at: [0, 1].map(|axis| self.set.offset[axis] - self.set.anchor[axis] * size[axis]),
            size,
        }
    }

    pub(super) fn collision(self) -> Vec<Shape> {
        self.tile().map(|tile| tile.collision.clone()).unwrap_or_default()
    }

    /// The tile in a layer whose cells have this size.
    pub(super) fn brush(self, cell: Point) -> Brush {
        let tags = Tags { alias: Some(format!("{}:{}", self.set.name, self.id())), ..self.tags() };
        let size = self.area([None; 2]).size;
        let is_larger = !self.set.fits_cells && (size[0] > cell[0] || size[1] > cell[1]);
        let (collision, overhangs) = (self.collision(), is_larger || self.set.offset != [0.0; 2]);
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| self.gid >> bit & 1 == 1);
        Brush { tags, collision, overhangs, flip: Flip { diagonal, horizontal, vertical } }
    }
}

pub(super) fn is_empty(gid: u32) -> bool {
    gid & ID_BITS == 0
}
