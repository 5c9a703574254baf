//! The keys of switches, surfaces, own tiles, wrapping, classes and properties.

use foothold::level::*;
use foothold::math::{Fx, Vec2};

use crate::{SPAWN, def, place};

pub(crate) const EVERY_NEW_KEY: &str = r##"
rules = 2
wrap = [true, false]
class = "arena"
properties = { rounds = 5 }
tiles = '''
.R..{}..........
#II#12345678....
'''
player = { solid = true, air_jumps = 2, stays_dead = true }
profiles.spider = { rope_bends = true }
tile.I = { surface = { friction = 0.25 }, class = "ice" }
tile.R = { like = "P", properties.team = "red" }
spawn = [{ at = [100, -90] }, { at = [120, -90], class = "boss" }]
zone = [{ id = "button", class = "plate", properties.opens = "gate" }]
entity = [{ id = "key", class = "item" }, { class = "coin" }, { class = "coin" }]
presets.spring = { surface.bounce = 600, class = "spring", properties.pitch = 1 }

[[platform]]
id = "gate"
at = [0, 99]
starts_off = true
switch = "button"
crumble.once = true

[[platform]]
preset = "spring"
at = [60, 99]
surface.belt = -90
properties.volume = 2
move = { offset = [0, -20], trigger = "switch", switch = "button" }
"##;

#[test]
fn every_new_key_reaches_its_field() {
    let level = Level::from_toml(EVERY_NEW_KEY).unwrap();
    let def = level.def();
    assert_eq!(
        (def.wrap.columns, def.wrap.rows, level.wrap()),
        (Some(16), None, Vec2::int(256, 0))
    );
    assert_eq!((&*def.tags.class, def.tags.integer("rounds")), ("arena", Some(5)));
    let abilities = |it: &Tuning| (it.solid, it.air_jumps, it.stays_dead, it.rope_bends);
    assert_eq!(abilities(&def.player), (true, 2, true, false));
    assert_eq!(abilities(&def.profiles[0].tuning), (true, 2, true, true));

    let row: String = def.tiles.cells().map(|(.., cell)| cell.symbol()).collect();
    assert_eq!((&*row, def.tiles.get(1, 1)), ("R{}#II#12345678", Some(Tile::Solid)));
    let ice = level.tile_def(level.cell_for('I').unwrap()).unwrap();
    assert_eq!((ice.surface.friction, &*ice.tags.class), (Fx::ratio(1, 4), "ice"));
    assert_eq!(level.cell_for('i'), None);

    assert_eq!(level.spawn_tags(0).unwrap().text("team"), Some("red"));
    assert_eq!([1, 2, 3].map(|at| level.spawn_tags(at)), [None, Some(&Tags::new("boss")), None]);

    let opens = def.zones[level.zone_index("button").unwrap()].tags.text("opens").unwrap();
    let gate = &def.platforms[level.platform_index(opens).unwrap()];
    assert!(gate.starts_off && gate.crumble.unwrap().once);
    assert_eq!(gate.switch.as_deref(), Some("button"));
    assert_eq!(level.entity_named("key").unwrap().class, "item");
    assert_eq!(level.entity_named(""), None);

    let lift = &def.platforms[1];
    assert_eq!((lift.surface.belt, lift.surface.bounce), (Fx::int(-90), Fx::int(600)));
    assert_eq!((&*lift.tags.class, lift.tags.properties.len()), ("spring", 2));
    assert_eq!(lift.motion.as_ref().unwrap().trigger, MotionTrigger::Switch("button".into()));
}

#[test]
fn own_tile_may_take_the_place_of_a_built_in_one() {
    let def = def("tiles = '#-'\n[tile.'-']\nsurface.belt = 30");
    assert_eq!(def.tiles.cell(1, 0), Some(def.own_tiles[0].cell()));
    assert_eq!(def.own_tiles[0].like, Tile::OneWay);
}

#[test]
fn slip_in_a_new_key_is_named_with_its_place() {
    for (text, at, cause) in [
        ("platform = [{ switch = 'b' }]", "2:24 'b'", "no zone has the id \"b\""),
        ("platform = [{ move = { trigger = 'switch', switch = 'b' } }]", "2:53 'b'", "no zone"),
        ("platform = [{ move.trigger = 'switch' }]", "2:20 trigger", "follows no zone"),
        ("platform = [{ move.switch = 'b' }]", "2:20 switch", "does nothing"),
        ("platform = [{ move = { trigger = 'stand', progress = 1 } }]", "2:54 1", "waits at A"),
        ("platform = [{ surface.bounce = -1 }]", "2:32 -1", "at least 0"),
        ("platform = [{ friction = 0.1 }]", "2:15 friction", "`surface`"),
        ("tile.ice = {}", "2:6 ice", "not one character"),
        ("tile.'.' = {}", "2:12 {}", "cannot be a dot"),
        ("tile.I.like = 'Z'", "2:15 'Z'", "a built-in tile"),
        ("tile.I = { like = '^', surface = { belt = 1 } }", "2:34 { belt = 1 }", "no floor"),
        ("wrap = true", "2:8 true", "a pair of flags"),
        ("wrap = [true, false]\ntiles = '..#'", "2:8 [true, false]", "48 px wide"),
        ("wrap = [false, true]\ntiles = \"..#\\n.\\n.\\n.\"", "2:8 [false, true]", "outside it"),
        ("player.air_jumps = 256", "2:20 256", "limit of 255"),
        ("entity = [{ id = 'a' }, { id = 'a' }]", "2:32 'a'", "already taken"),
    ] {
        let error = Level::from_toml(&format!("{SPAWN}{text}")).unwrap_err();
        assert_eq!(place(&error), at, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn line_ends_change_a_multi_line_string_only_under_rules_1() {
    for (rules, expected) in [(1, "a\r\nb\r\n"), (2, "a\nb\r\n")] {
        let text = format!("rules = {rules}\n[[entity]]\nclass = \"\"\"a\nb\\r\\n\"\"\"\n");
        assert_eq!(def(&text.replace('\n', "\r\n")).entities[0].class, expected);
    }
}

#[test]
fn indented_tiles_are_reported_when_other_things_have_places() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = |text: &str| {
        std::fs::write(folder.path().join("a.toml"), text).unwrap();
        let file = LevelFile::load(folder.path().join("a.toml")).unwrap();
        file.warnings().map(|(warning, _)| warning.to_string()).collect::<Vec<_>>()
    };
    let tiles = "tiles = \"\"\"\n    .P.\n    ###\n  \"\"\"\n";
    let found = warnings(&format!("{tiles}[[platform]]\nat = [0, 99]"));
    assert!(found.len() == 1 && found[0].contains("by 4, which puts the tiles 64 px"), "{found:?}");
    assert_eq!(warnings(tiles), [""; 0]);
}
