//! Scenes of many bodies. Each asserts, as it is built, that they do what its name says.

use foothold::math::{Fx, Random, Rect, Vec2};
use foothold::sim::{BodyId, BodyOptions, Event, Impact, State, World};

use crate::rooms::Rooms;
use crate::{SCENES, Scene, Standard};

const PARTY: Standard = SCENES[1];
const MARATHON: Standard = SCENES[2];
/// The match ends before walkers and shots reach the walls.
const TICKS: usize = 240;

/// A kind of body, and how to build a scene with any number of them.
#[derive(Clone, Copy, Debug)]
pub struct Crowd {
    /// What tables call them.
    pub title: &'static str,
    /// How many a busy game has.
    pub count: u32,
    build: fn(u32) -> Scene,
}

impl Crowd {
    /// Builds and checks a scene with `factor` times as many as a busy game has.
    pub fn times(&self, factor: u32) -> Scene {
        (self.build)(self.count * factor)
    }
}

/// Those whose cost is compared with that of ten times as many.
pub const CROWDS: [Crowd; 2] = [
    Crowd { title: "projectiles in flight", count: 500, build: projectiles },
    Crowd { title: "solid bodies", count: 200, build: solid_bodies },
];

/// Calls `add` with each number below `count`, before the first tick.
fn peopled(
    standard: Standard,
    count: u32,
    mut add: impl FnMut(&mut World<'_>, Rooms, u32),
) -> Scene {
    let (mut scene, mut events) = (standard.build().cut_to(TICKS), Vec::<Event>::new());
    let mut world = scene.game.world(&mut scene.start, &mut events);
    (0..count).for_each(|number| add(&mut world, standard.rooms, number));
    scene
}

fn launch(world: &mut World<'_>, rect: Rect, options: BodyOptions, speed: Fx) {
    let body = world.spawn_body(rect, options).expect("clear space");
    world.set_velocity(body, Vec2::new(speed, Fx::ZERO));
}

/// The mean number of extra bodies that pass the test.
fn mean(scene: &Scene, test: impl Fn(&State, BodyId) -> bool) -> f64 {
    let passes = |state: &State| {
        state.bodies().filter(|&(id, _)| id.slot().is_none() && test(state, id)).count()
    };
    scene.workload().count(passes).mean
}

fn moves(state: &State, id: BodyId) -> bool {
    state.body(id).is_some_and(|body| body.velocity() != Vec2::ZERO)
}

/// 1,000 bodies, of which `in_ten` in ten fall, ride and walk. The others lie on the floor.
pub(crate) fn loose_bodies(in_ten: u32) -> Scene {
    let mut random = Random::new(1);
    let scene = peopled(PARTY, 1000, |world, rooms, number| {
        let (y, speed) = if number % 10 < in_ten { (52, Fx::ratio(1, 4)) } else { (128, Fx::ZERO) };
        let at = rooms.corner_of(number) + Vec2::int(96 + random.below(70) as i32, y);
        launch(world, Rect::new(at, Vec2::int(12, 16)), world.view().falling(), speed);
    });
    let (alive, moving) = (mean(&scene, |_, _| true), mean(&scene, moves));
    let share = moving / f64::from(100 * in_ten);
    assert!(alive > 999.0 && (0.75..=1.0).contains(&share), "{moving} of {alive} move");
    scene
}

/// In each room, ten fly along the ceiling, and just miss a body.
fn projectiles(count: u32) -> Scene {
    let scene = peopled(MARATHON, count, |world, rooms, number| {
        let (corner, place) = (rooms.corner_of(number / 10), number as i32 % 10);
        let shot = BodyOptions::WEIGHTLESS.shot(Impact::Vanish, None);
        let at = corner + Vec2::int(20 + 3 * place, 2 + place);
        launch(world, Rect::new(at, Vec2::int(6, 2)), shot, Fx::ONE);
        if place == 0 {
            let target = Rect::new(corner + Vec2::int(150, 16), Vec2::int(12, 12));
            launch(world, target, BodyOptions::WEIGHTLESS, Fx::ZERO);
        }
    });
    let flying = mean(&scene, moves);
    assert!(flying > 0.99 * f64::from(count), "{flying} fly");
    scene
}

/// In each room, three walk in a row, and two ride on them.
fn solid_bodies(count: u32) -> Scene {
    const PLACES: [(i32, i32); 5] = [(100, 132), (114, 132), (126, 132), (114, 120), (126, 120)];
    let scene = peopled(MARATHON, count, |world, rooms, number| {
        let (x, y) = PLACES[number as usize % PLACES.len()];
        let rect = Rect::new(rooms.corner_of(number / 5) + Vec2::int(x, y), Vec2::int(12, 12));
        let speed = if number % 5 < 3 { Fx::ratio(1, 4) } else { Fx::ZERO };
        launch(world, rect, world.view().falling().pushable(), speed);
    });
    let has_gone = |state: &State, id| {
        let [then, now] = [&scene.start, state].map(|it| it.body(id).map(|body| body.rect()));
        then != now
    };
    let gone = mean(&scene, has_gone);
    assert!(gone > 0.9 * f64::from(count), "{gone} have left their places");
    scene
}
