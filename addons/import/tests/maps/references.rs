//! Properties that point to objects.

use foothold::level::{Level, PathDef};
use foothold::math::Vec2;

use crate::tmx::{RULES_2, boxes, folder, import, object, objects, points, properties};

const LINE: &str = r#"<object id="2" name="rail"><polyline points="0,0 0,-48"/></object>"#;

fn pointing_to(target: &str) -> (Level, String) {
    let content = objects("A", &(object(1, "type='Lever'", &points("opens", 2)) + target));
    let level = folder(&content).load("map.tmx").unwrap().level;
    let id = level.def().entities[0].text("opens").unwrap().to_owned();
    (level, id)
}

#[test]
fn a_reference_is_the_id_that_its_target_has_in_the_level() {
    let namesakes = [3, 2].map(|id| object(id, "type='Platform' name='door'", "")).concat();
    let (level, id) = pointing_to(&namesakes);
    assert_eq!(
        (&*id, level.def().platforms[level.platform_index(&id).unwrap()].at.x.floor()),
        ("door-2", 200)
    );

    let (level, id) = pointing_to(&object(2, "type='Goal'", ""));
    assert_eq!(level.zone_index(&id), Some(0));
    let (level, id) = pointing_to(&object(2, "type='Chest'", ""));
    assert_eq!((&*id, &*level.entity_named(&id).unwrap().class), ("Chest-2", "Chest"));
    assert_eq!(level.def().entities[0].id, "");
    let (level, id) = pointing_to(&object(2, "type='Spawn' name='home'", ""));
    assert_eq!((&*id, level.spawn_tags(0).unwrap().text("id")), ("home", Some("home")));
}

#[test]
fn a_dangling_reference_is_a_warning_and_an_unset_one_is_not() {
    let lever = |rules: &str, id| {
        import(&format!("{rules}{}", objects("A", &object(1, "", &points("opens", id)))))
    };
    assert!(lever("", 77).says("warnings", r#"object 1: \"opens\" points to object 77"#));
    assert!(lever("", 77).def.entities[0].properties.is_empty());
    assert!(lever(RULES_2, 0).def.entities[0].properties.is_empty());
    assert!(!lever(RULES_2, 0).says("warnings", "opens"));
}

#[test]
fn a_mover_finds_its_route_by_reference_or_by_name() {
    for route in
        [points("route", 2), points("Path", 2), properties("line=rail"), properties("route=rail")]
    {
        let imported = import(&objects("A", &(object(1, "type='Lift'", &route) + LINE)));
        let path = imported.def.platforms[0].motion.clone().unwrap().path;
        assert_eq!(
            (path, imported.def.entities.len()),
            (PathDef::Line { offset: Vec2::int(0, -48) }, 0),
            "{route}"
        );
    }
    let stops = r#"<properties><property name="route" type="list"><item type="object" value="3"/><item type="object" value="2"/></property></properties>"#;
    let content = [object(1, "type='Lift'", stops), object(2, "", ""), object(3, "", "")].concat();
    let points = vec![Vec2::int(200, 0), Vec2::int(100, 0)];
    let path = import(&objects("A", &content)).def.platforms[0].motion.clone().unwrap().path;
    assert_eq!(path, PathDef::Waypoints { points, looped: false });
}

#[test]
fn the_route_of_an_enemy_reaches_the_game() {
    let def = import(&objects("A", &(object(1, "type='Bat'", &points("route", 2)) + LINE))).def;
    assert_eq!((def.entities[0].text("route"), &*def.entities[1].id), (Some("rail"), "rail"));
    assert!(def.entities[1].properties.contains_key("points"));
}

#[test]
fn a_mover_that_is_only_a_line_follows_it() {
    let template =
        r#"<template><object type="Lift"><polyline points="0,0 0,-48"/></object></template>"#;
    let lift = objects("A", r#"<object id="1" template="lift.tx" x="100" y="200"/>"#);
    let imported = folder(&lift).and("lift.tx", template).import("map.tmx");
    assert_eq!(boxes(&imported), [[76., 196., 48., 8.]]);
    let path = imported.def.platforms[0].motion.clone().unwrap().path;
    assert_eq!(path, PathDef::Line { offset: Vec2::int(0, -48) });
    assert!(imported.says("warnings", "only a line"));
}
