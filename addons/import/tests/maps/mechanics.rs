//! Surfaces, triggers, doors and wrapping, as properties.

use foothold::level::{CrumbleTrigger, MotionTrigger, PlatformDef};
use foothold::math::Fx;
use serde_json::json;

use crate::tmx::{RULES_2, import, layer, object, objects, points, properties, tileset};

/// The first platform, which has these properties, beside a zone called `pad`.
fn platform(rules: &str, class: &str, set: &str) -> PlatformDef {
    let things = object(1, &format!("type='{class}'"), &properties(set))
        + &object(2, "type='Plate' name='pad'", "");
    import(&format!("{rules}{}", objects("A", &things))).def.platforms.remove(0)
}

#[test]
fn under_rules_1_a_new_key_counts_only_in_its_long_form() {
    let friction = |rules, set| platform(rules, "Platform", set).surface.friction;
    assert_eq!(friction("", "friction=2"), Fx::ONE);
    assert_eq!(
        [friction("", "surface.friction=2"), friction(RULES_2, "Friction=2")],
        [Fx::int(2); 2]
    );
    let trigger = |rules, set| platform(rules, "Lift", set).motion.unwrap().trigger;
    assert_eq!(trigger("", "trigger=stand"), MotionTrigger::Always);
    assert_eq!(trigger("", "move_trigger=stand"), MotionTrigger::Stand);
    assert_eq!(trigger(RULES_2, "trigger=Manual"), MotionTrigger::Manual);
    assert_eq!(trigger("", "move.switch=pad"), MotionTrigger::Switch("pad".into()));
}

#[test]
fn a_switch_drives_a_mover_and_makes_a_door_of_anything_else() {
    let pad = || MotionTrigger::Switch("pad".into());
    let wired = |class, set| {
        let platform = platform(RULES_2, class, set);
        (platform.motion.map(|it| it.trigger), platform.switch.is_some(), platform.starts_off)
    };
    assert_eq!(wired("Lift", "switch=pad"), (Some(pad()), false, false));
    assert_eq!(wired("Platform", "switch=pad starts_off=true"), (None, true, true));
    assert_eq!(
        wired("Lift", "switch=pad trigger=stand"),
        (Some(MotionTrigger::Stand), true, false)
    );
    assert_eq!(wired("Lift", "switch=pad door_switch=pad"), (Some(pad()), true, false));
}

#[test]
fn a_switch_that_is_gone_or_is_no_zone_is_reported() {
    for (id, warning) in [(77, "points to object 77"), (91, "no zone has the id")] {
        let imported = import(&format!(
            "{RULES_2}{}",
            objects("Walls", &object(1, "", &points("switch", id)))
        ));
        assert!(imported.says("warnings", warning) && imported.def.platforms[0].switch.is_none());
    }
}

#[test]
fn on_a_platform_that_moves_and_crumbles_each_trigger_finds_its_own() {
    let triggers = |set| {
        let platform = platform(RULES_2, "MovingCrumblingPlatform", set);
        (platform.motion.unwrap().trigger, platform.crumble.unwrap().trigger)
    };
    assert_eq!(triggers("trigger=touch"), (MotionTrigger::Always, CrumbleTrigger::Touch));
    assert_eq!(triggers("trigger=manual"), (MotionTrigger::Manual, CrumbleTrigger::Stand));
    assert_eq!(
        triggers("trigger=timer move_trigger=stand"),
        (MotionTrigger::Stand, CrumbleTrigger::Timer)
    );
}

#[test]
fn a_surface_on_tiles_or_a_drawn_slope_makes_the_levels_own_tiles() {
    let slope = format!(
        r#"<object y="48"><polygon points="0,0 32,-32 32,0"/>{}</object>"#,
        properties("belt=5")
    );
    let content = [
        RULES_2,
        &tileset("", &properties("belt=5")),
        &layer("Walls", "1,2,1"),
        &objects("Walls", &slope),
    ];
    let imported = import(&content.concat());
    assert_eq!(imported.rows(), ["A#A", ".B", "BA"]);
    let tiles = imported.def.own_tiles.iter().map(|it| (it.like.symbol(), it.surface.belt.floor()));
    assert_eq!(tiles.collect::<Vec<_>>(), [('#', 5), ('/', 5)]);
}

#[test]
fn a_map_wraps_at_its_own_size_and_not_at_its_last_tile() {
    let text =
        crate::tmx::map(&(properties("rules=2 wrap_x=true wrap_y=true") + &layer("Walls", "1")));
    let imported = crate::folder::Folder::with("m.tmx", text).import("m.tmx");
    assert_eq!((imported.def.wrap.columns, imported.def.wrap.rows), (Some(4), Some(40)));
    assert_eq!(imported.summary["unused_properties"], json!([]));
}
