//! Reading what LDtk writes.

use foothold::level::{MotionTrigger, PathDef};
use foothold::math::{Fx, Vec2};
use foothold_import::art::Part;
use foothold_import::ldtk_levels;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::imported::Imported;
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

/// A level of `entities` over a row of `cells`, in a project that has these definitions.
fn custom(defs: Value, entities: Value, cells: [u32; 4]) -> Folder {
    let level = json!({ "identifier": "A", "iid": "a", "pxWid": 160, "pxHei": 96, "layerInstances": [
        layer("Entities", "Entities", "entityInstances", entities),
        layer("Collisions", "IntGrid", "intGridCsv", json!(cells)),
    ] });
    let levels = json!([level, { "identifier": "B", "iid": "b" }]);
    Folder::with("w.ldtk", json!({ "defs": defs, "levels": levels }).to_string())
}

fn values(names: &[&str]) -> Value {
    let values: Vec<_> =
        (1..).zip(names).map(|(value, it)| json!({ "value": value, "identifier": it })).collect();
    json!({ "layers": [{ "uid": 1, "intGridValues": values }] })
}

#[test]
fn a_values_own_name_beats_its_layers() {
    let imported = custom(values(&["water", "rock", "acid", "zorp"]), json!([]), [1, 2, 3, 4])
        .import("w.ldtk");
    assert_eq!(imported.rows()[3], ".#^#");
    assert!(
        imported.says("skipped", "water")
            && imported.says("notes", r#"zorp\" became solid by the layer"#)
    );
    assert!(!imported.says("notes", "rock"));
}

#[test]
fn a_route_starts_where_ldtk_draws_it_and_loops_if_it_is_drawn_so() {
    let path = |definition: Value, points: Value| {
        let mut lift = entity("Lift", [32, 80], json!({ "path": points }));
        (lift["__pivot"], lift["width"]) = (json!([0, 0]), json!(80));
        let mut definition = definition;
        definition["identifier"] = json!("Lift");
        let imported =
            custom(json!({ "entities": [definition] }), json!([lift]), [1; 4]).import("w.ldtk");
        imported.def.platforms[0].motion.clone().unwrap().path
    };
    let line = |x, y| PathDef::Line { offset: Vec2::int(x, y) };
    let point = json!({ "cx": 4, "cy": 1 });
    assert_eq!(path(json!({}), json!([point])), line(32, -64));
    assert_eq!(path(json!({ "resizableX": true }), json!([point])), line(0, -64));
    assert_eq!(path(json!({}), json!([])), line(0, 0));
    let looping =
        json!({ "fieldDefs": [{ "identifier": "path", "editorDisplayMode": "PointPathLoop" }] });
    let points = vec![Vec2::int(32, -64), Vec2::int(0, -64)];
    assert_eq!(
        path(looping, json!([point, { "cx": 2, "cy": 1 }])),
        PathDef::Waypoints { points, looped: true }
    );
}

#[test]
fn an_entity_ref_becomes_an_id_unless_it_leaves_the_level() {
    let to = |entity: &str, level: &str| json!({ "entityIid": entity, "levelIid": level });
    let with_iid = |iid: &str, mut entity: Value| {
        entity["iid"] = json!(iid);
        entity
    };
    // LDtk's iids often share their start.
    let [door, lift, pad] = ["a315d323-1", "a315d323-2", "a315d323-3"];
    let fields = json!({ "opens": [to(door, "a"), to("lost", "a")], "exit": to("far", "b") });
    let entities = json!([
        entity("Lever", [8, 48], fields),
        with_iid(door, entity("Door", [40, 48], json!({ "id": "gate" }))),
        with_iid(
            lift,
            entity("Lift", [100, 48], json!({ "route": to(door, "a"), "switch": to(pad, "a") }))
        ),
        with_iid(pad, entity("Button", [24, 48], json!({}))),
    ]);
    let imported =
        custom(json!({}), entities, [1; 4]).and("w.rules.toml", "rules = 2").import("w.ldtk");
    assert!(
        imported.says("warnings", "points to object lost")
            && imported.says("notes", "into the level")
    );
    let (def, motion) = (&imported.def, imported.def.platforms[0].motion.clone().unwrap());
    assert_eq!(format!("{:?}", def.entities[0].properties["opens"]), r#"List([Text("gate")])"#);
    assert!(format!("{:?}", def.entities[0].properties["exit"]).contains("far"));
    assert_eq!((&*def.entities[1].id, &*def.zones[0].tags.class), ("gate", "Button"));
    assert_eq!(motion.path, PathDef::Line { offset: Vec2::int(-60, 0) });
    assert_eq!(motion.trigger, MotionTrigger::Switch(def.zones[0].id.clone()));
}

#[test]
fn the_rules_file_gives_values_and_the_level_what_ldtk_cannot() {
    let rules = "rules = 2\nmap = { wrap_x = true, player_air_jumps = 2 }\nset.ice.friction = 0.5";
    let names = values(&["slope_up_low", "slope_up_high", "ice", "OneWaySlopeDown"]);
    let imported =
        custom(names, json!([]), [1, 2, 3, 4]).and("w.rules.toml", rules).import("w.ldtk");
    assert_eq!(imported.rows()[3], "12A}");
    let def = imported.def;
    assert_eq!(
        (def.own_tiles[0].surface.friction, &*def.own_tiles[0].tags.class),
        (Fx::ratio(1, 2), "ice")
    );
    assert_eq!((def.wrap.columns, def.wrap.rows, def.player.air_jumps), (Some(10), None, 2));
}

fn of_layers(defs: Value, layers: Value) -> Folder {
    let levels =
        json!([{ "identifier": "Title", "layerInstances": layers }, { "identifier": "Cave" }]);
    Folder::with("w.ldtk", json!({ "defs": defs, "levels": levels }).to_string())
}

#[test]
fn the_tile_size_is_that_of_the_solids() {
    let mut shadows = layer("Shadows", "IntGrid", "intGridCsv", json!([1, 0, 0, 0]));
    shadows["__gridSize"] = json!(8);
    let layers = json!([shadows, layer("Walls", "IntGrid", "intGridCsv", json!([1, 1, 0, 0]))]);
    let imported = of_layers(json!({}), layers).import("w.ldtk");
    assert_eq!((imported.def.tile_size, &*imported.rows()[3]), (16, "##"));
}

#[test]
fn an_empty_first_level_names_the_others() {
    of_layers(json!({}), json!([]))
        .refuses("w.ldtk", &["nothing in the map is solid", "picks one of \"Cave\""]);
}

#[test]
fn a_project_from_before_0_8_lists_its_cells() {
    let defs = json!({ "layers": [{ "uid": 1, "intGridValues": [{ "identifier": "ground" }, { "identifier": "lava" }] }] });
    let cells = json!([{ "coordId": 0, "v": 0 }, { "coordId": 2, "v": 1 }]);
    assert_eq!(
        of_layers(defs, json!([layer("IntGrid", "IntGrid", "intGrid", cells)]))
            .import("w.ldtk")
            .rows()[3],
        "#.^"
    );
}

#[test]
fn pictures_come_from_back_to_front_and_a_tiles_data_are_its_properties() {
    let tileset = json!({
        "uid": 7, "identifier": "cave", "relPath": "art/../cave.png", "tileGridSize": 16, "pxWid": 64,
        "customData": [{ "tileId": 5, "data": "surface.belt = 30" }],
    });
    let mut walls = layer(
        "Walls",
        "Tiles",
        "gridTiles",
        json!([{ "px": [16, 0], "src": [16, 16], "t": 5, "f": 1, "a": 0.5 }]),
    );
    walls["__tilesetDefUid"] = json!(7);
    let mut chest = entity("Chest", [40, 48], json!({}));
    chest["__tile"] = json!({ "tilesetUid": 7, "x": 32, "y": 16, "w": 16, "h": 16 });
    let defs = json!({ "tilesets": [tileset], "entities": [{ "identifier": "Chest", "tileRenderMode": "FitInside" }] });
    let layers = json!([layer("Entities", "Entities", "entityInstances", json!([chest])), walls]);
    let Imported { def, art, .. } = of_layers(defs, layers).import("w.ldtk");
    assert_eq!(def.own_tiles[0].surface.belt, Fx::int(30));
    let [wall, chest] = [0, 1].map(|layer| art.layers[layer].sprites[0]);
    assert_eq!((wall.at, wall.flip.horizontal, wall.opacity), ([16., 48.], true, 0.5));
    assert_eq!((chest.at, chest.size, chest.part), ([32., 32.], [16., 16.], Some(Part::Entity(0))));
    assert_eq!(
        (art.tiles[wall.tile].source, art.tiles[chest.tile].id),
        (Some([16, 16, 16, 16]), 6)
    );
    assert_eq!(art.images[0].path.to_str(), Some("cave.png"));
}

#[test]
fn a_level_whose_name_an_earlier_world_has_goes_by_its_world() {
    let world = |name, cells| json!({ "identifier": name, "levels": [level("Level_0", cells)] });
    let worlds = [world("Hills", [1, 1, 0, 0]), world("Caves", [0, 0, 1, 1])];
    let project = json!({ "defs": values(&["wall"]), "levels": [], "worlds": worlds }).to_string();
    let names = ldtk_levels(format!("\u{feff}{project}").as_bytes());
    assert_eq!(names, ["Level_0", "Caves/Level_0"]);
    let folder = Folder::with("w.ldtk", project);
    let floor = |name| folder.import(&format!("w.ldtk#{name}")).rows().remove(3);
    assert_eq!(names.iter().map(floor).collect::<Vec<_>>(), ["##", "..##"]);
    assert!(ldtk_levels(b"<map/>").is_empty());
}
