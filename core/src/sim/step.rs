//! The order of a tick.

use std::borrow::Borrow;

use super::census::Searches;
use super::event::Events;
use super::player::Life;
use super::{BodyId, Event, EventKind, Input, World};
use crate::game::MAX_PLAYERS;
use crate::game::work::spend;
use crate::level::Uses;

impl<E: From<Event>> World<'_, E> {
    /// Advances by one tick. `inputs`, a slice or an iterator, has an entry for each slot, `None`
    /// while that player is absent; a missing entry counts as `None`.
    ///
    /// It stays on the same stage until you [`advance_stage`](Self::advance_stage).
    pub fn step(&mut self, inputs: impl IntoIterator<Item: Borrow<Option<Input>>>) {
        let mut slots = [None; MAX_PLAYERS];
        slots.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = *input.borrow());
        self.tick(&slots);
    }

    #[inline(always)]
    pub(super) fn tick(&mut self, inputs: &[Option<Input>]) {
        if !spend(self.state.price_of_a_tick(self.level)) {
            return;
        }
        let uses = self.level().uses();
        self.start_tick();
        let were_all_in_play = self.are_all_in_play(inputs);
        if !were_all_in_play {
            self.take_attendance(inputs);
        }
        let platforms_due = self.advance_platforms();
        self.move_bodies(uses, inputs);
        self.return_platforms(platforms_due);
        self.trigger_platforms();
        if uses.switches {
            self.work_switches();
        }
        if !were_all_in_play || uses.instant_respawn {
            self.respawn_players();
        }
    }

    #[inline]
    fn start_tick(&mut self) {
        let first = self.state.tick == 0;
        // State 0 has no events, so those who start in a trigger zone enter it now.
        if first {
            self.enter_starting_zones();
        }
        self.state.tick += u32::from(self.state.tick < LAST_TICK);
        self.state.level_tick += u32::from(self.state.level_tick < LAST_TICK);
        self.state.scratch.get().nearby.tests = 0;
        self.searches = Searches::NONE;
    }

    #[inline]
    fn are_all_in_play(&self, inputs: &[Option<Input>]) -> bool {
        let players = &self.state.players;
        inputs.len() >= players.len()
            && players
                .iter()
                .zip(inputs)
                .all(|(player, input)| player.is_alive() && input.is_some())
    }

    #[inline(never)]
    fn take_attendance(&mut self, inputs: &[Option<Input>]) {
        for slot in 0..self.state.players.len() {
            let player = &mut self.state.players[slot];
            match (player.life, inputs.get(slot).copied().flatten()) {
                (Life::Alive, Some(_)) | (Life::Absent, None) => {}
                (Life::Dead, Some(input)) => {
                    player.respawn_ticks = player.respawn_ticks.saturating_sub(1);
                    player.jump_held = input.holds(Input::JUMP);
                }
                (Life::Absent, Some(_)) => {
                    player.life = Life::Dead;
                    self.events.emit(Event::of(EventKind::PlayerJoined, BodyId::Player(slot)));
                }
                (_, None) => {
                    self.take_out_of_play(slot, Life::Absent);
                    self.events.emit(Event::of(EventKind::PlayerLeft, BodyId::Player(slot)));
                }
            }
        }
    }

    #[inline]
    fn advance_platforms(&mut self) -> bool {
        if !self.state.changes.drives.0.is_empty() {
            let (changes, _, mut clock) = self.platforms();
            changes.drives.advance(&mut clock);
        }
        let any_due = self.state.changes.cycles.is_any_due(self.state.level_tick);
        if any_due {
            let (changes, _, mut clock) = self.platforms();
            changes.cycles.advance(&mut clock);
        }
        any_due
    }

    #[inline]
    fn move_bodies(&mut self, uses: &Uses, inputs: &[Option<Input>]) {
        if uses.later_phases || self.state.has_late_movers.0 {
            self.move_bodies_in_phases(inputs);
        } else {
            self.move_loose_bodies(inputs);
        }
    }

    #[inline(never)]
    fn move_bodies_in_phases(&mut self, inputs: &[Option<Input>]) {
        let mut later = self.state.scratch.get().later.take().unwrap_or_default();
        let extras = if self.state.has_late_movers.0 { &self.state.extras[..] } else { &[] };
        later.targets.note_starts(&self.state.players, extras);
        self.move_loose_bodies(inputs);
        let tick = self.state.tick;
        later.crowd.move_bodies(self.mover(true), tick, inputs);
        self.bend_ropes(&later.targets, &mut later.bends);
        self.move_projectiles(&mut later.targets);
        self.wrap_bodies();
        self.state.scratch.get().later = Some(later);
    }

    /// Those that meet only the level.
    #[inline(always)]
    fn move_loose_bodies(&mut self, inputs: &[Option<Input>]) {
        let tick = self.state.tick;
        let (mut mover, players, extras) = self.mover(true);
        mover.move_players(players, inputs, tick);
        if !extras.is_empty() {
            mover.move_extras(extras);
        }
    }

    #[inline]
    fn return_platforms(&mut self, any_due: bool) {
        if any_due || !self.state.scratch.get().pending.blocked.is_empty() {
            let (changes, pending, mut clock) = self.platforms();
            changes.cycles.restore(&mut pending.blocked, &mut clock);
        }
    }

    #[inline]
    fn trigger_platforms(&mut self) {
        if !self.state.scratch.get().pending.triggered.is_empty() {
            let (changes, pending, mut clock) = self.platforms();
            changes.cycles.trigger(&mut pending.triggered, &mut clock);
            // With times of zero a platform is gone at once.
            self.release_loose_hooks();
        }
    }

    #[inline(never)]
    fn respawn_players(&mut self) {
        for slot in 0..self.state.players.len() {
            let player = &self.state.players[slot];
            let is_due = player.life == Life::Dead && player.respawn_ticks == 0;
            if is_due
                && !self.level().tuning(player.profile).stays_dead
                && self.bring_into_play(slot)
            {
                self.events.emit(Event::of(EventKind::Respawned, BodyId::Player(slot)));
            }
        }
    }
}

/// The clocks stop here, over a year into a match at 60 ticks a second, so that no deadline wraps.
pub(super) const LAST_TICK: u32 = 1 << 31;
