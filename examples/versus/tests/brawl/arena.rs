//! Each of the arena's devices works, as the map has it.

use foothold::math::Fx;
use foothold::sim::{EventKind, Input as Pad, Obstacle};
use versus::ARROW;

use crate::{Bout, IDLE};

const OUT_OF_THE_WAY: (i32, i32) = (400, 64);

#[test]
fn the_map_imports_without_a_warning_and_is_the_one_that_is_compiled_in() {
    let map = foothold_import::load("assets/keep.tmx").unwrap();
    assert!(map.report.warnings().is_empty(), "{:?}", map.report.warnings());
    assert_eq!(map.level.def(), versus::arena().def());
}

#[test]
fn an_arrow_in_the_target_raises_the_lift_and_another_rides_it() {
    let mut bout = Bout::new([(212, 256), OUT_OF_THE_WAY]);
    bout.shoot(Pad::UP);
    bout.play(60, [IDLE; 2]);
    assert!(bout.saw_a(EventKind::SwitchPressed) && bout.feet(0).y < Fx::int(240));

    bout.place(0, (224, 150));
    bout.shoot(Pad::DOWN);
    bout.place(0, (40, 64));
    bout.play(20, [IDLE; 2]);
    let (arrow, body) = bout.state.world.bodies_of(ARROW).last().unwrap();
    let (lift, height) = (bout.view().platform_named("lift").unwrap(), body.rect().min.y);
    bout.play(20, [IDLE; 2]);
    assert_eq!(bout.state.world.stuck_in(arrow), Some(Obstacle::Platform(lift)));
    assert!(bout.state.world.body(arrow).unwrap().rect().min.y < height - 20);
}

#[test]
fn an_arrow_breaks_a_crate_until_the_next_round() {
    let mut bout = Bout::new([(70, 240), OUT_OF_THE_WAY]);
    bout.shoot(Pad::LEFT);
    bout.play(20, [IDLE; 2]);
    assert_eq!(bout.view().changed_tiles().collect::<Vec<_>>(), [(1, 14, None)]);
    bout.wait_for(versus::Phase::Ready);
    assert_eq!(bout.view().changed_tiles().count(), 0);
}

#[test]
fn the_bridge_crumbles() {
    let mut bout = Bout::new([(152, 96), OUT_OF_THE_WAY]);
    bout.play(50, [IDLE; 2]);
    assert!(bout.saw_a(EventKind::PlatformRemoved) && bout.feet(0).y > Fx::int(110));
}

#[test]
fn the_spring_throws_a_player_up_to_the_bridge() {
    let mut bout = Bout::new([(168, 240), OUT_OF_THE_WAY]);
    bout.play(62, [IDLE; 2]);
    assert!(bout.saw_a(EventKind::Bounced));
    assert_eq!(bout.feet(0).y, Fx::int(96));
}

#[test]
fn the_ice_is_slippery_and_the_shaft_leads_to_the_top() {
    let mut bout = Bout::new([(10, 144), (104, 270)]);
    bout.play(20, [Pad::RIGHT.into(), IDLE]);
    assert!(bout.feet(1).y < Fx::int(96));
    let let_go_at = bout.feet(0).x;
    bout.play(20, [IDLE; 2]);
    assert!(bout.feet(0).x > let_go_at + 4);
}
