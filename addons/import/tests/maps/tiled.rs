//! Reading what Tiled writes.

use std::io::Write;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use foothold::level::PathDef;
use foothold::math::{Fx, Vec2};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::folder::Folder;
use crate::tmx::{SPAWN, boxes, folder, import, layer, map, object, objects, points, properties};

const GIDS: [u32; 6] = [0, 1, 0, 0x8000_0002, 1, 1];
const ROWS: [&str; 2] = [".#", "###"];

fn packed(compression: &str, gids: &[u32]) -> String {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&*bytes, CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

fn ground(data: &str) -> String {
    format!(r#"<layer name="Ground" width="3" height="2">{data}</layer>"#)
}

#[test]
fn every_encoding_gives_the_same_tiles_in_xml_and_json() {
    let tiles =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") });
    let mut xml = vec![
        format!("<data>{}</data>", tiles.concat()),
        "<data encoding='csv'>\r\n0,1,0,\r\n2147483650,1,1\r\n</data>".to_owned(),
    ];
    let mut json = vec![json!({ "data": GIDS })];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &GIDS);
        xml.push(format!("<data encoding='base64' compression='{compression}'>\n {data}\n</data>"));
        json.push(json!({ "data": data, "encoding": "base64", "compression": compression }));
    }
    for data in xml {
        assert_eq!(import(&ground(&data)).rows(), ROWS, "{data}");
    }
    for mut layer in json {
        let rest = json!({ "type": "tilelayer", "name": "Ground", "width": 3, "height": 2 });
        layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        let map = json!({ "tilewidth": 16, "tileheight": 16, "layers": [layer] });
        assert_eq!(
            Folder::with("m.JSON", format!("\u{feff}{map}")).import("m.JSON").rows(),
            ROWS,
            "{map}"
        );
    }
}

#[test]
fn an_infinite_map_moves_as_a_whole_so_that_no_tile_is_lost() {
    let imported = import(
        r#"<properties><property name="kill_y" type="float" value="900"/></properties>
        <layer name="Walls"><data encoding="csv">
          <chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
          <chunk x="0" y="0" width="2" height="1">0,1</chunk>
        </data></layer>"#,
    );
    assert_eq!(imported.rows(), ["#", "...#"]);
    assert_eq!(imported.def.platforms[0].at, Vec2::int(32, 516));
    assert_eq!(imported.def.kill_y, Some(Fx::int(916)));
    assert!(imported.says("notes", "moved by (32, 16)"));
}

#[test]
fn groups_pass_down_their_offsets_and_names_and_tiles_off_the_grid_become_boxes() {
    let (inner, art) = (layer("Cave", "1,1,0,1"), layer("Decoration", "1,1,1,1"));
    let nested = |x| {
        format!(
            r#"<group name="Collision" offsetx="{x}"><group offsety="32">{inner}{art}</group></group>"#
        )
    };
    assert_eq!(import(&nested(16)).rows(), ["", "", ".##.#"]);
    assert_eq!(boxes(&import(&nested(5))), [[5., 32., 32., 16.], [53., 32., 16., 16.]]);
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let tileset = json!({ "name": "t", "tilewidth": 20, "tileheight": 10, "tiles": [{
        "id": 0, "class": "Moving platform",
        "properties": [{ "name": "wait", "value": 1 }, { "name": "speed", "value": 1 }],
    }] });
    let template = format!(
        r#"<template><tileset firstgid="7" source="../t.tsj"/><object gid="7" width="40">{}</object></template>"#,
        properties("speed=2 offset_x=2"),
    );
    let object = format!(
        r#"<object id="1" template="sub/m.tx" x="100" y="50">{}</object>"#,
        properties("offset_x=3")
    );
    let imported = folder(&objects("Things", &object))
        .and("t.tsj", tileset.to_string())
        .and("sub/m.tx", template)
        .import("map.tmx");
    assert_eq!(boxes(&imported), [[100., 40., 40., 10.]]);
    let motion = imported.def.platforms[0].motion.clone().unwrap();
    assert_eq!((motion.wait, motion.speed), (Duration::from_secs(1), Fx::int(2)));
    assert_eq!(motion.path, PathDef::Line { offset: Vec2::int(3, 0) });
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let bomb = format!(
        "<data encoding='base64' compression='zlib'>{}</data>",
        packed("zlib", &[0; 99_999])
    );
    let cases = [
        (map(&ground("<data encoding='csv'>1,1</data>")), "has 2 tiles, but its size needs 6"),
        (map(&ground(&bomb)), "more than the 6 tiles"),
        (map(&ground("<data encoding='base64' compression='gzip'>AAAA</data>")), "damaged"),
        (
            map("<layer width='999999' height='999999'><data encoding='csv'>1</data></layer>"),
            "at most",
        ),
        (map("<tileset firstgid='1' source='gone.tsx'/>"), "cannot read gone.tsx"),
        (map(&objects("A", "<object id='3' template='gone.tx'/>")), "in object 3"),
        (map(&objects("A", "\n<object x='1,5'/>")), "`1,5` is not a number at line 2"),
        (map(&("<group>".repeat(100_000) + &"</group>".repeat(100_000))), "deep"),
        (map("").replace("orthogonal", "isometric"), "isometric"),
        (map(SPAWN).replace("16", "0"), "0 by 0 px"),
        (map(""), "no layers"),
        (map("\n<layer"), "2:"),
        (String::new(), "neither a Tiled map nor an LDtk project"),
    ];
    for (text, cause) in cases {
        Folder::with("map.tmx", text).refuses("map.tmx", &["map.tmx", cause]);
    }
}

#[test]
fn a_damaged_file_is_named_once() {
    let message = |folder: Folder, name| folder.load(name).unwrap_err().to_string();
    for name in ["m.tmj", "m.ldtk", "m.world"] {
        assert_eq!(message(Folder::with(name, "{"), name).matches(name).count(), 1);
    }
    let with_set = folder("<tileset firstgid='1' source='t.tsx'/>").and("t.tsx", "<tileset");
    assert_eq!(message(with_set, "map.tmx").matches("t.tsx").count(), 1);
}

#[test]
fn json_from_before_1_2_has_its_tiles_by_id() {
    let map = json!({
        "version": 1, "tilewidth": 16, "tileheight": 16, "properties": { "tick_rate": "30" },
        "tilesets": [{
            "firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16,
            "tiles": { "0": { "type": "Ladder", "terrain": [0, 0, 0, 0] } },
            "tileproperties": { "1": { "collides": true } },
            "tilepropertytypes": { "1": { "collides": "bool" } },
        }],
        "layers": [{ "type": "tilelayer", "name": "A", "width": 3, "height": 1, "data": [1, 2, 3], "properties": null }],
    });
    let imported = Folder::with("m.json", map.to_string()).import("m.json");
    assert_eq!((imported.rows(), imported.def.tick_rate), (vec!["H#".into()], 30));
}

#[test]
fn lists_and_classes_read_the_same_in_xml_and_json() {
    let xml = r#"<properties><property name="loot" type="list">
        <item type="int" value="3"/><item type="object" value="91"/>
        <item type="list"><item value="a"/></item>
        <item type="class" propertytype="Drop"><properties><property name="odds" type="float" value="0.5"/></properties></item>
        </property></properties>"#;
    let from_xml = import(&objects("A", &object(1, "type='Chest'", xml)));
    let loot = json!([
        { "type": "int", "value": 3 }, { "type": "object", "value": 91 },
        { "type": "list", "value": [{ "type": "string", "value": "a" }] },
        { "type": "class", "propertytype": "Drop", "value": { "odds": 0.5 } },
    ]);
    let map = json!({ "tilewidth": 16, "tileheight": 16, "layers": [{ "type": "objectgroup", "objects": [
        { "id": 1, "type": "Chest", "properties": [{ "name": "loot", "type": "list", "value": loot }] },
        { "id": 91, "type": "Solid", "width": 99, "height": 9 },
    ] }] });
    let from_json = Folder::with("m.tmj", map.to_string()).import("m.tmj");
    for imported in [from_xml, from_json] {
        assert_eq!(
            format!("{:?}", imported.def.entities[0].properties["loot"]),
            r#"List([Number(3), Text("platform-91"), List([Text("a")]), Table({"odds": Number(0.5)})])"#
        );
    }
}

#[test]
fn an_object_takes_its_line_from_its_template_unless_it_has_a_shape_of_its_own() {
    let lift = object(1, "type='Lift'", &points("route", 2));
    let path = |template: &str, own: &str| {
        let route = format!(r#"<object id="2" template="t.tx" x="5" y="5">{own}</object>"#);
        let template = format!("<template><object>{template}</object></template>");
        let imported =
            folder(&objects("A", &(lift.clone() + &route))).and("t.tx", template).import("map.tmx");
        imported.def.platforms[0].motion.clone().unwrap().path
    };
    let (line, polygon) =
        (r#"<polyline points="0,0 9,0 9,9"/>"#, r#"<polygon points="0,0 5,0 5,5"/>"#);
    let open = PathDef::Waypoints { points: vec![Vec2::int(9, 0), Vec2::int(9, 9)], looped: false };
    assert_eq!([path(line, ""), path(polygon, line)], [open.clone(), open]);
}

#[test]
fn an_early_layer_lies_at_its_x_and_y_in_tiles() {
    let moved = layer("Ground", "1").replace("<layer ", "<layer x='2' y='1' ");
    assert_eq!(import(&moved).rows(), ["", "..#"]);
}

#[test]
fn solids_on_a_parallax_layer_are_reported() {
    let far = |name| import(&format!("<group parallaxx='0.5'>{}</group>", layer(name, "1")));
    assert!(far("Walls").says("warnings", "has parallax"));
    assert!(!far("Clouds").says("warnings", "parallax"));
}

#[test]
fn a_world_lists_its_maps() {
    let world = json!({ "maps": [{ "fileName": "a.tmx" }], "patterns": [{ "regexp": "b.*" }] });
    Folder::with("all.world", world.to_string())
        .refuses("all.world", &["a world", "\"a.tmx\"", "\"b.*\""]);
}

#[test]
fn files_saved_on_windows_read_like_clean_ones() {
    let sign =
        object(1, "", "<properties><property name='text'>two\nlines</property></properties>");
    let rules = "[layers]\nRock = 'Solid'\n[set.Rock]\nnote = \'\'\'\na\nb\'\'\'\n";
    let read = |saved: fn(&str) -> String| {
        let content = layer("Rock", "1,1") + &objects("A", &sign) + SPAWN;
        let folder = Folder::with("m.tmx", saved(&map(&content)));
        folder.and("m.rules.toml", saved(&format!("rules = 2\n{rules}"))).import("m.tmx").def
    };
    let clean = read(str::to_owned);
    assert_eq!(clean.own_tiles[0].tags.text("note"), Some("a\nb"));
    assert_eq!(read(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))), clean);
}
