//! A sparring partner. It sees what a player sees, is slow to react, and is no part of the state.

use foothold::Tick;
use foothold::math::{Fx, Random, Vec2};
use foothold::rules;
use foothold::sim::{BodyId, Input as Pad, View};

use crate::{ARROW, BUBBLE, Hands, Input, Phase, State, Versus};

const BOW_RANGE: Fx = Fx::int(170);

/// Plays one slot. It may be asked on every tick or on every frame.
#[derive(Debug)]
pub struct Bot {
    slot: usize,
    random: Random,
    held: Input,
    /// It holds the same from one decision until the next.
    decided: std::ops::Range<Tick>,
    /// A way that it goes whatever it wants, for so many more decisions, to get round things.
    detour: (i32, u32),
}

impl Bot {
    /// Bots with one seed and different slots play differently.
    pub fn new(slot: usize, seed: u64) -> Self {
        let random = Random::new(Random::new(seed).next_u64() ^ slot as u64);
        Self { slot, random, held: Input::default(), decided: 0..0, detour: (0, 0) }
    }

    /// What it holds after this state.
    pub fn input(&mut self, game: &Versus, state: &rules::State<State>) -> Input {
        let now = state.world.tick();
        if !self.decided.contains(&now) {
            let view = game.platformer().view(&state.world);
            self.held = self.decide(view, &state.own).unwrap_or_default();
            self.decided = now..now.saturating_add(5 + self.random.below(6));
        }
        self.held
    }

    fn decide(&mut self, view: View<'_>, state: &State) -> Option<Input> {
        let me = BodyId::Player(self.slot);
        let here = view.state().body(me).filter(|_| state.phase == Phase::Fight)?.rect().centre();
        // Most of a seam is wall, so it goes across one only to what it can see.
        let way = |id| {
            let there = view.state().body(id)?.rect().centre();
            let shortest = view.level().offset(here, there);
            Some(view.cast_ray(here, here + shortest).map_or(shortest, |_| there - here))
        };
        let nearest = |ids: &mut dyn Iterator<Item = BodyId>| {
            ids.filter_map(way).min_by_key(|way| way.length())
        };
        let foe =
            nearest(&mut (0..view.players().len()).map(BodyId::Player).filter(|&id| id != me))?;

        let is_coming = |arrow: BodyId| {
            let threat = way(arrow).zip(view.state().body(arrow));
            threat.is_some_and(|(way, body)| (way + body.velocity() * 7).length() < Fx::int(28))
        };
        let mut shots = state.flights.iter().filter(|flight| flight.shooter != self.slot);
        if shots.any(|flight| is_coming(flight.arrow)) && self.random.chance(1, 3) {
            return Some(Input { pad: Pad::NONE, own: Hands { shoot: false, dodge: true } });
        }

        let arrows = state.archers[self.slot].arrows;
        let aim = aim_at(foe).filter(|_| view.cast_ray(here, here + foe).is_none());
        if let Some(pad) = aim.filter(|_| arrows > 0 && !self.held.own.shoot)
            && self.random.chance(1, 3)
        {
            return Some(Input { pad, own: Hands { shoot: true, dodge: false } });
        }

        let things = view.state().bodies_of(ARROW).chain(view.state().bodies_of(BUBBLE));
        let prize = nearest(&mut things.map(|(id, _)| id));
        let prize = prize.filter(|way| arrows == 0 || way.length() < Fx::int(40));
        // Without arrows it makes for the foe's head.
        let goal = prize.unwrap_or(if arrows == 0 { foe - Vec2::int(0, 24) } else { foe });
        Some(self.go(view, goal).into())
    }

    fn go(&mut self, view: View<'_>, goal: Vec2) -> Pad {
        let body = view.players()[self.slot].body();
        let is_walled = |way: i32| view.is_blocked(body.rect().shifted(Vec2::int(8 * way, 0)));
        let is_on_another_floor = goal.x.abs() < Fx::int(16) && goal.y.abs() > Fx::int(28);
        let is_stuck = is_on_another_floor || is_walled(goal.x.signum());
        if self.detour.1 == 0 && self.random.chance(1, if is_stuck { 5 } else { 25 }) {
            let way = if self.random.chance(1, 2) { 1 } else { -1 };
            self.detour = (way, 3 + self.random.below(8));
        }
        let way = if self.detour.1 > 0 { self.detour.0 } else { goal.x.signum() };
        self.detour.1 = self.detour.1.saturating_sub(1);

        let run = towards(Vec2::int(way, 0));
        let wants_up = goal.y < Fx::int(-12) || is_walled(way) || self.random.chance(1, 10);
        if self.held.pad.holds(Pad::JUMP) {
            // Let go at the top, so that the next jump is a fresh press.
            if body.velocity().y < Fx::ZERO { run | Pad::JUMP } else { run }
        } else if wants_up {
            run | Pad::JUMP
        } else if goal.y > Fx::int(24) && body.is_grounded() && self.random.chance(1, 3) {
            run | Pad::DOWN | Pad::JUMP
        } else {
            run
        }
    }
}

/// The one of the eight directions that would pass near a foe in range.
fn aim_at(foe: Vec2) -> Option<Pad> {
    let directions = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Vec2::int(x, y)));
    let mut near =
        directions.filter(|way| (way.with_length(foe.length()) - foe).length() < 18.into());
    near.find(|&way| way != Vec2::ZERO && foe.length() < BOW_RANGE).map(towards)
}

fn towards(way: Vec2) -> Pad {
    let axis = |value: Fx, less, more| [less, Pad::NONE, more][(value.signum() + 1) as usize];
    axis(way.x, Pad::LEFT, Pad::RIGHT) | axis(way.y, Pad::UP, Pad::DOWN)
}
