//! The Tiled project that ships in tiled/ agrees with the importer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foothold::level::{LevelDef, PathDef, Side, Sides, Tile, ZoneKind};
use foothold::math::Vec2;
use serde_json::{Value, json};

use crate::folder::Folder;

fn shipped(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tiled").join(name)
}

fn property_types(kind: &str) -> Vec<Value> {
    let project = std::fs::read_to_string(shipped("foothold.tiled-project")).unwrap();
    let project: Value = serde_json::from_str(&project).unwrap();
    list(&project["propertyTypes"]).iter().filter(|it| it["type"] == kind).cloned().collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Imports a floor, a spawn and a route, with `object` and the map's `properties`.
fn import(object: Value, properties: &[Value]) -> LevelDef {
    let map = json!({
        "tilewidth": 16, "tileheight": 16, "properties": properties,
        "layers": [{ "type": "objectgroup", "name": "Things", "objects": [
            object,
            { "id": 1, "type": "Solid", "x": 0, "y": 200, "width": 400, "height": 16 },
            { "id": 2, "type": "Spawn", "x": 20, "y": 200 },
            { "id": 3, "polyline": [{ "x": 0, "y": 0 }, { "x": 9, "y": 0 }, { "x": 9, "y": 9 }] },
        ] }],
    });
    Folder::with("map.tmj", map.to_string()).import("map.tmj").def
}

/// An instance of `class` with these members set.
fn instance(class: &Value, members: &BTreeMap<&str, Value>) -> LevelDef {
    let members: Vec<_> =
        members.iter().map(|(name, it)| json!({ "name": name, "value": it })).collect();
    let mut object =
        json!({ "id": 4, "type": class["name"], "x": 64, "y": 64, "width": 32, "height": 8 });
    if class["useAs"] == json!(["map"]) {
        return import(object, &members);
    }
    object["properties"] = members.into();
    import(object, &[])
}

/// What must be set for `member` to count.
fn precondition(member: &str) -> BTreeMap<&'static str, Value> {
    BTreeMap::from_iter(match member {
        "amplitude" | "waves" => Some(("path", json!("sine"))),
        "clockwise" => Some(("path", json!("circle"))),
        "loop" => Some(("route", json!(3))),
        "phase" => Some(("trigger", json!("timer"))),
        _ => None,
    })
}

/// Values for a member other than its default.
fn other_values(member: &Value) -> Vec<Value> {
    let enums = property_types("enum");
    let choices = enums.iter().find(|it| it["name"] == member["propertyType"]);
    match (choices, &member["value"]) {
        (Some(choices), usual) => {
            list(&choices["values"]).iter().filter(|&it| it != usual).cloned().collect()
        }
        (_, Value::Bool(usual)) => vec![json!(!usual)],
        _ if member["type"] == "object" => vec![json!(3)],
        (_, usual) => vec![json!(usual.as_f64().unwrap() + 1.0)],
    }
}

/// Tiled leaves a member out of the map while it has its default, so the importer's default is what
/// the designer gets, whatever the side panel shows.
#[test]
fn every_member_counts_and_shows_the_default_that_the_importer_uses() {
    for class in property_types("class") {
        for member in list(&class["members"]) {
            let name = member["name"].as_str().unwrap();
            let with = |value| {
                let mut members: BTreeMap<&str, _> = precondition(name);
                members.insert(name, value);
                instance(&class, &members)
            };
            let unset = instance(&class, &precondition(name));
            assert_eq!(with(member["value"].clone()), unset, "{}.{name}", class["name"]);
            for value in other_values(member) {
                assert_ne!(with(value.clone()), unset, "{}.{name} = {value}", class["name"]);
            }
        }
    }
}

#[test]
fn no_class_or_template_is_taken_for_an_entity() {
    let classes = property_types("class").into_iter().filter(|it| it["useAs"] != json!(["map"]));
    let templates = std::fs::read_dir(shipped("templates")).unwrap();
    let objects = (classes.map(|class| ("type", class["name"].clone())))
        .chain(templates.map(|file| ("template", json!(file.unwrap().path()))));
    for (key, value) in objects {
        let def =
            import(json!({ "id": 4, key: value, "x": 64, "y": 64, "width": 32, "height": 8 }), &[]);
        assert_eq!(def.platforms.len() + def.zones.len() + def.spawns.len(), 3, "{value}");
        let name = value.to_string().to_lowercase();
        let name = name.rsplit(['/', '\\']).next().unwrap();
        assert_eq!(def.platforms[0].motion.is_some(), name.contains("moving"), "{value}");
        assert_eq!(def.platforms[0].crumble.is_some(), name.contains("crumbling"), "{value}");
    }
}

#[test]
fn the_example_map_imports_whole_and_without_a_warning() {
    let imported = Folder::new().import(shipped("example.tmx").to_str().unwrap());
    for key in ["skipped", "unused_properties", "warnings"] {
        assert_eq!(imported.summary[key], json!([]), "{key}");
    }
    let def = imported.def;
    let platform = |id: &str| def.platforms.iter().find(|it| it.id == id).unwrap();
    let path = |id| platform(id).motion.clone().unwrap().path;
    assert_eq!(path("ferry"), PathDef::Line { offset: Vec2::int(112, 0) });
    let points = vec![Vec2::int(64, -56), Vec2::int(256, -56)];
    assert_eq!(path("lift"), PathDef::Waypoints { points, looped: false });
    assert_eq!(platform("hook").grapple_sides, Sides::NONE.with(Side::Bottom));
    assert_eq!(def.platforms.iter().filter(|it| it.crumble.is_some()).count(), 3);
    assert!(def.zones.iter().any(|zone| zone.kind == ZoneKind::Goal));
    assert_eq!(
        [5, 9].map(|column| def.tiles.get(column, 11)),
        [Tile::SlopeUp, Tile::SlopeDown].map(Some)
    );
}
