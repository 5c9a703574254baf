//! Bodies that appear, vanish or change place without travelling.

use super::body::is_in_world;
use super::changes::Changes;
use super::collide::Swept;
use super::event::Events;
use super::player::Life;
use super::{Body, BodyId, Event, EventKind, Player, Refused, World};
use crate::math::{Fx, Rect, Vec2};

impl<E: From<Event>> World<'_, E> {
    /// Enters the next stage if there is one and this one [is cleared](super::State::is_stage_cleared).
    /// Returns whether it did.
    #[inline]
    pub fn advance_stage(&mut self) -> bool {
        let next = self.state.stage() + 1;
        next < self.game.stages().len()
            && self.state.is_stage_cleared()
            && self.enter_stage(next).is_ok()
    }

    /// Moves on to one of the match's levels, or starts this one again. Players go to their spawns
    /// without checkpoint or finish, and keep a profile that the new level also has. Extra bodies
    /// vanish, and tiles and platforms are as the level has them at tick 0.
    ///
    /// # Errors
    ///
    /// If the match has no such stage.
    #[inline(never)]
    pub fn enter_stage(&mut self, stage: usize) -> Result<(), Refused> {
        let (old, new) = (self.level(), self.game.stages().get(stage).ok_or(Refused::Unknown)?);
        for slot in 0..self.state.players.len() {
            let present = self.state.players[slot].is_present();
            self.take_out_of_play(slot, if present { Life::Dead } else { Life::Absent });
        }
        for at in 0..self.state.extras.len() {
            let extra = self.state.extras[at];
            self.jump_zones(BodyId::Extra(extra.number), Some(extra.body.rect), None);
        }
        self.state.extras.clear();
        self.state.changes.copy_from(&Changes::default());
        self.state.changes.cycles.start(new);
        (self.level, self.state.stage, self.state.level_tick) = (new, stage as u16, 0);
        self.events.emit(Event::new(EventKind::StageEntered));

        for slot in 0..self.state.players.len() {
            let Player { life, jump_held, profile, body, .. } = self.state.players[slot];
            let kept = old.profile_name(profile).map_or(Some(0), |name| new.profile_named(name));
            let fresh = self.game.new_player(stage, slot, kept);
            self.state.players[slot] = Player { life, jump_held, ..fresh };
            self.state.players[slot].body.placements = body.placements.next();
            if life == Life::Dead {
                self.bring_into_play(slot);
            }
        }
        Ok(())
    }

    /// Puts a dead player at their checkpoint or spawn, if the space is clear.
    #[cold]
    pub(super) fn bring_into_play(&mut self, slot: usize) -> bool {
        let (level, player) = (self.level(), self.state.players[slot]);
        let spawn = level.spawns()[slot % level.spawns().len()];
        let place = |feet| Rect::standing_on(feet, level.tuning(player.profile).size);
        // Waiting for a wall to go away would be waiting for ever.
        let scene = self.view().scene();
        let is_open =
            |&rect: &Rect| !scene.any(rect, |index, piece| level.walls(index, piece, rect));
        let rect = player.checkpoint.map(place).filter(is_open).unwrap_or(place(spawn.feet));
        let Ok(body) = self.rest_at(rect) else { return false };
        self.state.players[slot].facing = spawn.facing;
        self.revive(slot, body);
        true
    }

    pub(super) fn revive(&mut self, slot: usize, body: Body) {
        let player = &mut self.state.players[slot];
        player.body = Body { placements: player.body.placements.next(), ..body };
        (player.life, player.respawn_ticks) = (Life::Alive, 0);
        self.jump_zones(BodyId::Player(slot), None, Some(body.rect));
    }

    #[cold]
    pub(super) fn take_out_of_play(&mut self, slot: usize, life: Life) {
        let id = BodyId::Player(slot);
        let from = self.state.body(id).map(Body::rect);
        self.jump_zones(id, from, None);
        let delay = self.level().tuning(self.state.players[slot].profile).respawn_ticks;
        let player = &mut self.state.players[slot];
        player.let_go(id, self.events);
        player.retire(life, if life == Life::Dead { delay } else { 0 });
        self.tidy_bends();
    }

    /// Gives a living body another box.
    pub(super) fn reshape(&mut self, id: BodyId, rect: Rect) -> Result<(), Refused> {
        let placed = self.rest_at(rect)?;
        let body = self.state.body_mut(id).ok_or(Refused::Unknown)?;
        let (velocity, placements) = (body.velocity, body.placements.next());
        let from = std::mem::replace(body, Body { velocity, placements, ..placed }).rect;
        if let BodyId::Player(slot) = id {
            let player = &mut self.state.players[slot];
            player.climbing = false;
            player.let_go(id, self.events);
            self.tidy_bends();
        } else if let Some(extra) = self.state.extra_mut(id) {
            extra.host = None;
            self.note_place(id);
        }
        self.jump_zones(id, Some(from), Some(rect));
        Ok(())
    }

    /// A body at rest in `rect`, with its contacts.
    pub(super) fn rest_at(&mut self, rect: Rect) -> Result<Body, Refused> {
        let (mover, ..) = self.mover(false);
        if !is_in_world(rect) {
            return Err(Refused::OverLimit);
        } else if mover.scene.is_blocked(rect) {
            return Err(Refused::Blocked);
        }
        let mut body = Body::new(rect);
        mover.nearby.gather(&mover.scene, rect.grown(Fx::EPSILON));
        mover.nearby.settle(&mover.scene, &mut body, Swept { rect, floored: true });
        Ok(body)
    }

    /// Before the first step nobody is in a zone yet.
    pub(super) fn jump_zones(&mut self, id: BodyId, from: Option<Rect>, to: Option<Rect>) {
        if self.state.tick > 0 {
            self.mover(false).0.jump_zones(id, from, to);
        }
    }

    #[cold]
    pub(super) fn enter_starting_zones(&mut self) {
        let (mut mover, players, extras) = self.mover(false);
        for (slot, player) in players.iter().enumerate().filter(|(_, player)| player.is_alive()) {
            mover.jump_zones(BodyId::Player(slot), None, Some(player.body.rect));
        }
        for extra in extras {
            mover.jump_zones(BodyId::Extra(extra.number), None, Some(extra.body.rect));
        }
    }

    /// Unhooks everyone whose platform has gone.
    #[inline(never)]
    pub(super) fn release_loose_hooks(&mut self) {
        let (mover, players, _) = self.mover(false);
        for (slot, player) in players.iter_mut().enumerate() {
            if player.rope.is_some_and(|rope| !mover.scene.holds(rope.pin())) {
                player.let_go(BodyId::Player(slot), mover.events);
            }
        }
        self.tidy_bends();
    }

    /// Brings back each body whose middle has crossed the edges that meet.
    pub(super) fn wrap_bodies(&mut self) {
        let level = self.level();
        if !level.uses().wrapping {
            return;
        }
        let mut wrap = |id, body: &mut Body| {
            let shift = level.way_onto_grid(body.rect);
            if shift != Vec2::ZERO {
                (body.rect, body.placements) = (body.rect.shifted(shift), body.placements.next());
                self.events.emit(Event::of(EventKind::Wrapped, id));
            }
            shift
        };
        let players = self.state.players.iter_mut().enumerate();
        for (slot, player) in players.filter(|(_, player)| player.is_alive()) {
            // The rope now hangs from another image of the same things.
            let shift = wrap(BodyId::Player(slot), &mut player.body);
            player.rope.iter_mut().for_each(|rope| rope.offset += shift);
            let bends = self.state.changes.bends.iter_mut();
            bends.filter(|it| usize::from(it.slot) == slot).for_each(|it| it.pin.offset += shift);
        }
        for extra in &mut self.state.extras {
            if wrap(extra.id(), &mut extra.body) != Vec2::ZERO {
                extra.wake();
            }
        }
    }
}
