//! Solid bodies.
//!
//! Each first plans its move against the level, from the lowest up, so that the body it stands on
//! can carry it like a platform. Then they are settled against each other, along x and then along y
//! as a sweep is, and two that start in line on an axis keep their order on it. Every correction is
//! swept too, so it cannot put a body in a solid. Only then do they meet zones and floors.
//!
//! Nothing depends on slots or on left and right. Two that overlap at the start, as at a shared
//! spawn, ignore each other until they part.

mod across;
mod contacts;
mod links;
mod stack;

use std::ops::Range;

use super::collide::{Motion, Solid, Swept};
use super::extra_body::Extra;
use super::grid::Grid;
use super::mover::Mover;
use super::player::{Stance, Turn};
use super::{BodyId, Input, Player};
use crate::game::Tick;
use crate::game::work::spend_on;
use crate::level::{Shape, Side};
use crate::math::{Fx, Rect, Vec2};
use crate::sim::price;
use links::Link;

/// How far from its own way a body is first expected to be moved. It doubles while that is wrong.
const FIRST_MARGIN: Fx = Fx::int(4);
const MOST_DOUBLINGS: u32 = 12;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// From the lowest feet up.
    members: Vec<Member>,
    /// The height, id and place of each, which are quicker to sort than whole members.
    roll: Vec<(Fx, BodyId, usize)>,
    links: Vec<Link>,
    grid: Grid,
    /// The members from left to right, once a pass has needed that.
    by_x: Vec<usize>,
    trails: Vec<Rect>,
}

#[derive(Clone, Debug)]
struct Member {
    id: BodyId,
    /// Its slot, or its place among the extra bodies.
    at: usize,
    pushable: bool,
    start: Rect,
    /// It is linked to all that it can meet while it stays in this.
    reach: Rect,
    links: Range<usize>,
    stance: Stance,
    motion: Motion,
    /// How far its floors take it along x.
    carry: Fx,
    /// How far the bodies that it stands on had moved along x, least and most, at its last sweep.
    bearers: (Fx, Fx),
    end: Swept,
    trail: Range<usize>,
    /// By the level alone, so that it is out of the settling.
    doomed: bool,
    crushed: bool,
    /// Whether a body above has pushed it down.
    held_down: bool,
    /// Where a pass wants it along x, and how far that pass pushes it.
    target: Fx,
    shove: Fx,
}

impl Member {
    fn new(id: BodyId, at: usize, start: Rect, velocity: Vec2, pushable: bool) -> Self {
        Self {
            id,
            at,
            pushable,
            start,
            reach: start.swept(velocity).grown(FIRST_MARGIN),
            links: 0..0,
            stance: Stance::default(),
            motion: Motion::new(Vec2::ZERO, false),
            carry: Fx::ZERO,
            bearers: Default::default(),
            end: Swept { rect: start, floored: false },
            trail: 0..0,
            doomed: false,
            crushed: false,
            held_down: false,
            target: Fx::ZERO,
            shove: Fx::ZERO,
        }
    }

    fn moved(&self) -> Vec2 {
        self.end.rect.min - self.start.min
    }

    fn as_solid(&self, shift: Vec2, shape: Shape) -> Solid {
        Solid::body(self.start.shifted(shift), self.end.rect.shifted(shift), shape)
    }
}

impl Crowd {
    pub(super) fn move_bodies(
        &mut self,
        (mut mover, players, extras): (Mover<'_>, &mut [Player], &mut Vec<Extra>),
        tick: Tick,
        inputs: &[Option<Input>],
    ) {
        self.muster(&mover, players, extras);
        if self.members.is_empty() {
            return;
        }
        mover.scene.plain = false;
        self.link(&mut mover);
        for index in 0..self.members.len() {
            self.plan(index, &mut mover, players, extras, inputs);
        }
        self.settle(&mut mover);
        let mut any_died = false;
        for index in 0..self.members.len() {
            let swept = self.prepare_arrival(index, &mut mover);
            let member = &mut self.members[index];
            if let BodyId::Player(slot) = member.id {
                let mut turn = Turn::new(&mut mover, slot, &mut players[slot], Input::NONE);
                turn.stance = member.stance;
                turn.finish(swept, tick);
                turn.slacken();
            } else if !mover.finish_extra(&mut extras[member.at], swept) {
                (extras[member.at].number, any_died) = (Extra::DEAD, true);
            }
        }
        mover.nearby.bodies.clear();
        if any_died {
            extras.retain(|extra| extra.number != Extra::DEAD);
        }
    }

    fn muster(&mut self, mover: &Mover<'_>, players: &[Player], extras: &[Extra]) {
        let is_solid = |it: &Player| it.is_alive() && mover.scene.level.tuning(it.profile).solid;
        let solid_players = players.iter().enumerate().filter(|(_, player)| is_solid(player));
        let solid_extras = extras.iter().enumerate().filter(|(_, extra)| extra.options.solid);
        self.roll.clear();
        self.roll
            .extend(solid_players.map(|(at, it)| (-it.body.rect.max.y, BodyId::Player(at), at)));
        self.roll.extend(solid_extras.map(|(at, it)| (-it.body.rect.max.y, it.id(), at)));
        self.roll.sort_unstable_by_key(|&(height, id, _)| (height, id));
        self.members.clear();
        self.members.extend(self.roll.iter().map(|&(_, id, at)| {
            let (body, pushable) = match id {
                BodyId::Player(_) => (&players[at].body, false),
                BodyId::Extra(_) => (&extras[at].body, extras[at].options.pushable),
            };
            Member::new(id, at, body.rect, body.velocity, pushable)
        }));
        self.by_x.clear();
        self.trails.clear();
    }

    fn plan(
        &mut self,
        index: usize,
        mover: &mut Mover<'_>,
        players: &mut [Player],
        extras: &mut [Extra],
        inputs: &[Option<Input>],
    ) {
        self.lend_heads(index, mover);
        let member = &mut self.members[index];
        let body = match member.id {
            BodyId::Player(_) => &mut players[member.at].body,
            BodyId::Extra(_) => &mut extras[member.at].body,
        };
        if !mover.nearby.bodies.is_empty() && body.velocity == Vec2::ZERO {
            // One that was put on another has not landed yet, but rides at once.
            body.contacts = body.contacts.with(Side::Bottom);
        }
        let swept;
        if let BodyId::Player(slot) = member.id {
            let input = inputs.get(slot).copied().flatten().unwrap_or_default();
            let mut turn = Turn::new(mover, slot, &mut players[slot], input);
            (member.motion, swept) = turn.plan();
            member.stance = turn.stance;
        } else {
            member.motion = mover.plan_extra(&mut extras[member.at]);
            swept = mover.nearby.sweep(&mover.scene, member.start, &member.motion);
        }
        member.carry = mover.nearby.carry_along_x(member.start, &member.motion);
        member.doomed = swept.is_none();
        let end = swept.unwrap_or(member.end);
        self.record(index, end, mover);
    }

    /// Keeps the result of a sweep, and its trail.
    fn record(&mut self, index: usize, end: Swept, mover: &Mover<'_>) {
        let first = self.trails.len();
        self.trails.extend(&mover.nearby.trail);
        (self.members[index].end, self.members[index].trail) = (end, first..self.trails.len());
    }

    /// Pays for one pass over the members and their links.
    fn may_pass(&self) -> bool {
        spend_on(self.members.len() + self.links.len(), price::SWEEP)
    }

    fn settle(&mut self, mover: &mut Mover<'_>) {
        self.widen_reaches(FIRST_MARGIN, mover);
        for doublings in 1..=MOST_DOUBLINGS {
            self.members.iter_mut().for_each(|member| member.crushed = member.doomed);
            self.settle_across(mover);
            self.settle_stacks(mover);
            if !self.widen_reaches(FIRST_MARGIN * (1 << doublings), mover) {
                break;
            }
        }
    }
}
