//! A map as any editor saves it, before we decide what its parts mean.

use serde_json::Value;

use crate::properties::Unread;
use crate::shape::{Point, Shape};

/// The most cells in a map, over all its layers, empty ones included.
pub(crate) const MAX_CELLS: usize = 32_000_000;

pub(crate) struct Map {
    pub(crate) name: String,
    /// The width and height of a cell of the main grid.
    pub(crate) cell: Point,
    pub(crate) height_px: f64,
    pub(crate) properties: Properties,
    pub(crate) layers: Vec<Layer>,
    /// The other levels of the same file.
    pub(crate) siblings: Vec<String>,
}

pub(crate) struct Layer {
    /// Its own, then those of the groups around it.
    pub(crate) tags: Vec<Tags>,
    pub(crate) content: Content,
}

impl Layer {
    pub(crate) fn name(&self) -> &str {
        self.tags[0].name()
    }

    /// The properties of something in this layer: its `own`, over the layer's, over its groups'.
    pub(crate) fn properties_of(&self, own: &Tags) -> Unread {
        Unread::new(self.tags.iter().rev().chain([own]).map(|tags| &tags.properties))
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
    /// Each kind of tile, and the `(column, row)` of the cells that hold it.
    pub(crate) brushes: Vec<(Brush, Vec<(i64, i64)>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridKind {
    Pictures,
    /// Pictures that the editor paints from another layer, so that their layer's name means nothing.
    Automatic,
    /// A few numbers, each with a meaning.
    Values,
}

#[derive(Default)]
pub(crate) struct Brush {
    pub(crate) tags: Tags,
    /// What the editor says collides, in a cell of 1 by 1, before it is flipped.
    pub(crate) collision: Vec<Shape>,
    pub(crate) flip: Flip,
    /// Whether its picture is larger than its cell, or is drawn off it.
    pub(crate) overhangs: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Flip {
    /// Applies first.
    pub(crate) diagonal: bool,
    pub(crate) horizontal: bool,
    pub(crate) vertical: bool,
}

pub(crate) struct Object {
    /// The editor's own, which stays the same when the map is edited.
    pub(crate) id: String,
    /// The name that the author gave this one object.
    pub(crate) name: String,
    pub(crate) tags: Tags,
    pub(crate) shape: Shape,
    pub(crate) medium: Medium,
    /// As a [`Brush`]'s, if it is a picture.
    pub(crate) collision: Vec<Shape>,
    /// Whether another object follows it.
    pub(crate) is_route: bool,
    pub(crate) route: Option<Route>,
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
    pub(crate) fn of_cells(id: String, tags: &Tags, shape: Shape) -> Self {
        let (name, tags) = (String::new(), tags.clone());
        Self {
            id,
            name,
            tags,
            shape,
            medium: Medium::Cells,
            collision: Vec::new(),
            is_route: false,
            route: None,
        }
    }

    pub(crate) fn is_picture(&self) -> bool {
        self.medium == Medium::Picture
    }

    pub(crate) fn is_cells(&self) -> bool {
        self.medium == Medium::Cells
    }

    pub(crate) fn has_class(&self) -> bool {
        self.tags.names.iter().any(|name| *name != self.name)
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

/// What an author can attach to a layer, tile or object to say what it is.
#[derive(Clone, Default)]
pub(crate) struct Tags {
    /// Classes and names, the most telling first.
    pub(crate) names: Vec<String>,
    /// A name that only a rule gives a meaning: `TILESET:ID`, `LAYER:VALUE`, or that of an object
    /// that has a class.
    pub(crate) alias: Option<String>,
    pub(crate) properties: Properties,
}

impl Tags {
    pub(crate) fn new(names: impl IntoIterator<Item = String>, properties: Properties) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).collect();
        Self { names, alias: None, properties }
    }

    pub(crate) fn name(&self) -> &str {
        self.names.first().or(self.alias.as_ref()).map_or("", String::as_str)
    }
}

pub(crate) type Properties = serde_json::Map<String, Value>;

/// Whether two names differ only in letter case and punctuation, as `one_way` and `OneWay` do.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// A property's value as a rule or a message spells it.
pub(crate) fn spelt(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
