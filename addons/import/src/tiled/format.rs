//! Tiled's JSON, as far as we read it. Its XML is brought into the same shape.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Result, fault};
use crate::files::Files;
use crate::map::Properties;

/// Reads a map, tileset or template in either format.
pub(super) fn read<T: DeserializeOwned>(path: &Path, files: &mut Files<'_>) -> Result<T> {
    parse(path, &files.text(path)?)
}

pub(super) fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    // Templates and tilesets may be in the other format than their map, under any extension.
    let parsed = if text.trim_start().starts_with('<') {
        super::xml::to_json(text)
            .and_then(|json| serde_json::from_value(json).map_err(|error| error.to_string()))
    } else {
        serde_json::from_str(text).map_err(|error| error.to_string())
    };
    parsed.map_err(|cause| fault!("{}: {cause}", path.display()))
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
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
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) class: String,
    pub(super) imagewidth: Option<f64>,
    pub(super) imageheight: Option<f64>,
    pub(super) objectgroup: Layer,
    pub(super) properties: PropertyList,
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "WrittenProperties")]
pub(super) struct PropertyList(pub(super) Properties);

#[derive(Deserialize)]
#[serde(untagged, expecting = "properties must be a list of names and values")]
enum WrittenProperties {
    List(Vec<Property>),
    /// Before Tiled 1.2.
    Table(Properties),
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

impl From<WrittenProperties> for PropertyList {
    fn from(written: WrittenProperties) -> Self {
        Self(match written {
            WrittenProperties::List(list) => {
                list.into_iter().map(|it| (it.name, it.value)).collect()
            }
            WrittenProperties::Table(table) => table,
        })
    }
}
