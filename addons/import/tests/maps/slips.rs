//! A slip in one object is a warning, and the rest of the map stays as it is.

use foothold::math::{Fx, Vec2};

use crate::folder::Folder;
use crate::tmx::{
    FLOOR, RULES_2, boxes, folder, import, layer, map, object, objects, points, properties, tileset,
};

#[test]
fn a_wrong_value_costs_its_key_and_names_its_object() {
    let lift = |id, set| object(id, "type='Lift'", &properties(&format!("offset_x=40 {set}")));
    let lifts = [
        lift(1, "speed=-1 wait=2"),
        lift(2, "speed=fast easing=true"),
        lift(3, "speed=7 path=zigzag preset=none"),
    ];
    let spawn = object(4, "type='Spawn'", &properties("facing=north"));
    let imported = import(&objects("A", &(lifts.concat() + &spawn)));
    let motions = [0, 1, 2].map(|index| imported.def.platforms[index].motion.clone().unwrap());
    assert_eq!(motions.each_ref().map(|it| it.speed.floor()), [60, 60, 7]);
    assert!(motions[0].wait.as_secs() == 2 && motions[1].easing && imported.def.spawns.len() == 2);
    for slip in [
        "1: `speed` is left out: move.speed: must be above 0",
        "2: `speed`",
        "3: `path`",
        "3: `preset`",
        "4: `facing`",
    ] {
        assert!(imported.says("warnings", &format!("object {slip}")), "{}", imported.summary);
    }
}

#[test]
fn a_wrong_value_on_a_tile_or_in_a_number_does_too() {
    let imported = import(
        &[RULES_2, &tileset("", &properties("friction=-1 belt=5")), &layer("Walls", "1")].concat(),
    );
    assert_eq!(imported.def.own_tiles[0].surface.belt, Fx::int(5));
    assert!(imported.says("warnings", "`friction` is left out"));
    let comma =
        r#"<properties><property name="crumble_time" type="float" value="0,5"/></properties>"#;
    let imported = import(&objects("Walls", &object(1, "", comma)));
    assert!(imported.says("warnings", "`crumble_time` is left out"));
    assert!(!imported.says("warnings", "quotes"), "{}", imported.summary);
}

#[test]
fn a_mover_with_no_way_to_go_stands_still() {
    let dot = r#"<object id="2"><polyline points="0,0"/></object>"#;
    let slips = [
        (String::new(), "no route or offset"),
        (points("route", 77), "points to an object that is gone"),
        (points("route", 2), "no route or offset"),
        (properties("offset_x=9 speed=0"), "its speed is 0"),
        (properties("path=waypoints"), "no route or offset"),
    ];
    for (children, warning) in slips {
        let imported = import(&objects("A", &(object(1, "type='Lift'", &children) + dot)));
        assert_eq!(boxes(&imported), [[100., 200., 32., 8.]]);
        assert!(
            imported.says("warnings", warning) && imported.says("warnings", "stands still"),
            "{}",
            imported.summary
        );
    }
}

#[test]
fn a_spawn_in_a_solid_is_moved_if_it_is_near_the_open_and_else_left_out() {
    let rock = objects("Walls", r#"<object id="1" x="100" y="200" width="300" height="300"/>"#);
    let with = |spawns: &[[u32; 2]]| {
        let spawns =
            spawns.iter().map(|[x, y]| format!(r#"<object type="spawn" x="{x}" y="{y}"/>"#));
        let content =
            [rock.clone(), objects("A", &spawns.collect::<String>()), FLOOR.into()].concat();
        Folder::with("m.tmx", map(&content))
    };
    let imported = with(&[[250, 400], [120, 500], [50, 500]]).import("m.tmx");
    let places: Vec<_> = imported.def.spawns.iter().map(|it| it.at).collect();
    assert_eq!(places, [Vec2::int(82, 476), Vec2::int(44, 476)]);
    assert!(imported.says(
        "warnings",
        "the object at (250, 400): the spawn is inside a solid, and is left out"
    ));
    assert!(imported.says("warnings", "(120, 500): the spawn was moved"));
    assert!(with(&[[250, 400]; 40]).import("m.tmx").says("warnings", "the map has no spawn"));

    let wide = with(&[[90, 500], [20, 500]])
        .and("m.rules.toml", "profiles.wide.size = [40, 24]")
        .import("m.tmx");
    assert_eq!(wide.def.spawns.len(), 1);
}

#[test]
fn an_object_that_makes_no_sense_is_reported() {
    let slips = [
        (
            "<object x='3e6' width='9' height='9'/><object x='1e300' width='9' height='9'/>",
            "past the limit",
        ),
        ("<object><polygon points=''/></object>", "1 to 4096 corners"),
        ("<object gid='5' width='9' height='9'/>", "its tile 5 is in no tileset"),
    ];
    for (object, warning) in slips {
        assert!(import(&objects("Walls", object)).says("warnings", warning), "{warning}");
    }
}

#[test]
fn a_wrong_setting_of_the_whole_level_is_still_refused() {
    folder(&properties("tick_rate=0")).refuses("map.tmx", &["the level's settings: tick_rate"]);
}

#[test]
fn a_flood_of_slips_is_cut_short() {
    let lifts: String =
        (1..=150).map(|id| object(id, "", &properties("offset_x=9 speed=-1"))).collect();
    let imported = import(&objects("Lifts", &lifts));
    assert_eq!(imported.summary["warnings"][100], "and 50 more");
    assert_eq!(imported.def.platforms.len(), 151);
}

#[test]
fn the_level_does_not_repeat_a_warning_or_blame_the_author_for_our_steps() {
    let warnings = |content: &str| {
        import(&objects("Walls", content)).summary["warnings"].as_array().unwrap().len()
    };
    assert_eq!(warnings(&object(1, "type='Lift'", "")), 1);
    assert_eq!(
        warnings(r#"<object x="200" y="510"><polygon points="0,0 90,-30 90,0"/></object>"#),
        1
    );
    assert_eq!(warnings(r#"<object x="200" y="502" width="9" height="9"/>"#), 1);
}
