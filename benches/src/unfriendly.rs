//! Scenes that look for cliffs. Each asserts, as it is built, that it is what its name says.

use std::iter::repeat_n;
use std::time::Duration;

use foothold::level::{
    CrumbleDef, CrumbleTrigger, LevelDef, MotionDef, PathDef, PlatformDef, SpawnDef,
};
use foothold::math::{Fx, Random, Rect, Vec2};
use foothold::sim::{Event, Input, Player};

use crate::crowds::{CROWDS, loose_bodies};
use crate::rooms::Rooms;
use crate::{SCENES, Scene, Standard, inputs};

const PARTY: Standard = SCENES[1];
const MARATHON: Standard = SCENES[2];

/// A scene that is built only when it is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// What commands call it.
    pub name: &'static str,
    /// What tables call it.
    pub title: &'static str,
    /// Builds and checks it.
    pub build: fn() -> Scene,
}

/// All of them.
pub const CASES: [Case; 9] = [
    Case { name: "ropes", title: "8 players in one room, all on ropes", build: ropes },
    Case {
        name: "resting",
        title: "party with 1,000 extra bodies, 900 at rest",
        build: || loose_bodies(1),
    },
    Case {
        name: "bodies",
        title: "party with 1,000 extra bodies, all on the move",
        build: || loose_bodies(10),
    },
    Case {
        name: "projectiles",
        title: "marathon with 500 projectiles in flight",
        build: || CROWDS[0].times(1),
    },
    Case {
        name: "solids",
        title: "marathon with 200 solid bodies that walk and ride",
        build: || CROWDS[1].times(1),
    },
    Case {
        name: "crumbling",
        title: "marathon with 1,000 platforms crumbling at once",
        build: crumbling,
    },
    Case { name: "timers", title: "marathon with 10,000 timer platforms", build: timers },
    Case {
        name: "diagonals",
        title: "party with 250 paths from corner to corner",
        build: diagonals,
    },
    Case {
        name: "sparse",
        title: "party amid 10,000 platforms over 3.8 million px",
        build: sparse,
    },
];

fn ropes() -> Scene {
    const SWINGS: [Input; 3] = [Input::LEFT, Input::NONE, Input::RIGHT];
    let mut def = Rooms { across: 1, down: 2 }.level(1);
    (def.grapple_tiles, def.spawns) = (true, vec![SpawnDef::new(Vec2::int(82, 280))]);
    let mut scene = Scene::new(def, 8);
    scene.inputs = inputs::rows(8, 18_000, 1, |seeds| {
        let swinging = repeat_n(Input::UP, 25).chain(inputs::holding(&SWINGS, seeds.next_u64()));
        swinging.map(|input| input | Input::GRAPPLE)
    });
    let swings = |it: &&Player| it.rope().is_some() && !it.body().is_grounded();
    let swinging = scene.workload().count(|state| state.players().iter().filter(swings).count());
    assert!(swinging.mean > 7.0, "{swinging:?} hang on their ropes");
    scene
}

/// One whole cycle, in which all of them change state on the same ticks.
fn crumbling() -> Scene {
    let (mut scene, mut events) = (MARATHON.build().cut_to(260), Vec::<Event>::new());
    let mut world = scene.game.world(&mut scene.start, &mut events);
    let brittle = world.view().platforms().filter(|it| it.def.crumble.is_some());
    let tops: Vec<_> = brittle.take(1000).map(|it| it.rect.min).collect();
    let weights = tops.into_iter().map(|top| {
        let options = world.view().falling();
        world.spawn_body(Rect::new(top - Vec2::int(0, 8), Vec2::int(8, 8)), options)
    });
    let weights: Vec<_> = weights.collect::<Result<_, _>>().expect("clear space");
    world.step([Some(Input::NONE); MARATHON.players]);
    weights.into_iter().for_each(|weight| world.kill(weight));
    let ticks_with_all = scene.workload().count(|state| {
        let cycling = scene.game.view(state).platforms().filter(|it| it.ticks_left.is_some());
        usize::from(cycling.count() >= 1000)
    });
    assert!((0.95..1.0).contains(&ticks_with_all.mean), "{ticks_with_all:?}");
    scene
}

fn timers() -> Scene {
    let (mut def, mut random) = (MARATHON.rooms.level(MARATHON.players), Random::new(1));
    let first = def.platforms.len();
    for number in 0..10_000 {
        let x = 24 + 28 * (number / MARATHON.rooms.count()) as i32;
        let at = MARATHON.rooms.corner_of(number) + Vec2::int(x, 100);
        let mut crumble = CrumbleDef::default();
        crumble.trigger = CrumbleTrigger::Timer;
        crumble.phase = Duration::from_millis(random.below(4000).into());
        add_platform(&mut def, at).crumble = Some(crumble);
    }
    let scene = Scene::new(def, MARATHON.players);
    let timers = scene.game.view(&scene.start).platforms().filter(|it| it.ticks_left.is_some());
    assert_eq!(timers.count(), 10_000);
    assert_stood_on(&scene, first);
    scene
}

/// Each player is walled in on one of the two diagonals. Left free, they would stray from it.
fn diagonals() -> Scene {
    let (mut def, mut random) = (PARTY.rooms.level(PARTY.players), Random::new(1));
    for slot in 0..PARTY.players {
        def.spawns[slot].at += Vec2::int(32, 0);
        for x in [-24, 52] {
            let at = def.spawns[slot].at + Vec2::int(x, -120);
            add_platform(&mut def, at).size = Vec2::int(4, 144);
        }
    }
    let (first, size) = (def.platforms.len(), Vec2::int(8 * 320, 8 * 160));
    for number in 0..250 {
        let mut inset = || Vec2::int(random.below(128) as i32, random.below(64) as i32);
        let (mut from, mut to) = (inset(), size - inset());
        if number % 2 == 1 {
            std::mem::swap(&mut from.y, &mut to.y);
        }
        let mut motion = MotionDef::new(PathDef::Line { offset: to - from }, Fx::int(60));
        motion.progress = Fx::ratio(number, 250);
        // Solid ones would crush the players, and the dead cost nothing.
        let platform = add_platform(&mut def, from);
        (platform.motion, platform.one_way) = (Some(motion), true);
    }
    let scene = Scene::new(def, PARTY.players);
    let is_on_diagonal = |it: &&Player| {
        let at = it.body().rect().centre();
        (at.y * 2 - at.x).abs() < Fx::int(128)
    };
    let amid =
        scene.workload().count(|state| state.players().iter().filter(is_on_diagonal).count());
    assert!(amid.mean > 3.0, "{amid:?} are where the paths pass");
    for index in first..first + 250 {
        let path = scene.game.stages()[0].platform_path(index);
        let span = path[path.len() - 1] - path[0];
        assert!(span.x.abs() * 10 > size.x * 9 && span.y.abs() * 10 > size.y * 9, "{path:?}");
    }
    assert_stood_on(&scene, first);
    scene
}

fn sparse() -> Scene {
    let (mut def, mut random) = (PARTY.rooms.level(PARTY.players), Random::new(1));
    let mut far = || random.below(3_800_000) as i32 - 1_900_000;
    (0..10_000).for_each(|_| _ = add_platform(&mut def, Vec2::int(far(), far())));
    let scene = Scene::new(def, PARTY.players);
    let size = scene.game.stages()[0].bounds().size();
    assert!(size.x.min(size.y) > Fx::int(3_790_000), "{size:?}");
    assert_eq!(scene.activity(), PARTY.build().activity());
    scene
}

fn add_platform(def: &mut LevelDef, at: Vec2) -> &mut PlatformDef {
    let index = def.platforms.len();
    def.platforms.push(PlatformDef::new(format!("p{index}"), at, Vec2::int(24, 4)));
    &mut def.platforms[index]
}

/// The platforms from number `first` on are in the players' way.
fn assert_stood_on(scene: &Scene, first: usize) {
    let on_one = |it: &&Player| it.body().ground().is_some_and(|on| on.index() >= first);
    let standing = scene.workload().count(|state| state.players().iter().filter(on_one).count());
    assert!(standing.mean > 0.01, "{standing:?} stand on the added platforms");
}
