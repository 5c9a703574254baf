//! A map as any editor saves it, before we decide what its parts mean.

use serde_json::Value;

use super::properties::Unread;
use super::shape::{Point, Shape};

/// The most cells in a map, over all its layers, empty ones included.
pub(super) const MAX_CELLS: usize = 32_000_000;

pub(super) struct Map {
    pub(super) name: String,
    /// The width and height of a cell of the main grid.
    pub(super) cell: Point,
    pub(super) height_px: f64,
    pub(super) properties: Properties,
    pub(super) layers: Vec<Layer>,
    /// The other levels of the same file.
    pub(super) siblings: Vec<String>,
}

pub(super) struct Layer {
    /// Its own, then those of the groups around it.
    pub(super) tags: Vec<Tags>,
    pub(super) content: Content,
}

impl Layer {
    pub(super) fn name(&self) -> &str {
        self.tags[0].name()
    }

    /// The properties of something in this layer: its `own`, over the layer's, over its groups'.
    pub(super) fn properties_of(&self, own: &Tags) -> Unread {
        Unread::new(self.tags.iter().rev().chain([own]).map(|tags| &tags.properties))
    }
}

pub(super) enum Content {
    Grid(Grid),
    Objects(Vec<Object>),
    Image,
}

pub(super) struct Grid {
    /// The top-left corner of column 0, row 0.
    pub(super) origin: Point,
    pub(super) cell: Point,
    pub(super) kind: GridKind,
    /// Each kind of tile, and the `(column, row)` of the cells that hold it.
    pub(super) brushes: Vec<(Brush, Vec<(i64, i64)>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GridKind {
    Pictures,
    /// Pictures that the editor paints from another layer, so that their layer's name means nothing.
    Automatic,
    /// A few numbers, each with a meaning.
    Values,
}

#[derive(Default)]
pub(super) struct Brush {
    pub(super) tags: Tags,
    /// What the editor says collides, in a cell of 1 by 1, before it is flipped.
    pub(super) collision: Vec<Shape>,
    pub(super) flip: Flip,
    /// Whether its picture is larger than its cell, or is drawn off it.
    pub(super) overhangs: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flip {
    /// Applies first.
    pub(super) diagonal: bool,
    pub(super) horizontal: bool,
    pub(super) vertical: bool,
}

pub(super) struct Object {
    /// The editor's own, which stays the same when the map is edited.
    pub(super) id: String,
    /// The name that the author gave this one object.
    pub(super) name: String,
    pub(super) tags: Tags,
    pub(super) shape: Shape,
    pub(super) medium: Medium,
    /// As a [`Brush`]'s, if it is a picture.
    pub(super) collision: Vec<Shape>,
    /// Whether another object follows it.
    pub(super) is_route: bool,
    pub(super) route: Option<Route>,
}

/// How an object is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Outline,
    Picture,
    /// It stands for cells that cannot be tiles of the level.
    Cells,
}

impl Object {
    pub(super) fn of_cells(id: String, tags: &Tags, shape: Shape) -> Self {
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

    pub(super) fn is_picture(&self) -> bool {
        self.medium == Medium::Picture
    }

    pub(super) fn is_cells(&self) -> bool {
        self.medium == Medium::Cells
    }

    pub(super) fn has_class(&self) -> bool {
        self.tags.names.iter().any(|name| *name != self.name)
    }
}

/// A way that is drawn for an object to follow.
#[derive(Clone)]
pub(super) struct Route {
    /// The property that gives it.
    pub(super) property: String,
    /// Relative to its start, which is left out.
    pub(super) points: Vec<Point>,
    pub(super) is_closed: bool,
}

/// What an author can attach to a layer, tile or object to say what it is.
#[derive(Clone, Default)]
pub(super) struct Tags {
    /// Classes and names, the most telling first.
    pub(super) names: Vec<String>,
    /// A name that only a rule gives a meaning: `TILESET:ID`, `LAYER:VALUE`, or that of an object
    /// that has a class.
    pub(super) alias: Option<String>,
    pub(super) properties: Properties,
}

impl Tags {
    pub(super) fn new(names: impl IntoIterator<Item = String>, properties: Properties) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty()).collect();
        Self { names, alias: None, properties }
    }

    pub(super) fn name(&self) -> &str {
        self.names.first().or(self.alias.as_ref()).map_or("", String::as_str)
    }
}

pub(super) type Properties = serde_json::Map<String, Value>;

/// Whether two names differ only in letter case and punctuation, as `one_way` and `OneWay` do.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// A property's value as a rule or a message spells it.
pub(super) fn spelt(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
