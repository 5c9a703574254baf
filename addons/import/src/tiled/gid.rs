//! What a tile number stands for.

use super::tileset::{Tile, Tileset};
use crate::art::{self, Flip, Gallery};
use crate::map::{Area, Brush, Frame, Outline, Point, Tags};

/// The bits of a tile number that are not flips.
const ID_BITS: u32 = (1 << 28) - 1;

pub(super) fn is_empty(gid: u32) -> bool {
    gid & ID_BITS == 0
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

    pub(super) fn flip(self) -> Flip {
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| self.gid >> bit & 1 == 1);
        Flip { diagonal, horizontal, vertical }
    }

    /// The size of its picture; zero if its tileset does not say.
    fn size(self) -> Point {
        self.tile().and_then(|tile| tile.size).unwrap_or(self.set.size)
    }

    /// Where a tile object lies, relative to its position.
    pub(super) fn area(self, size: [Option<f64>; 2]) -> Area {
        let size =
            [0, 1].map(|axis| size[axis].filter(|&it| it > 0.0).unwrap_or(self.size()[axis]));
        let offset = self.offset(size);
        Area { at: [0, 1].map(|axis| offset[axis] - self.set.anchor[axis] * size[axis]), size }
    }

    /// The tileset's offset, which grows with a picture that is drawn at this `size`.
    fn offset(self, size: Point) -> Point {
        let scale = [0, 1].map(|axis| size[axis] / self.size()[axis]);
        [0, 1].map(|axis| {
            self.set.offset[axis] * if scale[axis].is_finite() { scale[axis] } else { 1.0 }
        })
    }

    /// The part of `area` that the picture takes.
    pub(super) fn fitted(self, area: Area) -> Area {
        let natural = self.size();
        if !self.set.keeps_aspect || natural.contains(&0.0) {
            return area;
        }
        let scale = (area.size[0] / natural[0]).min(area.size[1] / natural[1]);
        let size = natural.map(|side| side * scale);
        Area { at: [0, 1].map(|axis| area.centre()[axis] - size[axis] / 2.0), size }
    }

    /// Its collision shapes, on a picture that lies in `frame`.
    pub(super) fn collision(self, frame: Frame) -> Vec<Outline> {
        let size = self.size();
        let place = |[x, y]: Point| frame.place([x / size[0], y / size[1]]);
        let outlines =
            self.tile().filter(|_| !size.contains(&0.0)).into_iter().flat_map(|it| &it.collision);
        outlines
            .map(|it| Outline { shape: it.shape.mapped(place), tags: it.tags.clone() })
            .collect()
    }

    /// The tile in a layer whose cells have this size. It stands on its cell's bottom-left corner.
    pub(super) fn brush(self, cell: Point) -> Brush {
        let tags = Tags { alias: Some(format!("{}:{}", self.set.name, self.id())), ..self.tags() };
        let (flip, is_unsized) = (self.flip(), self.size().contains(&0.0));
        let mut size = if self.set.fits_cells || is_unsized { cell } else { self.size() };
        let [right, down] = self.offset(size);
        if flip.diagonal {
            size.reverse();
        }
        let picture = self.fitted(Area { at: [right, down + cell[1] - size[1]], size });
        let collision = self.collision(Frame::new(picture, flip));
        Brush { tags, flip, picture: Some(picture), collision }
    }

    /// Its place in the art's tiles.
    pub(super) fn picture(self, gallery: &mut Gallery) -> usize {
        let (id, size) = (self.id(), self.size());
        let own = self.tile().and_then(|it| Some((it.image.as_ref()?, it.size.map(|_| it.corner))));
        let shared = self.set.sheet.as_ref().map(|it| (&it.image, Some(it.corner(id, size))));
        let (image, corner) = own.or(shared).unzip();
        let source = corner.flatten().map(|[x, y]| [x, y, size[0], size[1]].map(|px| px as u32));
        let tile = art::Tile { tileset: self.set.name.clone(), id, image: None, source };
        gallery.tile(tile, image.cloned())
    }
}
