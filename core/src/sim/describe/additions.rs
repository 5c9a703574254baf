//! The parts of a trace that are there only while a mechanic is in use.

use serde::Serialize;

use crate::game::Tick;
use crate::math::{Fx, Vec2};
use crate::sim::extra_body::Extra;
use crate::sim::pin::Bend;
use crate::sim::player::Knacks;
use crate::sim::{BodyId, Class, Impact, Obstacle, PlatformId, View};

#[derive(Serialize)]
pub(super) struct KnacksLine {
    air_jumps_used: u8,
    shuns_ladders: bool,
    lift_speed: Fx,
    ladder_lead: Fx,
    asked_jump_speed: Fx,
    run_scale: Fx,
}

impl KnacksLine {
    pub(super) fn of(view: View<'_>, knacks: Knacks) -> Option<Self> {
        let rate = view.level.def().tick_rate as i32;
        (knacks != Knacks::default()).then(|| Self {
            air_jumps_used: knacks.air_jumps,
            shuns_ladders: knacks.shuns_ladders,
            lift_speed: knacks.lift.get() * rate,
            ladder_lead: knacks.ladder_lead.get(),
            asked_jump_speed: knacks.asked_jump.get() * rate,
            run_scale: Fx::ONE - knacks.slowdown.get(),
        })
    }
}

#[derive(Serialize)]
pub(super) struct BendLine<'a> {
    x: Fx,
    y: Fx,
    platform: Option<&'a str>,
    clockwise: bool,
}

impl<'a> BendLine<'a> {
    pub(super) fn all(view: View<'a>, slot: usize) -> Vec<Self> {
        let bends = view.scene().bends_of(slot).zip(view.bends(slot));
        let line = |(bend, Vec2 { x, y }): (&Bend, _)| Self {
            x,
            y,
            platform: name(view, bend.pin.platform),
            clockwise: bend.turn > 0,
        };
        bends.map(line).collect()
    }
}

#[derive(Serialize)]
pub(super) struct DriveLine {
    clock: Tick,
    clock_before: Tick,
    goal: Option<Tick>,
    running: bool,
    backwards: bool,
}

impl DriveLine {
    pub(super) fn of(view: View<'_>, platform: PlatformId) -> Option<Self> {
        let drive = view.state.changes.drives.get(platform.index);
        view.level.piece(platform.index).driven.then_some(Self {
            clock: drive.clock,
            clock_before: drive.before,
            goal: drive.goal,
            running: drive.running,
            backwards: drive.backwards,
        })
    }
}

#[derive(Serialize)]
pub(super) struct OptionsLine<'a> {
    class: Class,
    friction: Fx,
    triggers: bool,
    solid: bool,
    pushable: bool,
    projectile: Option<Impact>,
    hits_bodies: bool,
    owner: Option<Thing<'a>>,
    stuck_in: Option<Thing<'a>>,
}

/// Named as the subjects of an event are.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Thing<'a> {
    Player(usize),
    Body(u32),
    Platform(Option<&'a str>),
    Tile((u32, u32)),
}

impl<'a> OptionsLine<'a> {
    pub(super) fn of(view: View<'a>, Extra { options, host, .. }: &Extra) -> Option<Self> {
        let rate = view.level.def().tick_rate as i32;
        let thing = |obstacle| match obstacle {
            Obstacle::Body(BodyId::Player(slot)) => Thing::Player(slot),
            Obstacle::Body(BodyId::Extra(number)) => Thing::Body(number),
            Obstacle::Platform(platform) => Thing::Platform(name(view, Some(platform))),
            Obstacle::Tile { column, row } => Thing::Tile((column, row)),
        };
        (!options.is_basic()).then(|| Self {
            class: options.class,
            friction: options.friction * rate * rate,
            triggers: options.triggers,
            solid: options.solid,
            pushable: options.pushable,
            projectile: options.projectile,
            hits_bodies: options.hits_bodies,
            owner: options.owner.map(Obstacle::Body).map(thing),
            stuck_in: host.map(thing),
        })
    }
}

pub(super) fn name(view: View<'_>, platform: Option<PlatformId>) -> Option<&str> {
    Some(&view.level.def().platforms.get(platform?.index())?.id)
}
