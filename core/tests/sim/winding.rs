//! Ropes that bend round corners.

use foothold::level::{Level, Tile};
use foothold::math::{Angle, Fx, Rect, Vec2};
use foothold::sim::*;

use crate::generate;
use crate::support::*;

/// Hooks a beam at (0, -140) from the right at its own height, and swings down past a post whose
/// lower corners are at y = -90.
fn swing(bends: bool, post: &str) -> Run {
    let beam = platform("beam", [-8.0, -148.0, 8.0, 16.0], "grapple_sides = 15");
    let post = platform("post", [-24.0, -100.0, 16.0, 10.0], post);
    let mut run = Run::new(&[
        &format!("rules = 2\nplayer.rope_bends = {bends}"),
        &beam,
        &post,
        &spawn(124.0, -128.0),
    ]);
    run.step(hook());
    run
}

fn hook() -> Input {
    Input::grapple(Angle::from_degrees(px(180.0)))
}

fn bends(run: &Run) -> Vec<Vec2> {
    run.view().bends(0).collect()
}

/// The hook, the bends and the hand.
fn points(run: &Run, slot: usize) -> Vec<Vec2> {
    let (view, player) = (run.view(), &run.state.players()[slot]);
    let ends = view.anchor(player).map(|hook| [hook, player.body().rect().centre()]);
    ends.map_or(Vec::new(), |[hook, hand]| {
        [vec![hook], view.bends(slot).collect(), vec![hand]].concat()
    })
}

fn length(run: &Run) -> Fx {
    points(run, 0).windows(2).fold(Fx::ZERO, |sum, pair| sum + (pair[1] - pair[0]).length())
}

#[test]
fn rope_bends_round_a_post_keeps_its_length_and_unwinds() {
    let (mut run, mut seen) = (swing(true, ""), Vec::new());
    for _ in 0..110 {
        run.step(hook());
        seen.push(bends(&run));
        assert!(length(&run) < px(130.5), "{}", length(&run));
        assert_eq!(
            (run.player().rope().unwrap().length(), run.view().anchor(run.player())),
            (px(130.0), Some(at(0.0, -140.0)))
        );
    }
    seen.dedup();
    let corners = [at(0.0, -132.0), at(-8.0, -90.0), at(-24.0, -90.0)];
    assert_eq!(seen, [0, 1, 2, 3, 2, 1, 0].map(|count| corners[..count].to_vec()));

    let mut straight = swing(false, "");
    straight.until(hook(), |run| run.x() < px(-70.0));
    assert_eq!(bends(&straight), []);
}

#[test]
fn bend_moves_with_its_platform_and_goes_with_it() {
    let mut run = swing(true, &line([-0.05, 0.05], 900));
    run.until(hook(), |run| bends(run).len() == 2);
    for _ in 0..10 {
        run.step(hook());
        assert_eq!(bends(&run)[1], run.platform("post").rect.max);
    }
    run.step(NONE);
    assert!(bends(&run).is_empty() && !run.sections().contains(&13));

    let mut run = swing(
        true,
        "crumble = { trigger = 'timer', time_before_crumble = 0.5, crumble_time = 0.35 }",
    );
    run.hold(hook(), 49);
    assert_eq!(bends(&run).len(), 2);
    run.step(hook());
    assert_eq!(bends(&run), [at(0.0, -132.0)]);
}

#[test]
fn platform_that_runs_into_a_still_rope_bends_it() {
    let beam = platform("beam", [-20.0, -148.0, 40.0, 8.0], "grapple_sides = 15");
    let ram = platform("ram", [-40.0, -100.0, 16.0, 10.0], &line([1.0, 0.0], 60));
    let mut run = Run::new(&["player.rope_bends = true", &beam, &ram, &spawn(-6.0, 0.0)]);
    run.hold(Input::GRAPPLE, 60);
    assert!(bends(&run).contains(&at(36.0, -100.0)) && run.x() > px(15.0), "{:?}", bends(&run));
}

#[test]
fn rope_never_passes_through_still_solids() {
    let mut bent = 0;
    for seed in 0..generate::level_count() {
        let mut def = generate::level(seed);
        let flat = |&(.., tile): &(u32, u32, Tile)| tile.slope().is_none();
        (def.tiles, def.grapple_tiles) = (def.tiles.iter().filter(flat).collect(), true);
        def.platforms.retain(|it| it.motion.is_none() && it.crumble.is_none());
        (def.rules, def.player) = (2, Default::default());
        def.player.rope_bends = true;
        let Ok(level) = Level::new(def) else { continue };
        let mut run = Run::of(Platformer::new(level, Setup::new(2)).unwrap());
        for inputs in generate::inputs(seed, 300) {
            run.step_all(&inputs.map(|input| Some(input? | Input::GRAPPLE | input?)));
            let points = points(&run, 0);
            bent += usize::from(points.len() > 2);
            for pair in points.windows(2) {
                let along = (1..8).map(|eighths| pair[0] + (pair[1] - pair[0]) * eighths / 8);
                let is_deep = |point: Vec2| {
                    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
                        .map(|(x, y)| point + Vec2::int(x, y) / 4);
                    corners
                        .iter()
                        .all(|&at| run.view().is_blocked(Rect::new(at, Vec2::int(1, 1) / 64)))
                };
                assert!(
                    !along.into_iter().any(is_deep),
                    "seed {seed}, tick {}: {points:?}",
                    run.state.tick()
                );
            }
        }
    }
    assert!(bent > 300, "{bent}");
}
