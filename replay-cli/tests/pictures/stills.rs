use std::fmt::Write;

use crate::common::Folder;
use crate::picture::{HAZARD, MOVING, PLAYERS, Picture, SKY};

/// A pixel of the picture is a pixel of `everything.toml`.
const TO_SCALE: &str = "--area 0,0,640,288 --size 640x288";

fn floor(tiles: usize) -> String {
    format!("tiles = '''\n{0}P.P{0}\n{1}\n'''", ".".repeat(tiles / 2), "#".repeat(tiles + 3))
}

#[test]
fn each_thing_is_drawn_where_the_level_has_it() {
    let picture = Folder::with_everything().render(&format!("everything.toml {TO_SCALE}"));
    assert_eq!(picture.extent(PLAYERS[0]), Some([34, 216, 46, 240]));
    let (edge, ground, hook) = ([0x8e, 0xa2, 0xcc], [0x2b, 0x36, 0x50], [0xf7, 0xe0, 0x5e]);
    for (thing, x, y, colour) in [
        ("floor", 100, 240, edge),
        ("ground", 100, 256, ground),
        ("over a slope", 204, 242, SKY),
        ("under a slope", 194, 252, ground),
        ("ledge", 60, 96, edge),
        ("under a ledge", 60, 108, SKY),
        ("spike", 260, 270, HAZARD),
        ("hanging spike", 164, 17, HAZARD),
        ("moving platform", 170, 200, MOVING),
        ("crumbling platform", 290, 152, [0xd6, 0xa5, 0x6f]),
        ("hookable bottom", 36, 143, hook),
        ("plain top", 36, 128, edge),
        ("coin", 304, 134, [0xb5, 0x9c, 0xf5]),
    ] {
        assert_eq!(picture.at(x, y), colour, "{thing}");
    }
    for (thing, x, y) in [("ladder", 114, 150), ("path", 300, 203), ("trigger", 256, 32)] {
        assert_ne!(picture.at(x, y), SKY, "{thing}");
    }
}

#[test]
fn a_replay_is_drawn_where_its_trace_says() {
    let folder = Folder::with_everything();
    folder.record("everything.toml", "10 right | -\n20 right jump | right\n", "run.fhr");
    let picture = folder.render(&format!("run.fhr --tick 25 {TO_SCALE}"));
    let line = folder.json("trace run.fhr --from 25 --to 25");
    for (slot, colour) in PLAYERS.into_iter().enumerate() {
        let [left, _, _, bottom] = picture.extent(colour).unwrap();
        let [x, y] = ["x", "y"].map(|key| line["players"][slot][key].as_f64().unwrap());
        assert!(
            (left as f64 - x).abs() <= 1.0 && (bottom as f64 - y - 24.0).abs() <= 1.0,
            "{slot}"
        );
    }
}

#[test]
fn a_crumbling_platform_shakes_fades_and_leaves_an_outline() {
    let folder = Folder::with_everything();
    let [early, stable, crumbling, later, removed] = [10, 50, 80, 115, 150].map(|tick| {
        folder.render(&format!("everything.toml --tick {tick} --area 172,148,40,16 --size 80x32"))
    });
    let brightest = |picture: &Picture| picture.pixels.iter().map(|pixel| pixel[0]).max();
    assert!(early == stable);
    assert!(
        brightest(&stable) > brightest(&crumbling) && brightest(&crumbling) > brightest(&later)
    );
    let is_outside = |index: usize| !(8..24).contains(&(index / 80));
    let spills =
        |it: &Picture| it.pixels.iter().enumerate().any(|(at, p)| is_outside(at) && p[0] > 0x40);
    assert!(spills(&crumbling) && !spills(&stable));
    assert_eq!(removed.at(60, 16), SKY);
    assert_ne!(removed.at(8, 8), SKY);
}

#[test]
fn a_rope_runs_from_the_player_to_the_hook() {
    let folder = Folder::with_everything();
    folder.record("everything.toml", "5 grapple\n5 -\n", "run.fhr");
    let [hooked, free] = [5, 10].map(|t| folder.render(&format!("run.fhr --tick {t} {TO_SCALE}")));
    assert!((150..210).all(|y| hooked.at(40, y) != SKY && free.at(40, y) == SKY));
}

#[test]
fn a_player_looks_the_way_they_face() {
    let folder = Folder::with_everything();
    let [left, right] = ["left", "right"].map(|facing| {
        folder.write("one.toml", format!("[[spawn]]\nat = [0, 0]\nfacing = '{facing}'"));
        let picture = folder.render("one.toml --area 0,0,12,24 --size 48x96");
        picture.extent([0x0d, 0x11, 0x1b]).unwrap()
    });
    assert!(left[2] <= 30 && right[0] >= 18, "{left:?} {right:?}");
}

#[test]
fn the_camera_widens_for_players_who_part_and_then_points_to_the_lost_one() {
    let folder = Folder::with_everything();
    folder.write("long.toml", floor(400));
    folder.record("long.toml", "900 left | right\n", "run.fhr");
    let heights = |arguments: &str| {
        let picture = folder.render(&format!("run.fhr --size 640x360 {arguments}"));
        PLAYERS
            .map(|colour| picture.extent(colour).map(|[left, top, _, bottom]| (left, bottom - top)))
    };
    let [near, apart, lost] = ["--tick 0", "--tick 200", "--tick 900"].map(heights);
    assert!(apart.iter().zip(near).all(|(apart, near)| apart.unwrap().1 < near.unwrap().1));
    assert!((300..330).contains(&lost[0].unwrap().0) && lost[1].unwrap().0 > 600, "{lost:?}");
    assert!((300..330).contains(&heights("--tick 900 --follow 1")[1].unwrap().0));
}

#[test]
fn a_level_of_large_tiles_looks_like_one_of_small_tiles() {
    let folder = Folder::with_everything();
    folder.write("small.toml", floor(100));
    folder.write(
        "large.toml",
        format!("tile_size = 128\n{}\n[player]\nsize = [96, 192]", floor(100)),
    );
    assert!(folder.render("small.toml --follow") == folder.render("large.toml --follow"));
}

#[test]
fn the_far_end_of_the_world_is_as_sharp_as_its_middle() {
    let folder = Folder::with_everything();
    let [middle, far] = [0, 1_920_000].map(|x| {
        let platform = format!("[[platform]]\nat = [{x}, 24]\nsize = [33, 8]\ncrumble = {{}}");
        folder.write("one.toml", format!("[[spawn]]\nat = [{x}, 0]\n{platform}"));
        folder.render("one.toml")
    });
    assert!(middle == far);
}

#[test]
fn a_vast_level_is_shrunk_with_a_note_and_can_be_seen_in_part() {
    let (folder, mut level) = (Folder::with_everything(), "[[spawn]]\nat = [0, -24]\n".to_owned());
    level += "[[zone]]\nkind = 'hazard'\nat = [0, 64]\nsize = [2000000, 16]\n";
    for x in (0..2_000_000).step_by(1000) {
        writeln!(level, "[[platform]]\nat = [{x}, 0]\nsize = [64, 8]").unwrap();
    }
    folder.write("vast.toml", level);
    assert!(folder.run("render vast.toml -o all.png").exits(0).stderr.contains("to 4096x32"));
    let part = folder.render("vast.toml --area 1000000,-100,320,200 --size 320x200");
    assert_eq!(part.extent(HAZARD).map(|[.., bottom]| bottom), Some(180));
}
