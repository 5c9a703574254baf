//! The defaults of classes, which Tiled keeps in the project and leaves out of the map.

use std::fs;

use foothold::level::PathDef;
use foothold::math::{Fx, Vec2};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::imported::Imported;
use crate::tmx::{FLOOR, RULES_2, SPAWN, folder, layer, map, object, objects, properties};

fn class(name: &str, members: Value) -> Value {
    json!({ "type": "class", "name": name, "members": members })
}

fn project(folders: &[&str]) -> String {
    let number = |name: &str, value: u32| json!({ "name": name, "type": "float", "value": value });
    let classes = [
        class("Lift", json!([number("speed", 90), number("offset_x", 48), number("wait", 0)])),
        class("Rock", json!([{ "name": "solid", "type": "bool", "value": true }])),
        class("Drop", json!([number("odds", 1), { "name": "into", "type": "object", "value": 0 }])),
        class(
            "Bat",
            json!([number("health", 3), { "name": "drop", "type": "class", "propertyType": "Drop", "value": {} }]),
        ),
        class(
            "Loop",
            json!([{ "name": "again", "type": "class", "propertyType": "Loop", "value": {} }]),
        ),
    ];
    json!({ "folders": folders, "propertyTypes": classes }).to_string()
}

fn within_project(content: &str, rules: &str) -> Imported {
    let rules = format!("project = 'p/game.tiled-project'\n{rules}");
    folder(content)
        .and("p/game.tiled-project", project(&[]))
        .and("map.rules.toml", rules)
        .import("map.tmx")
}

/// Loads `game/maps/m.tmx`, which has a lift, from a disk that also has these files.
fn on_disk(files: &[(&str, String)]) -> Imported {
    let folder = TempDir::new().unwrap();
    let disk = folder.path();
    fs::create_dir_all(disk.join("game/maps")).unwrap();
    let lift = map(&(objects("A", &object(1, "type='Lift'", "")) + SPAWN + FLOOR));
    for (name, text) in files.iter().chain([&("game/maps/m.tmx", lift)]) {
        fs::write(disk.join(name), text).unwrap();
    }
    foothold_import::load(disk.join("game/maps/m.tmx")).unwrap().into()
}

fn speed(imported: &Imported) -> i64 {
    imported.def.platforms[0].motion.as_ref().unwrap().speed.floor()
}

#[test]
fn the_nearest_project_that_holds_the_map_gives_the_defaults() {
    let found = on_disk(&[("game/a.tiled-project", project(&["."]))]);
    assert_eq!(
        found.def.platforms[0].motion.clone().unwrap().path,
        PathDef::Line { offset: Vec2::int(48, 0) }
    );
    assert!(speed(&found) == 90 && found.says("notes", "a.tiled-project"));
    assert_eq!(speed(&on_disk(&[("a.tiled-project", project(&["other"]))])), 60);
    let near = project(&["maps"]).replace("90", "20");
    assert_eq!(
        speed(&on_disk(&[("a.tiled-project", project(&["."])), ("game/b.tiled-project", near)])),
        20
    );
    assert!(
        on_disk(&[("game/a.tiled-project", "{".into())]).says("warnings", "classes are left out")
    );
}

#[test]
fn a_project_from_before_1_9_has_them_in_another_file() {
    let types = r#"<objecttypes><objecttype name="Lift"><property name="speed" type="float" default="33"/></objecttype></objecttypes>"#;
    let project = json!({ "objectTypesFile": "types.xml" }).to_string();
    assert_eq!(
        speed(&on_disk(&[("game/a.tiled-project", project), ("game/types.xml", types.into())])),
        33
    );
}

#[test]
fn a_reader_is_told_that_it_needs_to_name_the_project() {
    let lift = objects("A", &object(1, "type='Lift'", ""));
    assert!(folder(&lift).import("map.tmx").says("notes", "no project is named"));
    assert_eq!(speed(&within_project(&lift, "")), 90);
}

#[test]
fn what_is_set_beats_a_default_and_our_own_default_leaves_a_preset_alone() {
    let lifts = objects(
        "A",
        &(properties("speed=5") + &object(1, "type='Lift'", &properties("preset=slow"))),
    );
    let imported = within_project(&lifts, "presets.slow.move.wait = 3");
    assert_eq!(
        (speed(&imported), imported.def.platforms[0].motion.clone().unwrap().wait.as_secs()),
        (5, 3)
    );
    let rock = r#"<tileset firstgid="1"><tile id="0" type="Rock"/></tileset>"#.to_owned();
    assert_eq!(within_project(&(rock + &layer("Main", "1,2")), "").rows(), ["#"]);
}

#[test]
fn an_entity_gets_its_defaults_under_rules_2_and_else_they_are_listed() {
    let drop = r#"<properties><property name="drop" type="class" propertytype="Drop"><properties>
        <property name="into" type="object" value="91"/></properties></property></properties>"#;
    let bat = objects("A", &(object(1, "type='Bat'", drop) + &object(2, "type='Loop'", "")));
    assert!(within_project(&bat, "").says("unused_properties", "health"));
    let bat = within_project(&format!("{RULES_2}{bat}"), "").def.entities.remove(0);
    assert_eq!(bat.number("health"), Some(Fx::int(3)));
    assert_eq!(
        format!("{:?}", bat.properties["drop"]),
        r#"Table({"into": Text("platform-91"), "odds": Number(1)})"#
    );
}
