//! Each warning fires on its slip, and not on the nearest sound design.

use foothold::level::WarningKind::{self, *};
use foothold::level::{Level, Warning};

/// A floor from (0, 32) to (128, 64), with a spawn on its left end.
const ROOM: &str = "tiles = '''\n\nP\n########\n########\n'''\n";

fn warnings(text: &str) -> Vec<Warning> {
    Level::from_toml(&format!("{ROOM}{text}")).expect(text).warnings()
}

fn kinds(text: &str) -> Vec<WarningKind> {
    warnings(text).iter().map(Warning::kind).collect()
}

#[test]
fn each_slip_is_found_and_its_mended_form_is_not() {
    // The kind, the level with `?` in it, and what makes that a slip and sound.
    let cases = [
        (Buried, "platform = [{ at = [32, ?] }]", "32", "31"),
        (Buried, "platform = [{ at = [32, 32], grapple_sides = ? }]", "0", "4"),
        (
            Buried,
            "platform = [{ at = [100, 40] }, { at = [128, 0], size = [40, 99]? }]",
            "",
            ", crumble = {}",
        ),
        (Buried, "platform = [{ at = [8, 40], move.offset = [?, 0] }]", "72", "73"),
        (Buried, "platform = [{ at = [0, ?], move.offset = [90, 0] }]", "10", "0"),
        (
            Buried,
            "platform = [{ at = [0, 10], move.offset = [90, 0], starts_off = ? }]",
            "false",
            "true",
        ),
        (Buried, "zone = [{ kind = 'goal', at = [64, ?] }]", "32", "31"),
        (Buried, "zone = [{ kind = 'checkpoint', at = [64, ?] }]", "17", "16"),
        (BadStart, "zone = [{ kind = 'hazard', at = [?, 16] }]", "13", "14"),
        (BadStart, "zone = [{ kind = 'goal', at = [?, 16] }]", "13", "14"),
        (BadStart, "zone = [{ kind = 'checkpoint', at = [?, 0] }]", "126", "125"),
        (
            BadStart,
            "spawn = [{ at = [200, 0] }]\nplatform = [{ at = [300, 60], move.offset = [?, 0] }]",
            "90",
            "-190",
        ),
        (
            BadStart,
            "spawn = [{ at = [64, -90] }]\nzone = [{ kind = 'hazard', at = [64, ?] }]",
            "16",
            "32",
        ),
        (
            BelowKillY,
            "kill_y = 100\nplatform = [{ at = [0, 200], move.offset = [0, ?] }]",
            "-9",
            "-90",
        ),
        (BelowKillY, "kill_y = ?\nzone = [{ kind = 'goal', at = [0, 200] }]", "175", "176"),
        (ShortPath, "platform = [{ at = [64, 0], move.offset = [?, 0] }]", "0", "1"),
        (
            ShortPath,
            "platform = [{ at = [64, 0], move = { offset = [9, 0], speed = ? } }]",
            "600",
            "540",
        ),
        (
            Duplicate,
            "presets.a.move.offset = [9, 0]\nplatform = [{ preset = 'a' }, { preset = 'a'? }]",
            "",
            ", move.progress = 1",
        ),
        (
            Unused,
            "grapple_tiles = true\nplayer.grapple_range = 0\nprofiles.a.grapple_range = ?",
            "0",
            "9",
        ),
    ];
    for (kind, level, slip, sound) in cases {
        let (before, after) = level.split_once('?').unwrap();
        assert_eq!(kinds(&format!("{before}{slip}{after}")), [kind], "{level}");
        assert_eq!(kinds(&format!("{before}{sound}{after}")), [], "{level}");
    }
}

#[test]
fn a_floor_below_kill_y_is_warned_of_once_and_a_deep_wall_is_not() {
    let level = |rows: &str| {
        Level::from_toml(&format!("kill_y = 9\ntiles = '''\nP\n#\n#\n#\n{rows}'''")).unwrap()
    };
    assert_eq!(level("#\n#").warnings(), []);
    let [warning] = &*level("..#\n....#").warnings() else { panic!() };
    assert_eq!(warning.to_string(), "the `#` in row 4, column 2 is below kill_y (9)");
}

#[test]
fn a_heap_of_slips_ends_with_a_warning_that_the_check_stopped() {
    let kinds =
        kinds(&format!("platform = [{}]", "{ at = [64, 0], one_way = true },".repeat(2000)));
    assert_eq!((kinds.len(), kinds.last()), (1001, Some(&Incomplete)));
}

#[test]
fn a_floor_or_a_hazard_across_an_edge_that_wraps_is_met() {
    let told = |wrap: &str, rows: [&str; 2], rest: &str| {
        let [top, low] = rows;
        let text = format!("wrap = {wrap}\ntiles = '''\n{top}\n.\n.\n{low}\n........'''\n{rest}");
        let warnings = Level::from_toml(&text).expect(&text).warnings();
        warnings.iter().map(Warning::to_string).collect::<Vec<_>>().join("; ")
    };
    assert!(told("[false, false]", ["###", ".P"], "").ends_with("has no floor beneath it"));
    assert_eq!(told("[false, true]", ["###", ".P"], ""), "");
    assert!(told("[false, true]", ["#^#", ".P"], "").ends_with("drops a player into a hazard"));

    let on_the_seam = "spawn = [{ at = [122, 24] }]";
    assert!(told("[false, false]", [".", "#"], on_the_seam).ends_with("has no floor beneath it"));
    assert_eq!(told("[true, false]", [".", "#"], on_the_seam), "");
}

#[test]
fn an_own_tile_is_called_by_its_own_character() {
    let level = Level::from_toml("tiles = 'Q.#'\ntile.Q.like = 'P'").unwrap();
    assert_eq!(
        level.warnings()[0].to_string(),
        "the `Q` in row 0, column 0 has no floor beneath it"
    );
}
