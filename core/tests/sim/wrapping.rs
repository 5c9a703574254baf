//! Levels whose edges meet.

use foothold::math::{Angle, Fx, Rect, Vec2};
use foothold::sim::*;

use crate::support::*;

const ACROSS: &str = "wrap = [true, false]";

#[test]
fn running_round_is_running_along_an_endless_floor() {
    let map = tiles("........ ........ ########");
    let mut run =
        Run::new(&[ACROSS, &map, &zone("all", [0.0, 0.0, 128.0, 32.0]), &spawn(20.0, 32.0)]);
    let mut endless =
        Run::new(&[&platform("p", [-900.0, 32.0, 9000.0, 16.0], ""), &spawn(20.0, 32.0)]);
    for tick in 0..300 {
        let before = run.player().body().placements();
        [&mut run, &mut endless]
            .into_iter()
            .for_each(|run| run.step(if tick < 200 { RIGHT } else { LEFT }));
        assert_eq!(run.view().level().offset(run.rect().min, endless.rect().min), Vec2::ZERO);
        assert!(run.grounded() && (Fx::ZERO..=px(128.0)).contains(&run.rect().centre().x));
        let has_wrapped = run.ticks_of(EventKind::Wrapped).contains(&run.state.tick());
        assert_eq!(run.player().body().placements() != before, has_wrapped);
    }
    let counts =
        [EventKind::Wrapped, EventKind::ZoneEntered, EventKind::ZoneLeft].map(|it| run.count(it));
    assert_eq!(counts, [6, 1, 0]);
}

#[test]
fn walls_rays_hazards_and_bodies_are_met_across_the_seam() {
    let mut run = Run::new(&[ACROSS, &tiles("#....... #....... ########"), &spawn(60.0, 32.0)]);
    run.hold(RIGHT, 60);
    assert_eq!(run.rect().max.x, px(128.0));
    let hit = run.view().cast_ray(at(100.0, 8.0), at(900.0, 8.0)).unwrap();
    assert_eq!(hit.point, at(128.0, 8.0));
    assert!(run.view().is_blocked(Rect::new(at(125.0, 4.0), at(4.0, 4.0))));
    assert_eq!(run.view().bodies_in(Rect::new(at(-4.0, 20.0), at(2.0, 2.0))).count(), 1);

    let mut run = Run::new(&[ACROSS, &tiles("........ ^....... ########"), &spawn(60.0, 32.0)]);
    run.until(RIGHT, |run| !run.player().is_alive());
    assert!(run.rect().centre().x < px(128.0));

    let parts = [
        ACROSS,
        "player.solid = true",
        &tiles("........ ........ ########"),
        &spawn(90.0, 32.0),
        &spawn(1.0, 32.0),
    ];
    let mut run = Run::with(&parts, Setup::new(2));
    run.hold(RIGHT, 60);
    assert_eq!(run.rect().max.x, px(129.0));
}

#[test]
fn fall_through_the_bottom_goes_on_from_the_top() {
    let map = tiles("..H. ..H. ..H. ..H. ..H.");
    let mut run = Run::new(&["wrap = [false, true]", &map, &spawn(34.0, 40.0)]);
    run.hold(NONE, 200);
    assert!(
        run.count(EventKind::Wrapped) > 15
            && run.count(EventKind::Landed) + run.count(EventKind::Died) == 0
    );
    let wraps = run.count(EventKind::Wrapped);
    run.hold(UP, 200);
    assert!(run.player().is_climbing() && run.count(EventKind::Wrapped) >= wraps + 4);
}

#[test]
fn platform_carries_its_rider_and_a_rope_swings_across_the_seam() {
    let map = tiles(&vec![".".repeat(16); 2].join(" "));
    let ferry = platform("p", [200.0, 32.0, 48.0, 8.0], &line([2.0, 0.0], 100));
    let mut run = Run::new(&[ACROSS, &map, &ferry, &spawn(210.0, 32.0)]);
    run.hold(NONE, 100);
    assert_eq!((run.x(), run.grounded()), (px(410.0 - 256.0), true));

    let beam = platform("p", [250.0, -100.0, 40.0, 8.0], "grapple_sides = 15");
    let [mut run, mut open] =
        [ACROSS, ""].map(|wrap| Run::new(&[wrap, &map, &beam, &spawn(200.0, 0.0)]));
    for _ in 0..200 {
        [&mut run, &mut open]
            .into_iter()
            .for_each(|run| run.step(Input::grapple(Angle::from_degrees(px(55.0)))));
        assert_eq!(run.view().level().offset(run.rect().min, open.rect().min), Vec2::ZERO);
    }
    assert!(run.player().rope().is_some() && run.count(EventKind::Wrapped) >= 2);
}
