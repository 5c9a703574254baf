//! The keys of a platform, zone or tile, from an object's properties.

use serde_json::Value;
use toml::Table;

use super::motion;
use super::unread::Unread;
use super::values::{nest, number, to_toml};
use crate::map::{Area, Point, Route, spelt, subtract};
use crate::meaning::Role;

const CRUMBLE_TIMES: [&str; 3] = ["time_before_crumble", "crumble_time", "respawn_time"];
/// The keys that a tile can have too.
const TILE_KEYS: [&str; 3] = ["surface", "class", "properties"];

/// What a floor's keys are made from, besides its properties.
pub(super) struct Floor<'a> {
    pub(super) role: Role,
    pub(super) area: Area,
    pub(super) route: Option<&'a Route>,
    pub(super) map_height_px: f64,
}

#[derive(Default)]
pub(super) struct Keys {
    /// Every key but `id`, `at` and `size`.
    pub(super) table: Table,
    /// How far point A lies from where the object is drawn.
    pub(super) to_a: Point,
    /// Why a mover stands still.
    pub(super) standstill: Option<&'static str>,
}

impl Keys {
    /// The keys of a tile that does all of this, if a tile can.
    pub(super) fn of_tile(&self) -> Option<Table> {
        let mut table = self.table.clone();
        table.remove("one_way");
        table.keys().all(|key| TILE_KEYS.contains(&key.as_str())).then_some(table)
    }
}

pub(super) fn keys(floor: &Floor<'_>, properties: &mut Unread) -> Keys {
    let mut keys = Keys::default();
    let table = &mut keys.table;
    table.extend(properties.take("preset").map(|name| ("preset".into(), spelt(&name).into())));
    table.extend(
        properties.take("grapple_sides").and_then(sides).map(|it| ("grapple_sides".into(), it)),
    );
    properties.pass(&["one_way"], table);
    if floor.role.is_one_way() {
        table.insert("one_way".into(), true.into());
    }
    let mut surface = Table::new();
    properties.pass_new("surface", &["friction", "belt", "bounce"], &mut surface);
    nest(table, "surface", surface);

    let has_preset = table.contains_key("preset");
    let has_crumble_trigger =
        properties.get("trigger").is_some_and(|it| !motion::is_only_its_trigger(it));
    let crumbles = floor.role.crumbles()
        || properties.has_any(&CRUMBLE_TIMES)
        || has_preset && has_crumble_trigger;
    let moves = floor.role.moves()
        || floor.route.is_some()
        || properties.has_any(&["offset", "offset_x", "offset_y"])
        || has_preset
            && properties.has_any(&["speed", "progress", "easing", "wait", "move.trigger"]);
    let patrol = motion::patrol(floor.area, floor.map_height_px, properties);
    keys.to_a = patrol.as_ref().map_or([0.0; 2], |(_, a)| subtract(*a, floor.area.at));
    let motion =
        patrol.map(|it| it.0).or_else(|| moves.then(|| motion::keys(floor.route, properties)));
    if let Some(mut motion) = motion {
        motion::add_trigger(&mut motion, crumbles, properties);
        if motion.get("speed") == Some(&0.into()) {
            keys.standstill = Some("its speed is 0");
        } else {
            keys.standstill =
                (!has_preset && !motion::has_way(&motion)).then_some("it has no route or offset");
            table.insert("move".into(), motion.into());
        }
    }
    if crumbles {
        table.insert("crumble".into(), crumble(properties).into());
    }
    properties.pass_new("door", &["starts_off"], table);
    table.extend(properties.take_new("door", "switch").as_ref().map(motion::switch));
    keys
}

/// Tiled writes a set of flags as `left,top` or as a mask, and LDtk as a list.
fn sides(value: Value) -> Option<toml::Value> {
    let Value::String(text) = &value else { return to_toml(&value) };
    let names = text.split([',', ' ']).filter(|name| !name.is_empty());
    Some(text.parse().map_or_else(|_| names.collect::<Vec<_>>().into(), number))
}

fn crumble(properties: &mut Unread) -> Table {
    let mut keys = Table::new();
    properties.pass(&CRUMBLE_TIMES, &mut keys);
    properties.pass_new("crumble", &["once"], &mut keys);
    if let Some(trigger) = properties.take("trigger").map(|it| spelt(&it).to_lowercase()) {
        if trigger == "timer" {
            properties.pass(&["phase"], &mut keys);
        }
        keys.insert("trigger".into(), trigger.into());
    }
    keys
}
