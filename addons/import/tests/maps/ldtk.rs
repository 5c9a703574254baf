//! Reading what LDtk writes.

use foothold::level::PathDef;
use foothold::math::{Fx, Vec2};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::tmx::numbers;

fn layer(name: &str, kind: &str, key: &str, content: Value) -> Value {
    json!({
        "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 16,
        "__pxTotalOffsetY": if kind == "Entities" { 0 } else { 48 }, "layerDefUid": 1, key: content,
    })
}

fn entity(class: &str, [x, y]: [i32; 2], fields: Value) -> Value {
    let fields = fields.as_object().unwrap().iter();
    let fields: Vec<_> =
        fields.map(|(key, it)| json!({ "__identifier": key, "__value": it })).collect();
    json!({
        "__identifier": class, "__grid": [x / 16, y / 16], "__pivot": [0.5, 1], "px": [x, y],
        "width": 16, "height": 24, "fieldInstances": fields,
    })
}

fn level(name: &str, cells: [u32; 4]) -> Value {
    let entities = json!([
        entity("Player", [8, 48], json!({})),
        entity("Chest", [40, 48], json!({ "gold": 5, "key": null, "exit": { "cx": 1, "cy": 2 } })),
        entity("MovingPlatform", [104, 40], json!({ "Speed": 30, "target": { "cx": 9, "cy": 1 } })),
    ]);
    json!({ "identifier": name, "layerInstances": [
        layer("Entities", "Entities", "entityInstances", entities),
        layer("Walls", "AutoLayer", "autoLayerTiles", json!([{ "px": [96, 0], "t": 1 }])),
        layer("Cells", "IntGrid", "intGridCsv", json!(cells)),
    ] })
}

fn project() -> Folder {
    let project = json!({
        "defs": { "layers": [{
            "uid": 1,
            "intGridValues": [
                { "value": 1, "identifier": "moss", "groupUid": 5 },
                { "value": 2, "identifier": "Ladder" },
                { "value": 3, "identifier": null },
            ],
            "intGridValuesGroups": [{ "uid": 5, "identifier": "walls" }],
        }] },
        "levels": [level("First", [1, 2, 3, 1])],
        "worlds": [{ "levels": [
            { "identifier": "Deep_cave", "layerInstances": null, "externalRelPath": "world/Deep_cave.ldtkl" },
        ] }],
    });
    Folder::with("world.ldtk", project.to_string())
        .and("world.json", project.to_string())
        .and("world/Deep_cave.ldtkl", level("Deep_cave", [1, 1, 1, 0]).to_string())
}

#[test]
fn values_go_by_name_or_group_and_automatic_layers_are_only_pictures() {
    for file in ["world.ldtk", "world.json"] {
        let imported = project().import(file);
        assert_eq!(imported.rows(), ["", "", "", "#H.#"]);
        assert!(imported.says("skipped", "Walls") && imported.says("skipped", "Cells:3"));
        assert!(imported.says("notes", "Deep_cave"));
    }
    let ruled = project().and("world.rules.toml", "classes.'Cells:3' = 'hazard'");
    assert_eq!(ruled.import("world.ldtk").rows()[3], "#H^#");
}

#[test]
fn entities_lie_by_their_pivots_and_a_point_is_a_platforms_other_end() {
    let def = project().import("world.ldtk").def;
    assert_eq!(def.spawns[0].at, Vec2::int(2, 24));
    let chest = &def.entities[0];
    assert_eq!(
        (numbers(chest.rect()), chest.number("gold")),
        ([32., 24., 16., 24.], Some(Fx::int(5)))
    );
    assert_eq!(format!("{:?}", chest.properties["exit"]), "List([Number(24), Number(40)])");
    let motion = def.platforms[0].motion.clone().unwrap();
    assert_eq!(
        (motion.path, motion.speed),
        (PathDef::Line { offset: Vec2::int(48, -16) }, Fx::int(30))
    );
}

#[test]
fn a_level_is_picked_by_name_even_from_its_own_file() {
    let folder = project();
    assert_eq!(folder.import("world.ldtk#deep cave").rows()[3], "###");
    assert_eq!(folder.import("world.ldtk#Deep_cave").def.name, "Deep_cave");
    folder.refuses("world.ldtk#Roof", &["no level \"Roof\"", "\"First\", \"Deep_cave\""]);
    folder.refuses("world/Deep_cave.ldtkl", &["give the .ldtk file"]);
}
