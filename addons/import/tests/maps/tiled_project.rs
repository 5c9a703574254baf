//! The Tiled project that ships in tiled/ agrees with the importer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foothold::level::{LevelDef, MotionTrigger, PathDef, Side, Sides, Tile, ZoneKind};
use foothold::math::Vec2;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::imported::Imported;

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
    let properties = [&[json!({ "name": "rules", "value": 2 })], properties].concat();
    let map = json!({
        "tilewidth": 16, "tileheight": 16, "width": 25, "height": 14, "class": "Level", "properties": properties,
        "layers": [{ "type": "objectgroup", "name": "Things", "objects": [
            object,
            { "id": 1, "type": "Solid", "x": 0, "y": 200, "width": 400, "height": 16 },
            { "id": 2, "type": "Spawn", "x": 20, "y": 200 },
            { "id": 3, "polyline": [{ "x": 0, "y": 0 }, { "x": 9, "y": 0 }, { "x": 9, "y": 9 }] },
            { "id": 5, "type": "Trigger", "x": 200, "y": 100, "width": 8, "height": 8 },
        ] }],
    });
    let folder = Folder::with("map.tmj", map.to_string());
    let alone = folder.import("map.tmj").def;
    let project = format!("project = {}", json!(shipped("foothold.tiled-project")));
    assert_eq!(folder.and("map.rules.toml", project).import("map.tmj").def, alone);
    alone
}

/// An instance of `class` with these members set.
fn instance(class: &Value, members: &BTreeMap<&str, Value>) -> LevelDef {
    let members: Vec<_> =
        members.iter().map(|(name, it)| json!({ "name": name, "type": if ["route", "switch"].contains(name) { "object" } else { "" }, "value": it })).collect();
    let mut object =
        json!({ "id": 4, "type": class["name"], "x": 64, "y": 64, "width": 32, "height": 8 });
    if class["useAs"] == json!(["map"]) {
        object["type"] = "Platform".into();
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
        _ if member["name"] == "rules" => vec![json!(1)],
        _ if member["type"] == "object" => {
            vec![json!(if member["name"] == "route" { 3 } else { 5 })]
        }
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
            // To follow a switch it needs one, and then follows it unasked.
            for value in other_values(member).into_iter().filter(|it| it != "switch") {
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
        assert_eq!(def.platforms.len() + def.zones.len() + def.spawns.len(), 4, "{value}");
        let name = value.to_string().to_lowercase();
        let name = name.rsplit(['/', '\\']).next().unwrap();
        assert_eq!(
            def.platforms[0].motion.is_some(),
            name.contains("moving") || name.contains("lift"),
            "{value}"
        );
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
    assert_eq!(def.rules, 2);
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

#[test]
fn the_map_of_mechanics_has_each_of_them() {
    let imported: Imported = foothold_import::load(shipped("mechanics.tmx")).unwrap().into();
    for key in ["skipped", "unused_properties", "warnings"] {
        assert_eq!(imported.summary[key], json!([]), "{key}");
    }
    let drawing = imported.rows().concat();
    assert!("{}12345678CG".chars().all(|symbol| drawing.contains(symbol)), "{drawing}");
    let def = imported.def;
    let surfaces = def
        .own_tiles
        .iter()
        .map(|it| (&*it.tags.class, it.surface.belt.floor(), it.surface.bounce.floor()));
    assert_eq!(
        surfaces.collect::<Vec<_>>(),
        [("Ice", 0, 0), ("Spring", 0, 600), ("Conveyor", 90, 0)]
    );
    assert_eq!((def.wrap.columns, def.player.solid, def.player.air_jumps), (Some(40), true, 1));
    let platform = |id: &str| def.platforms.iter().find(|it| it.id == id).unwrap();
    let trigger = |id| platform(id).motion.clone().unwrap().trigger;
    assert_eq!(platform("gate").switch.as_deref(), Some("button"));
    assert_eq!(
        [trigger("hoist"), trigger("lift")],
        [MotionTrigger::Switch("button".into()), MotionTrigger::Stand]
    );
    assert_eq!(
        (def.entities[0].text("opens"), def.tags.text("music")),
        (Some("gate"), Some("cave"))
    );
}
