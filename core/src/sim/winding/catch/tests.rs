use super::*;
use crate::game::work::metered;
use crate::level::{Level, LevelDef, MotionDef, PathDef, PlatformDef, SpawnDef, Tile, Wrap};
use crate::math::Random;
use crate::sim::changes::Changes;

/// The smallest that wraps both ways, with a tile and a moving platform.
fn tiny_level() -> Level {
    let mut post = PlatformDef::new("post", Vec2::int(40, 8), Vec2::int(3, 3));
    post.motion = Some(MotionDef::new(PathDef::Line { offset: Vec2::int(10, 40) }, Fx::int(900)));
    let def = LevelDef {
        tiles: [(0, 3, Tile::Solid)].into_iter().collect(),
        wrap: Wrap { columns: Some(4), rows: Some(4) },
        platforms: vec![post],
        spawns: vec![SpawnDef::new(Vec2::ZERO)],
        ..LevelDef::default()
    };
    Level::new(def).unwrap()
}

#[test]
fn searching_in_parts_finds_the_corner_that_one_search_does() {
    let (level, changes, mut random, mut caught) =
        (tiny_level(), Changes::default(), Random::new(1), 0);
    let mut point = |reach: i32| {
        let mut part = || Fx::ratio(random.below(8 * reach as u32) as i32 - 4 * reach, 4);
        Vec2::new(part(), part())
    };
    for tick in 1..400 {
        let (from, to, scene) =
            (point(50), point(400), Scene::new(&level, &changes, 0, tick, true));
        let stretch = match tick % 3 {
            0 => Stretch::snapping(from, to + point(40), to),
            _ => Stretch::moving([from, from + point(3)], [to, to + point(9)]),
        };
        let whole = stretch.first_corner_in_parts(&scene, Fx::int(MAX_ROPE_PX));
        assert_eq!(stretch.first_corner_in_parts(&scene, Fx::int(40)), whole, "{tick}");
        caught += u32::from(whole.is_some());
    }
    assert!(caught > 200, "{caught}");
}

#[test]
fn rope_ten_times_as_long_is_about_ten_times_the_work() {
    let (level, changes) = (tiny_level(), Changes::default());
    let scene = Scene::new(&level, &changes, 0, 1, true);
    let [short, long] = [1000, 10_000].map(|length| {
        let hand = [Vec2::int(length, length), Vec2::int(length + 2, length)];
        metered(u64::MAX, || Stretch::moving([Vec2::ZERO; 2], hand).first_corner(&scene)).unwrap().1
    });
    assert!(long < 15 * short, "{short} and {long}");
}
