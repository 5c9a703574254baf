//! A scene on Rapier, as a [`Game`].

use std::collections::HashMap;
use std::time::Duration;

use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Stored, Version};
use foothold::level::{CrumbleDef, Level};
use foothold::sim::{Input, Platformer};
use foothold::{Game, Tick};
use foothold_benches::rooms::Rooms;
use rapier2d::prelude::*;
use serde::Serialize;

use crate::physics::{Physics, metres, vector};
use crate::player::{Controller, Player};

pub(crate) struct RapierGame {
    level: Level,
    controller: Controller,
    /// Each with its place among the level's platforms.
    lifts: Vec<(usize, RigidBodyHandle)>,
    brittle: HashMap<ColliderHandle, CrumbleDef>,
    start: State,
}

/// Only the game's own state is hashed, not Rapier's world.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct State {
    tick: Tick,
    pub(crate) players: Vec<Player>,
    crumbling: Vec<Crumbling>,
    #[serde(skip)]
    physics: Physics,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Crumbling {
    collider: (u32, u32),
    removed_at: Tick,
    restored_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Event {
    Jumped,
    Rode,
    CrumbleTriggered,
    FellOut,
}

impl RapierGame {
    pub(crate) fn new(original: &Platformer, rooms: Rooms) -> Self {
        let level = original.stages()[0].clone();
        let mut physics = Physics::new(rooms.static_boxes());
        let (mut lifts, mut brittle) = (Vec::new(), HashMap::new());
        for (index, platform) in level.def().platforms.iter().enumerate() {
            let rect = level.platform_rect(index, 0);
            match platform.crumble {
                Some(crumble) => _ = brittle.insert(physics.add_still_platform(rect), crumble),
                None => lifts.push((index, physics.add_lift(rect))),
            }
        }
        // Queries see only what a step has put into the broad phase.
        physics.0.step();
        let start = original.start();
        let centres = start.players().iter().map(|player| vector(player.body().rect().centre()));
        let players = centres.map(|centre| Player::at(centre - Vector::Y * SPAWN_GAP_METRES));
        let start = State { tick: 0, players: players.collect(), crumbling: Vec::new(), physics };
        Self { controller: Controller::new(&level.def().player), level, lifts, brittle, start }
    }

    fn move_players(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        let State { tick, players, crumbling, physics: Physics(world) } = state;
        let queries = world.query_pipeline();
        for (slot, (player, input)) in players.iter_mut().zip(inputs).enumerate() {
            let turn = self.controller.play(player, input.unwrap_or_default(), &queries);
            events.extend(turn.jumped.then_some(Event::Jumped));
            if player.centre[1] > metres(self.level.kill_y()) {
                *player = self.start.players[slot];
                events.push(Event::FellOut);
            }
            let Some(floor) = turn.floor else { continue };
            events.extend(player.lift.map(|_| Event::Rode));
            let collider = floor.into_raw_parts();
            if let Some(times) = self.brittle.get(&floor)
                && crumbling.iter().all(|other| other.collider != collider)
            {
                let removed_at = *tick + self.ticks(times.time_before_crumble + times.crumble_time);
                let restored_at = removed_at + self.ticks(times.respawn_time);
                crumbling.push(Crumbling { collider, removed_at, restored_at });
                events.push(Event::CrumbleTriggered);
            }
        }
    }

    fn move_platforms(&self, state: &mut State) {
        let State { tick, crumbling, physics: Physics(world), .. } = state;
        for &(index, body) in &self.lifts {
            let centre = vector(self.level.platform_rect(index, *tick).centre());
            world.bodies[body].set_next_kinematic_translation(centre);
        }
        crumbling.retain(
            |&Crumbling { collider: (index, generation), removed_at, restored_at }| {
                if [removed_at, restored_at].contains(tick) {
                    let handle = ColliderHandle::from_raw_parts(index, generation);
                    world.colliders[handle].set_enabled(*tick == restored_at);
                }
                *tick < restored_at
            },
        );
        world.step();
    }

    fn ticks(&self, time: Duration) -> Tick {
        (time.as_secs_f64() * f64::from(self.tick_rate())).round() as Tick
    }
}

/// The controller keeps a gap round the player, and must start with it.
const SPAWN_GAP_METRES: f32 = 0.1;

impl Game for RapierGame {
    const ID: &'static str = "rapier";
    const VERSIONS: &'static [Version] = &[];
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = ();

    fn players(&self) -> usize {
        self.start.players.len()
    }

    fn tick_rate(&self) -> u32 {
        self.level.def().tick_rate
    }

    fn start(&self) -> State {
        self.start.clone()
    }

    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        state.tick += 1;
        self.move_platforms(state);
        self.move_players(state, inputs, events);
    }

    fn copy_state(from: &State, to: &mut State) {
        to.tick = from.tick;
        to.players.clone_from(&from.players);
        to.crumbling.clone_from(&from.crumbling);
        to.physics.clone_from(&from.physics);
    }

    fn encode_state(&self, state: &State, out: &mut Encoder) {
        out.section(1, state);
    }

    fn is_over(&self, _: &State) -> bool {
        false
    }

    fn outcome(&self, _: &State) {}

    fn encode_content(&self, _: &mut Encoder) {}

    fn encode_setup(&self, _: &mut Encoder) {}

    fn decode(_: &mut Stored<'_>) -> Result<Self, DecodeError> {
        Err(DecodeError::unsupported("the comparison has no replays"))
    }

    fn decode_state(&self, _: &mut Decoder<'_>) -> Result<State, DecodeError> {
        Err(DecodeError::unsupported("the comparison has no replays"))
    }
}
