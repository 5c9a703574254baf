//! Properties that set a level's keys, reach the game, or are listed.

use foothold::level::{CrumbleTrigger, PathDef, Sides};
use foothold::math::{Fx, Vec2};
use serde_json::json;

use crate::tmx::{
    CELL, RULES_2, boxes, import, layer, numbers, object, objects, properties, tileset,
};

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

/// A map that has a property of its own on everything.
fn everything(rules: &str) -> String {
    let outline = objects(
        "",
        &format!(r#"<object width="16" height="16">{}</object>"#, properties("of_shape=1")),
    );
    let tiles = tileset(CELL, &(properties("of_tile=1") + &outline));
    let tiles =
        tiles.replace("<tile id=\"0\"", &(properties("of_tileset=1") + "<tile id='0' type='Moss'"));
    let with = |layer: String, set| layer.replace("<data", &(properties(set) + "<data"));
    let things = [
        (1, "Platform", "of_platform=1"),
        (2, "Goal", "of_zone=1"),
        (3, "Spawn", "of_spawn=1"),
        (4, "Coin", ""),
    ];
    let things =
        things.map(|(id, class, set)| object(id, &format!("type='{class}'"), &properties(set)));
    [
        properties(&format!("of_map=1 rules={rules}")),
        tiles,
        with(layer("Walls", "1,2"), ""),
        with(layer("Clouds", "2"), "of_scenery=1"),
        objects("Things", &(properties("of_layer=1") + &things.concat())),
    ]
    .concat()
}

#[test]
fn under_rules_1_every_other_property_is_listed() {
    let imported = import(&everything("1"));
    let all = ["layer", "map", "platform", "scenery", "shape", "spawn", "tile", "tileset", "zone"];
    assert_eq!(imported.summary["unused_properties"], json!(all.map(|it| format!("of_{it}"))));
    assert!(imported.says("notes", "`rules` = 2"));
    assert!(imported.def.platforms[0].tags.is_empty() && imported.def.own_tiles.is_empty());
}

#[test]
fn under_rules_2_the_parts_of_the_level_carry_their_classes_and_properties() {
    let imported = import(&everything("2"));
    assert_eq!(
        imported.summary["unused_properties"],
        json!(["of_scenery", "of_shape", "of_tileset"])
    );
    assert_eq!(imported.rows(), ["A#"]);
    let def = imported.def;
    let all = [
        &def.tags,
        &def.own_tiles[0].tags,
        &def.platforms[0].tags,
        &def.zones[0].tags,
        &def.spawn_tags[&0],
    ];
    let said = all.map(|it| {
        format!("{} {}", it.class, it.properties.keys().cloned().collect::<Vec<_>>().join(" "))
    });
    let meant = [
        " of_map",
        "Moss of_tile",
        "Platform of_layer of_platform",
        "Goal of_layer of_zone",
        "Spawn of_layer of_spawn",
    ];
    assert_eq!((def.rules, said), (2, meant.map(str::to_owned)));
    assert_eq!(def.entities[0].text("of_layer"), Some("1"));
}

#[test]
fn a_ladder_that_a_ledge_displaces_keeps_its_own_properties() {
    let with = |name, set| layer(name, "1").replace("<data", &(properties(set) + "<data"));
    let def =
        import(&[RULES_2, &with("Ladders", "rungs=4"), &with("One way", "creaks=yes")].concat())
            .def;
    assert_eq!(def.zones[0].tags.properties.keys().collect::<Vec<_>>(), ["rungs"]);
}

#[test]
fn an_object_that_is_named_as_its_class_keeps_that_class() {
    let class = |attributes| {
        let content = format!("{RULES_2}{}", objects("Walls", &object(1, attributes, "")));
        import(&content).def.platforms.remove(0).tags.class
    };
    assert_eq!([class("type='Door' name='Door'"), class("name='Door'")], ["Door", ""]);
}

#[test]
fn numbers_and_flags_read_as_people_type_them() {
    let motion = |children: &str| {
        let mut imported = import(&objects("Lifts", &object(1, "", children)));
        imported.def.platforms.remove(0).motion.unwrap()
    };
    let speeds =
        [".5", "+30", "7.", "2e1"].map(|it| motion(&properties(&format!("speed={it}"))).speed);
    assert_eq!(speeds, [Fx::ratio(1, 2), Fx::int(30), Fx::int(7), Fx::int(20)]);
    let flags = ["True", "1", "FALSE", "0", ""].map(|it| {
        motion(&properties(&format!("easing={it}")).replace("value", "type='bool' value")).easing
    });
    assert_eq!(flags, [true, true, false, false, false]);
}
