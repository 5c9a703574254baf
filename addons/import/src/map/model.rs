//! Layers, and the tiles and objects in them.

use std::ops::Range;

use super::area::{Area, Point, add};
use super::shape::{Frame, Shape};
use super::tags::Tags;
use crate::art::{Art, Flip};

/// The most cells in a map, over all its layers, empty ones included.
pub(crate) const MAX_CELLS: usize = 32_000_000;

pub(crate) struct Map {
    pub(crate) name: String,
    /// The width and height of a cell of the main grid.
    pub(crate) cell: Point,
    pub(crate) size: Point,
    pub(crate) tags: Tags,
    pub(crate) layers: Vec<Layer>,
    /// In the map's coordinates.
    pub(crate) art: Art,
}

pub(crate) struct Layer {
    /// Its own, then those of the groups around it.
    pub(crate) tags: Vec<Tags>,
    pub(crate) content: Content,
    /// Its place in [`Art::layers`].
    pub(crate) art: usize,
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.tags[0].name()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.objects().is_empty()
            && !matches!(&self.content, Content::Grid(it) if !it.brushes.is_empty())
    }

    pub(crate) fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }
}

pub(crate) enum Content {
    Grid(Grid),
    Objects(Vec<Object>),
    Image,
}

pub(crate) struct Grid {
    /// The top-left corner of column 0, row 0.
    pub(crate) origin: Point,
    pub(crate) cell: Point,
    pub(crate) kind: GridKind,
    /// Each kind of tile, and the cells that hold it.
    pub(crate) brushes: Vec<(Brush, Vec<Cell>)>,
}

impl Grid {
    pub(crate) fn area(&self, cell: Cell) -> Area {
        let way = [cell.column as f64 * self.cell[0], cell.row as f64 * self.cell[1]];
        Area { at: add(self.origin, way), size: self.cell }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) column: i64,
    pub(crate) row: i64,
    /// Its place among its layer's sprites.
    pub(crate) sprite: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridKind {
    Pictures,
    /// Pictures that the editor paints from another layer, so that their layer's name means nothing.
    Automatic,
    /// A few numbers, each with a meaning.
    Values,
}

/// A kind of tile. Its places are measured from its cell's top-left corner.
#[derive(Default)]
pub(crate) struct Brush {
    pub(crate) tags: Tags,
    pub(crate) flip: Flip,
    /// Where it is drawn; `None` for a thing that has no size of its own.
    pub(crate) picture: Option<Area>,
    pub(crate) collision: Vec<Outline>,
}

/// A shape that is drawn on a tile to say what collides.
#[derive(Clone)]
pub(crate) struct Outline {
    pub(crate) shape: Shape,
    pub(crate) tags: Tags,
}

pub(crate) struct Object {
    /// The editor's own, which stays the same when the map is edited.
    pub(crate) id: String,
    /// What references to it hold. Empty if there can be none.
    pub(crate) handle: String,
    /// The name that the author gave this one object.
    pub(crate) name: String,
    pub(crate) class: Option<String>,
    pub(crate) tags: Tags,
    pub(crate) shape: Shape,
    pub(crate) medium: Medium,
    /// Its box, flipped and turned.
    pub(crate) frame: Frame,
    pub(crate) collision: Vec<Outline>,
    /// The way that its own points describe.
    pub(crate) route: Option<Route>,
    /// Its places among its layer's sprites.
    pub(crate) sprites: Range<usize>,
}

/// How an object is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Outline,
    Picture,
    /// It stands for cells that cannot be tiles of the level.
    Cells,
}

impl Object {
    /// An outline with no name, which nothing points to.
    pub(crate) fn new(id: String, tags: Tags, shape: Shape) -> Self {
        Self {
            id,
            handle: String::new(),
            name: String::new(),
            class: tags.names.first().cloned(),
            tags,
            frame: Frame::new(shape.bounds(), Flip::default()),
            shape,
            medium: Medium::Outline,
            collision: Vec::new(),
            route: None,
            sprites: 0..0,
        }
    }

    /// Whether it has a class that says more than its name.
    pub(crate) fn has_telling_class(&self) -> bool {
        self.tags.names.iter().any(|name| *name != self.name)
    }

    /// Where the author finds it. Early maps have no ids.
    pub(crate) fn place(&self) -> String {
        let [x, y] = self.shape.bounds().at;
        if self.handle.is_empty() {
            format!("the object at ({x}, {y})")
        } else {
            format!("object {}", self.id)
        }
    }
}

/// A way that is drawn for an object to follow.
#[derive(Clone)]
pub(crate) struct Route {
    /// The property that gives it.
    pub(crate) property: String,
    /// Relative to its start, which is left out.
    pub(crate) points: Vec<Point>,
    pub(crate) is_closed: bool,
}
