//! LDtk's JSON, as far as we read it.

use serde::Deserialize;
use serde_json::Value;

use crate::json::lenient;
use crate::map::Point;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    #[serde(default)]
    pub(super) defs: Definitions,
    #[serde(default = "usual_grid_size")]
    pub(super) default_grid_size: f64,
    pub(super) levels: Vec<Level>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

fn usual_grid_size() -> f64 {
    16.0
}

#[derive(Deserialize)]
pub(super) struct World {
    #[serde(default, deserialize_with = "lenient")]
    pub(super) identifier: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    pub(super) tilesets: Vec<Tileset>,
    #[serde(deserialize_with = "lenient")]
    pub(super) entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub(super) identifier: String,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) resizable_x: bool,
    pub(super) resizable_y: bool,
    pub(super) tile_render_mode: String,
    pub(super) field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct FieldDefinition {
    pub(super) identifier: String,
    pub(super) editor_display_mode: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    #[serde(deserialize_with = "lenient")]
    pub(super) parallax_factor_x: f32,
    #[serde(deserialize_with = "lenient")]
    pub(super) parallax_factor_y: f32,
    #[serde(deserialize_with = "lenient")]
    pub(super) tile_pivot_x: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) tile_pivot_y: f64,
    pub(super) int_grid_values: Vec<GridValue>,
    pub(super) int_grid_values_groups: Vec<GridGroup>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GridValue {
    /// Before LDtk 0.8 it is the place in the list, from 1.
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: i64,
}

#[derive(Deserialize)]
pub(super) struct GridGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i64,
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(deserialize_with = "lenient")]
    pub(super) identifier: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) rel_path: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) px_wid: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) tile_grid_size: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) spacing: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) padding: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) px_hei: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) iid: String,
    #[serde(deserialize_with = "lenient")]
    pub(super) px_wid: f64,
    #[serde(deserialize_with = "lenient")]
    pub(super) bg_rel_path: String,
    #[serde(rename = "__bgColor", deserialize_with = "lenient")]
    pub(super) bg_colour: String,
    #[serde(rename = "__bgPos", deserialize_with = "lenient")]
    pub(super) bg_place: Option<Backdrop>,
    pub(super) external_rel_path: Option<String>,
    pub(super) field_instances: Vec<Field>,
    pub(super) layer_instances: Option<Vec<Layer>>,
}

/// Where a level's background image lies.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub(super) top_left_px: Point,
    pub(super) scale: Point,
    pub(super) crop_rect: [f64; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    pub(super) layer_def_uid: i64,
    #[serde(rename = "__opacity", deserialize_with = "lenient")]
    pub(super) opacity: Option<f32>,
    #[serde(deserialize_with = "lenient")]
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// Before LDtk 0.8.
    #[serde(deserialize_with = "lenient")]
    pub(super) int_grid: Vec<GridCell>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridCell {
    pub(super) coord_id: u32,
    /// From 0.
    pub(super) v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) px: Point,
    /// Its number in the tileset.
    pub(super) t: u32,
    /// Its flips.
    pub(super) f: u8,
    #[serde(deserialize_with = "lenient")]
    pub(super) src: Point,
    /// Its opacity.
    #[serde(deserialize_with = "lenient")]
    pub(super) a: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__grid")]
    pub(super) grid: Point,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Point,
    #[serde(rename = "__tags")]
    pub(super) tags: Vec<String>,
    pub(super) iid: String,
    pub(super) px: Point,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(rename = "__tile", deserialize_with = "lenient")]
    pub(super) picture: Option<Picture>,
    pub(super) field_instances: Vec<Field>,
}

/// A part of a tileset's image.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Picture {
    pub(super) tileset_uid: i64,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) w: f64,
    pub(super) h: f64,
    /// Those four, before LDtk 1.0.
    pub(super) src_rect: Option<[f64; 4]>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__value")]
    pub(super) value: Value,
}
