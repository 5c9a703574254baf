//! The order of a tick.

use std::borrow::Borrow;

use super::body::Extra;
use super::event::Events;
use super::player::Life;
use super::{BodyId, Event, EventKind, Input, World};
use crate::game::MAX_PLAYERS;

impl<E: From<Event>> World<'_, E> {
    /// Advances by one tick. `inputs`, a slice or an iterator, has an entry for each slot, `None`
    /// while that player is absent; a missing entry counts as `None`.
    ///
    /// It stays on the same stage until you [`advance_stage`](Self::advance_stage).
    #[inline]
    pub fn step(&mut self, inputs: impl IntoIterator<Item: Borrow<Option<Input>>>) {
        let mut slots = [None; MAX_PLAYERS];
        slots.iter_mut().zip(inputs).for_each(|(slot, input)| *slot = *input.borrow());
        self.tick(&slots);
    }

    pub(super) fn tick(&mut self, inputs: &[Option<Input>]) {
        self.start_tick();
        self.take_attendance(inputs);
        let platforms_due = self.advance_platforms();
        self.move_bodies(inputs);
        self.return_platforms(platforms_due);
        self.trigger_platforms();
        if self.level().uses().switches {
            self.work_switches();
        }
        self.respawn_players();
    }

    #[inline]
    fn start_tick(&mut self) {
        let first = self.state.tick == 0;
        // State 0 has no events, so those who start in a trigger zone enter it now.
        if first {
            self.enter_starting_zones();
        }
        self.state.tick = self.state.tick.saturating_add(1).min(LAST_TICK);
        self.state.level_tick = self.state.level_tick.saturating_add(1).min(LAST_TICK);
        self.state.scratch.nearby.tests = 0;
    }

    #[inline]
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
        let (changes, _, mut clock) = self.platforms();
        if !changes.drives.0.is_empty() {
            changes.drives.advance(&mut clock);
        }
        changes.cycles.advance(&mut clock)
    }

    #[inline]
    fn move_bodies(&mut self, inputs: &[Option<Input>]) {
        if self.level().uses().later_phases || self.state.extras.iter().any(Extra::moves_later) {
            self.move_bodies_in_phases(inputs);
        } else {
            self.move_loose_bodies(inputs);
        }
    }

    #[inline(never)]
    fn move_bodies_in_phases(&mut self, inputs: &[Option<Input>]) {
        let mut more = self.state.scratch.more.take().unwrap_or_default();
        more.targets.note_starts(self.state);
        self.move_loose_bodies(inputs);
        self.move_solid_bodies(&mut more.crowd, inputs);
        self.bend_ropes(&more.targets, &mut more.bends);
        self.move_projectiles(&mut more.targets);
        self.wrap_bodies();
        self.state.scratch.more = Some(more);
    }

    /// Those that meet only the level.
    #[inline(always)]
    fn move_loose_bodies(&mut self, inputs: &[Option<Input>]) {
        let tick = self.state.tick;
        let (mut mover, players, extras) = self.mover(true);
        mover.move_players(players, inputs, tick);
        if !extras.is_empty() {
            extras.retain_mut(|extra| extra.moves_later() || mover.move_extra(extra));
        }
    }

    #[inline]
    fn return_platforms(&mut self, any_due: bool) {
        let (changes, pending, mut clock) = self.platforms();
        if any_due || !pending.blocked.is_empty() {
            changes.cycles.restore(&mut pending.blocked, &mut clock);
        }
    }

    #[inline]
    fn trigger_platforms(&mut self) {
        let (changes, pending, mut clock) = self.platforms();
        if !pending.triggered.is_empty() {
            changes.cycles.trigger(&mut pending.triggered, &mut clock);
            // With times of zero a platform is gone at once.
            self.release_loose_hooks();
        }
    }

    #[inline]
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
