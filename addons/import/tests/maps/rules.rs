//! What the parts of a map become.

use foothold::level::{Tuning, ZoneKind};
use foothold::math::{Fx, Vec2};
use serde_json::json;

use crate::folder::Folder;
use crate::tmx::{FLOOR, boxes, folder, import, layer, map, numbers, objects, properties};

#[test]
fn common_names_work_in_any_case_and_lookalikes_do_not() {
    let names = [
        ("solid", "Collision|COLLISIONS|solid|Platforms|walls_2|Ground Layer"),
        ("one_way", "OneWay|one-way platforms|JumpThrough"),
        ("ladder", "ladder|Ladders"),
        ("hazard", "SPIKES|Player Death Zones|lava"),
        ("spawn", "Player|spawn|PlayerStart|player_1|Spawn Points"),
        ("goal", "Goal|exit|LevelEnd"),
        ("checkpoint", "Checkpoints|CheckPoint"),
        ("crumbling", "Crumbling platforms"),
        ("", "Wall_shadows|Background walls|Enemy spawn|Coins|static|Tile Layer 1"),
    ];
    let each =
        || names.iter().flat_map(|&(role, names)| names.split('|').map(move |name| (role, name)));
    let layers =
        each().enumerate().map(|(index, (_, name))| layer(name, &("0,0,0,".repeat(index) + "1")));
    let imported = import(&layers.collect::<String>());
    for (role, name) in each() {
        assert_eq!(imported.role(name), role, "{name}");
    }
}

#[test]
fn a_tile_speaks_for_itself_except_in_scenery() {
    let tileset = format!(
        r#"<tileset firstgid="1" name="t"><tile id="0">{}</tile><tile id="1" type="Ladder"/><tile id="2">{}</tile></tileset>"#,
        properties("collides=true"),
        properties("collides=false"),
    );
    let rows = |name| import(&format!("{tileset}{}", layer(name, "1,2,3,4"))).rows();
    assert_eq!(rows("World"), ["#H"]);
    assert_eq!(rows("Ground"), ["#H.#"]);
    assert_eq!(rows("One way"), ["-H.-"]);
    assert_eq!(rows("Background"), [""; 0]);
}

#[test]
fn where_solid_pictures_are_marked_the_others_are_scenery() {
    let marked =
        format!(r#"<object gid="1" x="50" y="16">{}</object>"#, properties("bodyType=static"));
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"/>"#.to_owned();
    let plain = r#"<object gid="1" x="99" y="16"/>"#;
    let imported = import(&(tileset.clone() + &objects("ground", &(marked + plain))));
    assert_eq!((boxes(&imported), imported.def.entities.len()), (vec![[50., 0., 16., 16.]], 1));
    assert_eq!(boxes(&import(&(tileset + &objects("ground", plain)))), [[99., 0., 16., 16.]]);
}

#[test]
fn a_ladder_that_shares_a_cell_with_a_ledge_is_kept_as_a_zone() {
    let [ladder, ledge] = [layer("Ladders", "0,1"), layer("One way", "1,1")];
    for content in [format!("{ladder}{ledge}"), format!("{ledge}{ladder}")] {
        let imported = import(&content);
        assert_eq!(imported.rows(), ["--"]);
        let zone = &imported.def.zones[0];
        assert_eq!((zone.kind, numbers(zone.rect())), (ZoneKind::Ladder, [16., 0., 16., 16.]));
    }
}

#[test]
fn tiles_that_are_not_square_become_boxes() {
    let text = map(&layer("Ground", "1,1,0,1")).replace("tilewidth=\"16\"", "tilewidth=\"20\"");
    let imported = Folder::with("map.tmx", text).import("map.tmx");
    assert_eq!(boxes(&imported), [[0., 0., 40., 16.], [60., 0., 20., 16.]]);
}

#[test]
fn a_map_with_no_solids_lists_its_names_and_the_rule_that_it_suggests_works() {
    let content = layer("Felsen", "1,1") + &objects("Figuren", r#"<object type="Ritter" x="8"/>"#);
    let folder = Folder::with("map.tmx", map(&content));
    let words = [
        "nothing in the map is solid",
        "\"Figuren\"",
        "\"Ritter\"",
        r#"`"Felsen" = "solid"` under [layers]"#,
    ];
    folder.refuses("map.tmx", &words);

    let rules = "[layers]\nfelsen = 'solid'\nWolken = 'skip'\n[classes]\nRitter = 'spawn'";
    let imported = folder.and("map.rules.toml", rules).import("map.tmx");
    assert_eq!((imported.rows(), imported.def.entities.len()), (vec!["##".into()], 0));
    let warnings = json!(["the rule \"Wolken\" under [layers] matches nothing"]);
    assert_eq!(imported.summary["warnings"], warnings);
}

#[test]
fn rules_pick_tiles_by_number_and_property_and_carry_presets() {
    let tileset = format!(
        r#"<tileset firstgid="1" name="t"><tile id="2">{}</tile></tileset>"#,
        properties("kind=ice")
    );
    let object = format!(
        r#"<object type="Platform" x="99" width="9" height="9">{}</object>"#,
        properties("preset=thin")
    );
    let rules = "classes = { 't:1' = 'hazard' }\nproperties = { 'kind=ice' = 'one_way' }\n\
                 layers = { Walls = 'skip' }\nplayer.gravity = 7\npresets.thin.one_way = true";
    let content =
        [tileset, layer("Main", "1,2,3"), layer("Walls", "1"), objects("A", &object)].concat();
    let imported = folder(&content).and("map.rules.toml", rules).import("map.tmx");
    assert_eq!(imported.rows(), [".^-"]);
    assert_eq!(
        (imported.def.player.gravity, imported.def.platforms[0].one_way),
        (Fx::int(7), true)
    );
}

#[test]
fn a_wrong_rule_is_shown_on_its_line() {
    let folder = folder("").and("map.rules.toml", "[layers]\nRock = 'soild'");
    folder.refuses("map.tmx", &["map.rules.toml:2:8", "`solid`"]);
    folder
        .and("map.rules.toml", "rules = 9")
        .refuses("map.tmx", &["map.rules.toml:1:9", "not rules 9"]);
}

#[test]
fn a_map_with_no_spawn_starts_on_a_safe_floor_and_says_so() {
    let floor = format!(r#"<group offsety="16">{}</group>"#, layer("Ground", "1,1,1"));
    let folder = Folder::with("map.tmx", map(&(layer("Spikes", "1") + &floor)));
    let imported = folder.import("map.tmx");
    assert_eq!(imported.def.spawns[0].at, Vec2::int(18, -8));
    assert!(imported.says("warnings", "no spawn") && imported.says("warnings", "Spikes"));
    assert_eq!(imported.summary["warnings"].as_array().unwrap().len(), 1);

    let imported = folder.and("map.rules.toml", "spawn = [40, 16]").import("map.tmx");
    assert_eq!(
        (imported.def.spawns[0].at, &imported.summary["warnings"]),
        (Vec2::int(34, -8), &json!([]))
    );
}

#[test]
fn a_spawn_that_is_drawn_into_the_floor_is_lifted_out() {
    let text = map(&(objects("A", r#"<object type="spawn" x="50" y="503.5"/>"#) + FLOOR));
    let imported = Folder::with("map.tmx", text).import("map.tmx");
    assert_eq!(imported.def.spawns[0].at, Vec2::int(44, 476));
    assert!(imported.says("warnings", "moved out of a solid"));
}

#[test]
fn the_player_is_scaled_to_large_tiles_or_a_large_figure_but_not_to_a_marker() {
    let player = |tile: &str, class: &str, side: u32| {
        let object = format!(r#"<object type="{class}" width="{side}" height="{side}"/>"#);
        let text = map(&(objects("A", &object) + FLOOR)).replace("\"16\"", &format!("\"{tile}\""));
        let tuning = Folder::with("map.tmx", text).import("map.tmx").def.player;
        assert_eq!(tuning.coyote_time, Tuning::default().coyote_time);
        (tuning.size, tuning.gravity / 1200, tuning.jump_speed / 360)
    };
    let scaled = |width, height, scale| (Vec2::int(width, height), Fx::int(scale), Fx::int(scale));
    assert_eq!(player("16", "Spawn", 96), scaled(12, 24, 1));
    assert_eq!(player("18", "Player", 24), scaled(12, 24, 1));
    assert_eq!(player("128", "Spawn", 0), scaled(96, 192, 8));
    assert_eq!(player("16", "Hero", 96), scaled(48, 96, 4));
    assert_eq!(player("32", "Player", 32), scaled(24, 32, 2));
}

#[test]
fn an_ordinary_property_does_not_take_an_object_from_the_game() {
    for set in ["respawn=true", "moving=true", "solid=false", "bodyType=dynamic"] {
        let object =
            format!(r#"<object type="Coin" width="9" height="9">{}</object>"#, properties(set));
        assert_eq!(import(&objects("Things", &object)).def.entities.len(), 1, "{set}");
    }
}
