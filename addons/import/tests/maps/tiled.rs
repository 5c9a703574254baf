//! Reading what Tiled writes.

use std::io::Write;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use foothold::level::{CrumbleTrigger, PathDef, Sides};
use foothold::math::{Fx, Vec2};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::folder::Folder;
use crate::tmx::{SPAWN, boxes, folder, import, layer, map, numbers, objects, properties};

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
fn a_flipped_slope_turns_round_and_a_ceiling_slope_is_reported() {
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16"><tile id="1" type="slope_up"/>
        <tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
        </tileset>"#;
    for gid in [1_u32, 2] {
        let flips = [0, 0b100, 0b001, 0b101, 0b010].map(|flips| (gid | flips << 29).to_string());
        let content = format!(
            r#"<tileset firstgid="1" source="sets\t.tsx"/>{}"#,
            layer("Ground", &flips.join(","))
        );
        let imported = folder(&content).and("sets/t.tsx", tileset).import("map.tmx");
        assert_eq!(imported.rows(), [r"/\/\#"]);
        assert!(imported.says("warnings", "1 tile with a smaller collision shape"));
    }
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
fn tile_objects_lie_where_their_alignment_and_rotation_put_them() {
    let placed = |alignment: &str, rotation: i32| {
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="40" tileheight="10" objectalignment="{alignment}"/>"#
        );
        let object = format!(r#"<object gid="1" x="100" y="100" rotation="{rotation}"/>"#);
        boxes(&import(&(tileset + &objects("Walls", &object))))
    };
    assert_eq!(placed("topleft", 0), [[100., 100., 40., 10.]]);
    assert_eq!(placed("center", 0), [[80., 95., 40., 10.]]);
    assert_eq!(placed("bottomright", 0), [[60., 90., 40., 10.]]);
    assert_eq!(placed("unspecified", -270), [[100., 100., 10., 40.]]);
}

#[test]
fn polygons_and_lines_keep_their_shape_or_say_that_they_did_not() {
    let drawn = |shape: &str| {
        import(&objects(
            "Solids",
            &format!(r#"<object x="32" y="32" width="32" height="32">{shape}</object>"#),
        ))
    };
    let corner = drawn(r#"<polygon points="0,0 10,0 10,20 30,20 30,30 0,30"/>"#);
    assert_eq!(boxes(&corner), [[32., 32., 10., 30.], [42., 52., 20., 10.]]);
    assert_eq!(corner.summary["warnings"], json!([]));
    assert_eq!(
        boxes(&drawn(r#"<polyline points="0,0 50,0 50,-9"/>"#)),
        [[32., 32., 50., 1.], [82., 23., 1., 9.]]
    );
    assert_eq!(drawn(r#"<polygon points="0,0 32,-32 32,0"/>"#).rows(), [".../", "../#"]);

    for (shape, area) in [(r#"<polygon points="0,0 90,-30 90,0"/>"#, 1350.), ("<ellipse/>", 804.)] {
        let imported = drawn(shape);
        let covered: f64 = boxes(&imported).iter().map(|it| it[2] * it[3]).sum();
        assert!((covered / area - 1.).abs() < 0.03, "{shape} covers {covered}");
        assert!(imported.says("warnings", "1 object had slanted or round edges"));
    }
}

#[test]
fn a_platform_takes_every_property_and_a_misspelt_one_is_reported() {
    let set = properties(
        "offset_y=-64 Speed=90 progress=0.25 easing=True path=sine amplitude=8 grapple_sides=top,left \
         OneWay=true crumble_time=2 trigger=timer phase=1 wiat=3",
    );
    let imported = import(&objects(
        "A",
        &format!(
            r#"<object name="lift" type="Platform" x="99" width="9" height="9">{set}</object>"#
        ),
    ));
    let platform = &imported.def.platforms[0];
    assert_eq!(
        (&*platform.id, platform.one_way, Some(platform.grapple_sides)),
        ("lift", true, Sides::from_mask(12))
    );
    let (motion, crumble) = (platform.motion.clone().unwrap(), platform.crumble.unwrap());
    assert_eq!(
        (motion.speed, motion.progress, motion.easing),
        (Fx::int(90), Fx::ratio(1, 4), true)
    );
    assert_eq!(
        motion.path,
        PathDef::Sine { offset: Vec2::int(0, -64), amplitude: Fx::int(8), waves: Fx::ONE }
    );
    assert_eq!(
        (crumble.trigger, crumble.phase.as_secs(), crumble.crumble_time.as_secs()),
        (CrumbleTrigger::Timer, 1, 2)
    );
    assert_eq!(imported.summary["unused_properties"], json!(["wiat"]));
}

#[test]
fn a_patrol_between_boundaries_starts_where_it_is_drawn() {
    let set = properties("change_y=2 boundary_top=600 boundary_bottom=490");
    let imported = import(&objects(
        "Moving Platforms",
        &format!(r#"<object x="99" y="115" width="9" height="10">{set}</object>"#),
    ));
    assert_eq!(boxes(&imported), [[99., 140., 9., 10.]]);
    let motion = imported.def.platforms[0].motion.clone().unwrap();
    assert_eq!(motion.path, PathDef::Line { offset: Vec2::int(0, -100) });
    assert_eq!((motion.speed, motion.progress), (Fx::int(120), Fx::ratio(1, 4)));
}

#[test]
fn other_objects_become_entities_and_their_text_stays_text() {
    let imported = import(&objects(
        "Loot&#10;[[zone]]",
        r#"<object x="1" y="2" width="3" height="4" class="co&quot;in"><properties>
          <property name="a.b" type="int" value="5"/><property name="lit" type="bool" value="true"/>
          <property name="sign">'''
[[platform]]</property></properties></object>"#,
    ));
    let [coin] = &*imported.def.entities else { panic!("{:?}", imported.def.entities) };
    assert_eq!((&*coin.class, numbers(coin.rect())), ("co\"in", [1., 2., 3., 4.]));
    assert_eq!((coin.number("a.b"), coin.flag("lit")), (Some(Fx::int(5)), true));
    assert_eq!(coin.text("sign"), Some("'''\n[[platform]]"));
    assert_eq!((imported.def.zones.len(), imported.def.platforms.len()), (0, 1));
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let slow = format!(
        r#"<object id="7" x="99" width="9" height="9">{}</object>"#,
        properties("speed=-1")
    );
    let bomb = format!(
        "<data encoding='base64' compression='zlib'>{}</data>",
        packed("zlib", &[0; 99_999])
    );
    let cases = [
        (
            map(&(objects("Lifts", &slow) + SPAWN)),
            "layer \"Lifts\", object 7: platform[0].move.speed",
        ),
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
        (
            map(&objects(
                "Walls",
                "<object x='1e300' width='9' height='9'/><object x='3e6' width='9' height='9'/>",
            )),
            "limit",
        ),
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

/// A tileset of these attributes, whose first tile has these children.
fn tileset(attributes: &str, tile: &str) -> String {
    format!(r#"<tileset firstgid="1" name="t" {attributes}><tile id="0">{tile}</tile></tileset>"#)
}

#[test]
fn geometry_that_changes_size_is_never_taken_in_silence() {
    let (cell, half) = (r#"tilewidth="16" tileheight="16""#, r#"<object width="16" height="8"/>"#);
    let low = tileset(cell, &objects("", half));
    let offset = format!(r#"<tileset firstgid="1" {cell}><tileoffset x="4" y="0"/></tileset>"#);
    let large = |more| tileset(&format!(r#"tilewidth="48" tileheight="32" {more}"#), "");
    let picture = objects("Walls", r#"<object id="1" gid="1" x="64" y="64"/>"#);
    for (content, warning) in [
        (large("") + &layer("Walls", "1"), "1 tile drawn larger than a cell"),
        (offset + &layer("Walls", "1"), "or off it"),
        (low.clone() + &layer("Spikes", "1,1"), "2 tiles with a smaller collision shape"),
        (low + &picture, "1 object with a smaller collision shape"),
    ] {
        assert!(import(&content).says("warnings", warning), "{warning}");
    }
    let shrunk = import(&(large(r#"tilerendersize="grid""#) + &layer("Walls", "1")));
    assert!(!shrunk.says("warnings", "cell"));
}

#[test]
fn platform_properties_apply_from_a_tile_a_layer_or_a_group_and_others_are_listed() {
    let hookable = tileset("", &properties("grapple_sides=bottom")) + &layer("Walls", "1,1,2");
    let imported = import(&hookable);
    assert_eq!((boxes(&imported), imported.rows()), (vec![[0., 0., 32., 16.]], vec!["..#".into()]));
    assert_eq!(imported.def.platforms[0].grapple_sides.mask(), 1);

    let own = format!(r#"<object id="1" width="32" height="8">{}</object>"#, properties("Speed=7"));
    let lifts = objects("Lifts", &(properties("speed=5 offset_x=40") + &own));
    let imported = import(&format!("<group>{}{lifts}</group>", properties("wait=2 offset_x=1")));
    let motion = imported.def.platforms[0].motion.clone().unwrap();
    assert_eq!(motion.path, PathDef::Line { offset: Vec2::int(40, 0) });
    assert_eq!((motion.speed.floor(), motion.wait.as_secs()), (7, 2));

    let icy = import(&(tileset("", &properties("friction=0 collides=true")) + &layer("Ice", "1")));
    assert_eq!(
        (icy.rows(), &icy.summary["unused_properties"]),
        (vec!["#".into()], &json!(["friction"]))
    );
}

#[test]
fn a_games_own_player_properties_do_not_stop_the_import() {
    let imported = import(&properties("player_lives=3 player_run_speed=90 Player.Gravity=700"));
    let tuning = &imported.def.player;
    assert_eq!((tuning.run_speed.floor(), tuning.gravity.floor()), (90, 700));
    assert_eq!(imported.summary["unused_properties"], json!(["player_lives"]));
}
