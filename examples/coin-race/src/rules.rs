//! One tick of the race.

use foothold::level::Facing;
use foothold::math::{Rect, Vec2};
use foothold::sim::{Body, BodyId, World};

use crate::course::Course;
use crate::{Beetle, CoinRace, Event, Input, Racer, State, Streak};

const DASH_PX_PER_TICK: i32 = 7;
const DASH_TICKS: u8 = 8;
const DASH_COOLDOWN_TICKS: u8 = 60;
const FIRST_HOME_POINTS: u32 = 5;
const SQUASH_POINTS: u32 = 2;
const STREAK_TICKS: u8 = 20;

/// A state that is being changed, taken apart so that the rules can borrow each part by itself.
pub(crate) struct Turn<'a> {
    game: &'a CoinRace,
    world: World<'a, Event>,
    racers: &'a mut [Racer],
    coins_taken: &'a mut Vec<bool>,
    beetles: &'a mut Vec<Beetle>,
    streaks: &'a mut [Streak],
}

impl<'a> Turn<'a> {
    pub(crate) fn new(
        game: &'a CoinRace,
        state: &'a mut State,
        events: &'a mut Vec<Event>,
    ) -> Self {
        let State { world, racers, coins_taken, beetles, streaks } = state;
        let world = game.platformer.world(world, events);
        Self { game, world, racers, coins_taken, beetles, streaks }
    }

    pub(crate) fn play(&mut self, inputs: &[Option<Input>]) {
        for (slot, input) in inputs.iter().enumerate() {
            self.dash(slot, input.is_some_and(|input| input.dash));
        }
        self.steer_beetles();
        self.world.step(inputs.iter().map(|input| input.map(|input| input.pad)));
        self.age_streaks();
        self.take_coins();
        self.meet_beetles();
        self.reward_first_home();
        if self.world.advance_stage() {
            self.begin_stage();
        }
    }

    /// Lays out the coins and beetles of the stage that the world has just entered.
    pub(crate) fn begin_stage(&mut self) {
        self.racers.iter_mut().for_each(|racer| racer.dash_ticks = 0);
        let course = self.course();
        self.coins_taken.clear();
        self.coins_taken.resize(course.coins.len(), false);
        self.beetles.clear();
        let falling = self.world.view().falling();
        for (index, patrol) in course.patrols.iter().enumerate() {
            // A beetle that the level puts inside a wall stays out of the race.
            if let Ok(body) = self.world.spawn_body(patrol.start, falling) {
                self.beetles.push(Beetle { body, patrol: index, facing: Facing::Right });
            }
        }
    }

    fn dash(&mut self, slot: usize, is_held: bool) {
        let player = self.world.view().players()[slot];
        let racer = &mut self.racers[slot];
        racer.dash_ticks = racer.dash_ticks.saturating_sub(1);
        racer.cooldown_ticks = racer.cooldown_ticks.saturating_sub(1);
        if !player.is_alive() {
            racer.dash_ticks = 0;
        } else if is_held && racer.cooldown_ticks == 0 {
            racer.dash_ticks = DASH_TICKS;
            racer.cooldown_ticks = DASH_COOLDOWN_TICKS;
            self.world.emit(Event::Dashed { player: slot });
        }
        if racer.dash_ticks > 0 {
            self.world.drive(slot, Vec2::int(DASH_PX_PER_TICK * player.facing().sign(), 0));
        }
    }

    fn steer_beetles(&mut self) {
        let patrols = &self.course().patrols;
        for beetle in self.beetles.iter_mut() {
            let Some(&body) = self.world.state().body(beetle.body) else { continue };
            let patrol = &patrols[beetle.patrol];
            if body.rect().min.x <= patrol.start.min.x {
                beetle.facing = Facing::Right;
            } else if body.rect().min.x >= patrol.start.min.x + patrol.range_px {
                beetle.facing = Facing::Left;
            }
            let speed = patrol.px_per_tick * beetle.facing.sign();
            self.world.set_velocity(beetle.body, Vec2::new(speed, body.velocity().y));
        }
    }

    /// All who reach a coin on the same tick get it, so that no slot has an advantage.
    fn take_coins(&mut self) {
        for (index, coin) in self.course().coins.iter().enumerate() {
            if self.coins_taken[index] {
                continue;
            }
            for slot in 0..self.racers.len() {
                if self.touches(slot, coin.rect) {
                    self.coins_taken[index] = true;
                    let bonus = self.extend_streak(slot);
                    self.racers[slot].earn(u32::from(coin.value) + bonus);
                    self.world.emit(Event::CoinTaken { player: slot, coin: index });
                }
            }
        }
    }

    fn age_streaks(&mut self) {
        for streak in self.streaks.iter_mut() {
            streak.ticks_left = streak.ticks_left.saturating_sub(1);
            if streak.ticks_left == 0 {
                streak.coins = 0;
            }
        }
    }

    /// Counts a coin, and returns its bonus.
    fn extend_streak(&mut self, slot: usize) -> u32 {
        if !self.game.has_streaks() {
            return 0;
        }
        let streak = &mut self.streaks[slot];
        let bonus = streak.coins;
        *streak = Streak { coins: bonus.saturating_add(1), ticks_left: STREAK_TICKS };
        bonus.into()
    }

    fn meet_beetles(&mut self) {
        for index in 0..self.beetles.len() {
            let beetle = self.beetles[index];
            let Some(body) = self.body(beetle.body) else { continue };
            for slot in 0..self.racers.len() {
                if self.touches(slot, body.rect()) {
                    self.collide(slot, beetle);
                }
            }
        }
        let world = self.world.state();
        self.beetles.retain(|beetle| world.body(beetle.body).is_some());
    }

    fn collide(&mut self, slot: usize, beetle: Beetle) {
        let racer = &mut self.racers[slot];
        if self.game.dash_squashes() && racer.dash_ticks > 0 {
            racer.earn(SQUASH_POINTS);
            self.world.emit(Event::Squashed { player: slot, patrol: beetle.patrol });
            self.world.kill(beetle.body);
        } else {
            self.world.kill(BodyId::Player(slot));
        }
    }

    fn reward_first_home(&mut self) {
        let world = self.world.state();
        let (players, now) = (world.players(), Some(world.tick()));
        if players.iter().filter_map(|player| player.finished()).min() == now {
            for (player, racer) in players.iter().zip(self.racers.iter_mut()) {
                if player.finished() == now {
                    racer.earn(FIRST_HOME_POINTS);
                }
            }
        }
    }

    fn touches(&self, slot: usize, rect: Rect) -> bool {
        self.body(BodyId::Player(slot)).is_some_and(|body| body.rect().overlaps(rect))
    }

    fn course(&self) -> &'a Course {
        &self.game.courses[self.world.state().stage()]
    }

    fn body(&self, id: BodyId) -> Option<Body> {
        self.world.state().body(id).copied()
    }
}
