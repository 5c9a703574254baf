//! Tiled's JSON, as far as we read it. Its XML is brought into the same shape.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::properties::PropertyList;
use crate::error::{ImportError, Result};
use crate::files::Files;
use crate::json::lenient;

/// Reads a map, tileset or template in either format.
pub(super) fn read<T: DeserializeOwned>(path: &Path, files: &mut Files<'_>) -> Result<T> {
    parse(&files.text(path)?).map_err(|error| error.within(path.display()))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    // Templates and tilesets may be in the other format than their map, under any extension.
    let parsed = if text.trim_start().starts_with('<') {
        super::xml::to_json(text)
            .and_then(|json| serde_json::from_value(json).map_err(|error| error.to_string()))
    } else {
        serde_json::from_str(text).map_err(|error| error.to_string())
    };
    parsed.map_err(ImportError::new)
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) class: String,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) renderorder: String,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) backgroundcolor: String,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) parallaxoriginx: f32,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) parallaxoriginy: f32,
    #[serde(default, deserialize_with = "lenient")]
    pub(super) width: f64,
    #[serde(default)]
    pub(super) height: f64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    #[serde(default)]
    pub(super) layers: Vec<Layer>,
    #[serde(default)]
    pub(super) properties: PropertyList,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) name: String,
    pub(super) class: String,
    /// In tiles, but for an image. No Tiled since 0.15 sets it.
    #[serde(deserialize_with = "lenient")]
    pub(super) x: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) y: f64,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) properties: PropertyList,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) encoding: String,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
    #[serde(deserialize_with = "lenient")]
    pub(super) visible: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    pub(super) opacity: Option<f32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) tintcolor: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) parallaxx: Option<f32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) parallaxy: Option<f32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) repeatx: bool,
    #[serde(deserialize_with = "lenient")]
    pub(super) repeaty: bool,
    #[serde(deserialize_with = "lenient")]
    pub(super) draworder: String,
    #[serde(flatten)]
    pub(super) image: Image,
}

/// The image of a layer, a tileset or a tile.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Image {
    #[serde(deserialize_with = "lenient")]
    pub(super) image: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) imagewidth: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub(super) imageheight: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub(super) transparentcolor: String,
}

/// A part of an infinite layer.
#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a layer's data must be a list of tile numbers, or encoded text")]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Encoded(String),
}

/// What is `None` comes from the object's template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub(super) id: u32,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) template: Option<String>,
    pub(super) name: Option<String>,
    /// Tiled 1.9 alone calls it `class`.
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) class: Option<String>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) visible: Option<bool>,
    #[serde(deserialize_with = "lenient")]
    pub(super) opacity: Option<f32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) point: Option<bool>,
    pub(super) ellipse: Option<bool>,
    pub(super) capsule: Option<bool>,
    pub(super) text: Option<Value>,
    pub(super) polygon: Option<Vec<Corner>>,
    pub(super) polyline: Option<Vec<Corner>>,
    pub(super) properties: PropertyList,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) tileoffset: Corner,
    #[serde(deserialize_with = "lenient")]
    pub(super) class: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) fillmode: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) columns: u32,
    #[serde(deserialize_with = "lenient")]
    pub(super) margin: u32,
    #[serde(deserialize_with = "lenient")]
    pub(super) spacing: u32,
    #[serde(deserialize_with = "lenient")]
    pub(super) properties: PropertyList,
    #[serde(flatten)]
    pub(super) image: Image,
    pub(super) tiles: Tiles,
    /// Before Tiled 1.2, by tile.
    #[serde(deserialize_with = "lenient")]
    pub(super) tileproperties: BTreeMap<String, PropertyList>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a tileset's `tiles` must be a list of tiles")]
pub(super) enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    #[serde(flatten)]
    pub(super) image: Image,
    /// Its part of that image.
    #[serde(deserialize_with = "lenient")]
    pub(super) x: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) y: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) width: Option<f64>,
    #[serde(deserialize_with = "lenient")]
    pub(super) height: Option<f64>,
    pub(super) objectgroup: Layer,
    pub(super) properties: PropertyList,
}
