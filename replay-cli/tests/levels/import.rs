//! `import`, and maps where a command asks for a level. `foothold-import` tests what maps mean.

use serde_json::json;

use crate::common::Folder;

const MAP: &str = r#"<map tilewidth="16" tileheight="16">
  <layer name="Felsen" width="3" height="1" offsety="64"><data encoding="csv">1,1,1</data></layer>
  <objectgroup name="Start"><object id="1" x="8" y="64"/></objectgroup>
</map>"#;
const RULES: &str = "[layers]\nFelsen = 'solid'\nWolken = 'skip'";

#[test]
fn rules_come_from_a_flag_or_from_beside_the_map() {
    let folder = Folder::with("map.tmx", MAP).and("r.toml", RULES);
    let summary = folder.json("import map.tmx --map r.toml -o out.toml");
    assert_eq!([&summary["solid_tiles"], &summary["spawns"], &summary["entities"]], [3, 1, 0]);
    assert_eq!(summary["warnings"], json!(["the rule \"Wolken\" under [layers] matches nothing"]));
    let line =
        json!({ "layer": "Felsen", "class": "", "unit": "tile", "role": "solid", "count": 3 });
    assert_eq!(summary["took"][0], line);
    let checked = folder.and("map.rules.toml", RULES).json("check map.tmx");
    assert_eq!(checked["solid_tiles"], 3);
    assert_eq!(checked["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn a_refused_map_says_why_and_the_old_output_stays() {
    let folder = Folder::with("map.tmx", MAP).and("out.toml", "old");
    let words = ["map.tmx", "nothing in the map is solid", "under [layers]"];
    folder.refuses("import map.tmx -o out.toml", &words);
    assert_eq!(folder.read("out.toml"), b"old");
}

#[test]
fn a_wrong_rule_is_shown_on_its_line() {
    let folder = Folder::with("map.tmx", MAP).and("map.rules.toml", "[layers]\nRock = 'soild'");
    folder.refuses("check map.tmx", &["map.rules.toml:2:8", "Rock = 'soild'", "`solid`"]);
}

#[test]
fn no_command_writes_over_a_file_of_its_map() {
    let folder = Folder::with("map.tmx", MAP).and("map.rules.toml", RULES);
    for command in
        ["import map.tmx -o ./map.tmx", "record map.tmx --bots 1 --ticks 1 -o map.rules.toml"]
    {
        folder.refuses(command, &["the command reads that file"]);
    }
}

#[test]
fn a_level_of_a_project_is_picked_by_a_flag_or_after_its_name() {
    let level = |name: &str, cells: [u8; 2]| {
        json!({ "identifier": name, "layerInstances": [{
            "__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16,
            "intGridCsv": cells,
        }] })
    };
    let project = json!({ "levels": [level("Top", [1, 0]), level("Deep_cave", [1, 1])] });
    let folder = Folder::with("world.ldtk", project.to_string());
    assert_eq!(folder.json("import world.ldtk --level 'deep cave' -o o.toml")["solid_tiles"], 2);
    assert_eq!(folder.json("check world.ldtk#Deep_cave")["name"], "Deep_cave");
}

#[test]
fn a_bot_plays_a_map_as_it_plays_the_imported_file() {
    let folder = Folder::with("map.tmx", MAP).and("map.rules.toml", RULES);
    folder.json("import map.tmx -o out.toml");
    let [direct, imported] = ["map.tmx", "out.toml"].map(|level| {
        folder.json(&format!("record {level} --bots 1 --ticks 120 -o out.fhr"))["checksum"].clone()
    });
    assert!(direct.is_string() && direct == imported);
}
