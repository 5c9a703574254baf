//! The shapes of tiles and objects.

use serde_json::json;

use crate::folder::Folder;
use crate::imported::Imported;
use crate::tmx::{CELL, SPAWN, boxes, folder, import, layer, map, numbers, objects, tileset};

/// A tileset whose first tile has these collision shapes.
fn outlined(shapes: &str) -> String {
    tileset(CELL, &objects("", shapes))
}

fn polygon(points: &str) -> String {
    format!(r#"<object><polygon points="{points}"/></object>"#)
}

fn zones(imported: &Imported) -> Vec<[f64; 4]> {
    imported.def.zones.iter().map(|zone| numbers(zone.rect())).collect()
}

const LOW: &str = r#"<object y="10" width="16" height="6"/>"#;

#[test]
fn a_tiles_boxes_are_used_as_drawn_and_join_their_neighbours() {
    let floor = import(&(outlined(LOW) + &layer("Walls", "1,1,2,1073741825")));
    assert_eq!(boxes(&floor), [[48., 0., 16., 6.], [0., 10., 32., 6.]]);
    assert_eq!((floor.rows(), &floor.summary["warnings"]), (vec!["..#".into()], &json!([])));
    assert_eq!(zones(&import(&(outlined(LOW) + &layer("Spikes", "1,1")))), [[0., 10., 32., 6.]]);
    let ledge = import(&(outlined(LOW) + &layer("One way", "1")));
    assert_eq!((boxes(&ledge), ledge.def.platforms[0].one_way), (vec![[0., 10., 16., 6.]], true));
    let turned = import(&(outlined(LOW) + &layer("Walls", &(1 | 1 << 29).to_string())));
    assert_eq!(boxes(&turned), [[10., 0., 6., 16.]]);
}

#[test]
fn a_shape_with_a_class_has_its_own_role() {
    let spiked = format!(r#"{LOW}<object type="Spikes" y="6" width="16" height="4"/>"#);
    let imported = import(&(outlined(&spiked) + &layer("Walls", "1")));
    assert_eq!(
        (boxes(&imported), zones(&imported)),
        (vec![[0., 10., 16., 6.]], vec![[0., 6., 16., 4.]])
    );
}

#[test]
fn boxes_from_tiles_take_a_hook_as_tiles_do() {
    let hookable = crate::tmx::properties("grapple_tiles=true");
    let imported = import(&[hookable, outlined(LOW), layer("Walls", "1")].concat());
    assert_eq!(imported.def.platforms[0].grapple_sides.mask(), 15);
}

#[test]
fn a_tile_object_has_its_tiles_shapes_scaled_flipped_and_turned() {
    let placed = |shapes: &str, gid: u32, more: &str| {
        let object = format!(r#"<object gid="{gid}" x="32" y="32" {more}/>"#);
        import(&(outlined(shapes) + &objects("Walls", &object)))
    };
    assert_eq!(boxes(&placed(LOW, 1, "width='64' height='32'")), [[32., 20., 64., 12.]]);
    assert_eq!(boxes(&placed(LOW, 1, "rotation='90'")), [[32., 32., 6., 16.]]);
    let slope = polygon("0,16 16,16 16,0");
    assert_eq!(placed(&slope, 1, "").rows(), ["", "../"]);
    assert_eq!(placed(&slope, 1 | 1 << 31, "width='32' height='32'").rows(), [r"..\", r"..#\"]);
}

#[test]
fn a_flipped_slope_turns_round_and_a_ceiling_slope_becomes_steps() {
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
        assert_eq!(imported.rows(), [r"/\/\"]);
        assert_eq!(boxes(&imported)[3], [76., 0., 4., 14.]);
        assert!(imported.says("warnings", "1 tile with a slanted or round shape"));
    }
}

#[test]
fn gentle_and_one_way_slopes_are_known_by_their_shapes() {
    let shapes = [
        "0,16 16,8 16,16",
        "0,8 16,0 16,16 0,16",
        "0,0 16,8 16,16 0,16",
        "0,8.5 15.6,16 0,16 0,12",
        "0,16 16,0 16,16",
    ];
    for (name, symbols) in [("Walls", "1234/"), ("One way", "5678{")] {
        let rows =
            shapes.map(|it| import(&(outlined(&polygon(it)) + &layer(name, "1"))).rows().concat());
        assert_eq!(rows.concat(), symbols);
    }
    let drawn = |name, points| import(&objects(name, &polygon(points))).rows();
    assert_eq!(drawn("Walls", "0,32 64,0 64,32"), ["..12", "12##"]);
    assert_eq!(drawn("One way", "0,0 64,32 0,32"), ["78", "..78"]);
}

#[test]
fn a_slope_goes_by_its_name_or_is_reported() {
    let named = |class| {
        import(&objects("A", &format!(r#"<object type="{class}" width="32" height="16"/>"#)))
    };
    assert_eq!(named("SlopeDown").rows(), ["34"]);
    for class in ["Slope", "slope_left", "SlopeUpLeft"] {
        assert_eq!(boxes(&named(class)), [[0., 0., 32., 16.]]);
        assert!(named(class).says("warnings", "1 object called a slope"), "{class}");
    }
    assert!(import(&layer("Slopes", "1,1")).says("warnings", "2 tiles called a slope"));
}

#[test]
fn a_picture_of_another_size_than_its_cell_is_never_taken_in_silence() {
    let short = import(&(tileset(r#"tilewidth="16" tileheight="8""#, "") + &layer("Walls", "1,1")));
    assert_eq!(boxes(&short), [[0., 8., 32., 8.]]);
    assert!(short.says("notes", "2 tiles of another size"));

    let offset = format!(r#"<tileset firstgid="1" {CELL}><tileoffset x="0" y="4"/></tileset>"#);
    let large = |more, tile| {
        tileset(&format!(r#"tilewidth="48" tileheight="32" {more}"#), tile) + &layer("Walls", "1")
    };
    assert!(import(&large("", "")).says("warnings", "1 tile drawn larger than a cell"));
    assert!(import(&(offset.clone() + &layer("Walls", "1"))).says("warnings", "or off it"));
    assert!(!import(&large(r#"tilerendersize="grid""#, "")).says("warnings", "cell"));
    let trunk = objects("", r#"<object x="8" width="8" height="32"/>"#);
    assert_eq!(boxes(&import(&large("", &trunk))), [[8., -16., 8., 32.]]);

    let scaled = objects("Walls", r#"<object gid="1" x="64" y="96" width="64" height="64"/>"#);
    assert_eq!(boxes(&import(&(offset + &scaled))), [[64., 48., 64., 64.]]);
}

#[test]
fn a_tile_that_is_part_of_an_image_has_that_parts_size() {
    let part = r#"<tileset firstgid="1"><tile id="0" x="32" y="8" width="24" height="8"><image source="a.png" width="99" height="99"/></tile></tileset>"#;
    let imported =
        import(&(part.to_owned() + &objects("Walls", r#"<object gid="1" x="64" y="64"/>"#)));
    assert_eq!(boxes(&imported), [[64., 56., 24., 8.]]);
    assert_eq!(imported.art.tiles[0].source, Some([32, 8, 24, 8]));
}

#[test]
fn a_capsule_has_straight_sides() {
    let imported =
        import(&objects("Walls", r#"<object width="96" height="16"><capsule/></object>"#));
    assert!(boxes(&imported).contains(&[8., 0., 80., 16.]));
}

#[test]
fn where_nothing_is_named_solid_the_tiles_with_collision_shapes_are() {
    let content =
        outlined(r#"<object width="16" height="16"/>"#) + &layer("Tile Layer 1", "1,2,1") + SPAWN;
    let imported = Folder::with("m.tmx", map(&content)).import("m.tmx");
    assert_eq!(imported.rows(), ["#.#"]);
    assert!(imported.says("warnings", "nothing is named solid"));
    assert_eq!(import(&content).rows(), [""; 0]);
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
fn a_box_that_is_drawn_corner_by_corner_is_one_box() {
    let shaky = outlined(&polygon("0,1 1,0 15,0 16,1 16,7 15,8 0,8"));
    assert_eq!(boxes(&import(&(shaky + &layer("Walls", "1,1")))), [[0., 0., 32., 8.]]);
}

#[test]
fn the_name_of_a_tiles_image_gives_no_role_but_shows_a_wrong_one() {
    let painted = |image: &str| {
        import(
            &(tileset(CELL, &format!(r#"<image source="lava/{image}.png"/>"#))
                + &layer("Walls", "1")),
        )
    };
    assert!(
        painted("lavaTop_low")
            .says("warnings", r#"t:0\" became solid by the layer's name, but by its image"#)
    );
    assert!(painted("grassHill_left").says("warnings", "1 tile called a slope"));
    assert_eq!(painted("lava").rows(), ["#"]);
    assert_eq!(painted("grass").summary["warnings"], json!([]));
}

#[test]
fn a_collision_shape_can_come_from_a_template() {
    let folder =
        folder(&(outlined(r#"<object template="rise.tx" y="16"/>"#) + &layer("Walls", "1")));
    assert!(folder.import("map.tmx").says("warnings", "cannot read rise.tx"));
    let rise =
        r#"<template><object type="OneWay"><polyline points="0,0 16,-16"/></object></template>"#;
    assert_eq!(folder.and("rise.tx", rise).import("map.tmx").rows(), ["{"]);
}
