//! What each key means.

use std::time::Duration;

use foothold::level::*;
use foothold::math::{Fx, Vec2};

use crate::def;

const FULL: &str = r#"name = "Première"
tick_rate = 50.0
tile_size = 0x20
grapple_tiles = true
kill_y = 2_000
tiles = '''
.P
#-/\H^CG
'''

[player]
size = [10, 20.5]
coyote_time = 0.3

[profiles.heavy]
gravity = 1500

[[spawn]]
at = [16, -80]
facing = "left"

[[entity]]
class = "coin"
at = [96, 40]
size = [8, 8]
properties = { value = 5, tags = ["é", true], drop = { odds = 0.5 } }

[[platform]]
id = "lift"
at = [640, 128]
size = [40, 4]
one_way = true
grapple_sides = ["top", "bottom"]
crumble = { time_before_crumble = 1, crumble_time = 2, respawn_time = 4, trigger = "timer", phase = 5 }

[platform.move]
path = "sine"
offset = [256, 0]
speed = 1.2e2
progress = 0.25
easing = true
wait = 0.1
amplitude = -24
waves = 2.5

[[zone]]
id = "exit"
kind = "goal"
at = [400, 96]
size = [16, 32]
"#;

#[test]
fn every_key_reaches_its_field() {
    let mut expected = LevelDef::default();
    expected.name = "Première".into();
    (expected.tick_rate, expected.tile_size, expected.grapple_tiles) = (50, 32, true);
    expected.kill_y = Some(Fx::int(2000));
    use Tile::*;
    let row = [Solid, OneWay, SlopeUp, SlopeDown, Ladder, Hazard, Checkpoint, Goal];
    expected.tiles =
        (0..).zip(row).map(|(column, tile)| (column, 1, tile)).chain([(1, 0, Spawn)]).collect();
    expected.player.size = Vec2::new(Fx::int(10), Fx::ratio(41, 2));
    expected.player.coyote_time = Duration::from_millis(300);
    expected.profiles = vec![Profile::new("heavy", expected.player.clone())];
    expected.profiles[0].tuning.gravity = Fx::int(1500);
    expected.spawns = vec![SpawnDef::new(Vec2::int(16, -80))];
    expected.spawns[0].facing = Facing::Left;
    expected.zones =
        vec![ZoneDef::new("exit", ZoneKind::Goal, Vec2::int(400, 96), Vec2::int(16, 32))];

    let mut coin = Entity::new("coin", Vec2::int(96, 40), Vec2::int(8, 8));
    coin.properties.extend([
        ("value".into(), Property::Number(Fx::int(5))),
        ("tags".into(), Property::List(vec![Property::Text("é".into()), Property::Flag(true)])),
        (
            "drop".into(),
            Property::Table([("odds".into(), Property::Number(Fx::ratio(1, 2)))].into()),
        ),
    ]);
    expected.entities = vec![coin];

    let path = PathDef::Sine {
        offset: Vec2::int(256, 0),
        amplitude: Fx::int(-24),
        waves: Fx::ratio(5, 2),
    };
    let (mut motion, mut crumble) = (MotionDef::new(path, Fx::int(120)), CrumbleDef::default());
    (motion.progress, motion.easing, motion.wait) =
        (Fx::ratio(1, 4), true, Duration::from_millis(100));
    [crumble.time_before_crumble, crumble.crumble_time, crumble.respawn_time, crumble.phase] =
        [1, 2, 4, 5].map(Duration::from_secs);
    crumble.trigger = CrumbleTrigger::Timer;
    let mut lift = PlatformDef::new("lift", Vec2::int(640, 128), Vec2::int(40, 4));
    (lift.one_way, lift.grapple_sides) = (true, Sides::from_mask(5).unwrap());
    (lift.motion, lift.crumble) = (Some(motion), Some(crumble));
    expected.platforms = vec![lift];

    assert_eq!(Level::from_toml(FULL).unwrap().def(), &expected);
}

#[test]
fn a_level_as_people_save_it_reads_like_a_clean_one() {
    let saved = [
        FULL.replace('\n', "\r\n"),
        format!("\u{feff}{FULL}"),
        FULL.replace(" = ", "\t=\t").replace(".P\n", " P \t\n"),
        FULL.replace("H^CG", "h^cg").replace("\"sine\"", "\"Sine\"").replace("\"top\"", "\"TOP\""),
        format!("\n\n{}", FULL.replace("\n\n", "\n\n \n").trim_end()),
    ];
    for text in saved {
        assert_eq!(
            Level::from_toml(&text).unwrap().def(),
            Level::from_toml(FULL).unwrap().def(),
            "{text}"
        );
    }
}

/// Changing one of these would change the levels that people have written.
#[test]
fn the_defaults_of_rules_1_never_change() {
    let bare = "zone = [{}, {}]
        platform = [{ move = {}, crumble = true }, { move.path = 'sine' }, { move.path = 'circle' },
            { move = { path = 'waypoints', points = [[1, 1]] } }]";
    let spelt_out = "rules = 1\ntick_rate = 60\ntile_size = 16\ngrapple_tiles = false
        zone = [{ id = 'z0', kind = 'trigger', at = [0, 0], size = [16, 16] }, { id = 'z1' }]
        [[platform]]
        id = 'p0'\nat = [0, 0]\nsize = [48, 8]\none_way = false\ngrapple_sides = 0
        move = { path = 'line', offset = [0, 0], speed = 60, progress = 0, easing = false, wait = 0 }
        crumble = { time_before_crumble = 0.75, crumble_time = 0.5, respawn_time = 3, trigger = 'stand' }
        [[platform]]
        id = 'p1'\nmove = { path = 'sine', amplitude = 16, waves = 1 }
        [[platform]]
        move = { path = 'circle', clockwise = true }
        [[platform]]
        move = { path = 'waypoints', points = [[1, 1]], loop = false }";
    assert_eq!(def(bare), def(spelt_out));
}

#[test]
fn a_platform_overrides_its_presets_key_by_key_at_every_depth() {
    let with_presets = "
        presets.base = { size = [9, 9], one_way = true, crumble.respawn_time = 1, move.wait = 2 }
        presets.wavy = { preset = 'base', move = { path = 'sine', offset = [50, 0], amplitude = 5 } }
        platform = [
            { preset = 'wavy', at = [7, 7], one_way = false, move.amplitude = 6, crumble.crumble_time = 2 },
            { preset = 'wavy', move.path = 'line', crumble = false },
        ]";
    let without = "[[platform]]
        at = [7, 7]\nsize = [9, 9]\ncrumble = { respawn_time = 1, crumble_time = 2 }
        move = { path = 'sine', offset = [50, 0], amplitude = 6, wait = 2 }
        [[platform]]
        size = [9, 9]\none_way = true\nmove = { offset = [50, 0], wait = 2 }";
    assert_eq!(def(with_presets), def(without));
}

#[test]
fn the_order_of_profiles_in_the_file_changes_nothing() {
    let [a, b] = ["[profiles.a]\ngravity = 1\n", "[profiles.b]\ngravity = 2\n"];
    assert_eq!(def(&format!("{b}{a}")), def(&format!("{a}{b}")));
}

#[test]
fn every_built_in_level_loads() {
    let names: Vec<_> =
        Level::built_in_names().filter(|name| Level::built_in(name).is_some()).collect();
    assert_eq!(names, ["arena", "first-steps", "gauntlet", "lifts", "grapple", "brawl", "works"]);
    assert!(Level::built_in("attic").is_none());
}
