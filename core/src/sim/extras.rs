//! The turn of a body that is not a player.
//!
//! One whose turn changed nothing, among things that cannot change by themselves, is *asleep*: its
//! next turn would be the same, and is skipped.

use super::body::Aside;
use super::collide::{Coat, FREE_SOLIDS, Motion, Room, Swept};
use super::extra_body::Extra;
use super::mover::{Mover, SEARCH_MARGIN};
use super::scene::Scene;
use super::{Body, BodyOptions};
use crate::game::MAX_PLAYERS;
use crate::level::{Entry, Near};
use crate::math::{Fx, Rect, Vec2};

impl Mover<'_> {
    /// Moves the extra bodies that meet only the level, and removes those that die.
    #[inline(never)]
    pub(super) fn move_extras(&mut self, extras: &mut Vec<Extra>) {
        let mut any_died = false;
        self.rooms.resize(MAX_PLAYERS + extras.len(), Room::default());
        for (number, extra) in (MAX_PLAYERS..).zip(extras.iter_mut()) {
            if !self.sleeps_on(extra) && !extra.moves_later() && !self.move_extra(extra, number) {
                (extra.number, any_died) = (Extra::DEAD, true);
            }
        }
        if any_died {
            extras.retain(|extra| extra.number != Extra::DEAD);
        }
    }

    /// A game can switch off any platform, and change any tile.
    #[inline(always)]
    fn sleeps_on(&self, extra: &Extra) -> bool {
        let Scene { level, changes, .. } = self.scene;
        extra.asleep_in.0 == level.serial()
            && extra.body.ground.is_none_or(|floor| changes.cycles.get(floor.index).is_none())
            && (changes.tiles.0.is_empty() || changes.tiles.are_far(level, search_area(extra)))
    }

    /// Returns whether the body survives.
    #[inline(always)]
    fn move_extra(&mut self, extra: &mut Extra, number: usize) -> bool {
        let (before, could_rest) = (extra.wake().body.contacts, extra.body.velocity == Vec2::ZERO);
        let (start, ground) = (extra.body.rect.min, extra.body.ground);
        let survives = if self.scene.changes.tiles.0.is_empty() {
            self.take_turn(extra, number)
        } else {
            self.take_turn_among_changed_tiles(extra, number)
        };
        let Body { rect, velocity, contacts, .. } = &extra.body;
        if could_rest
            && (rect.min, *velocity, *contacts, extra.body.ground)
                == (start, Vec2::ZERO, before, ground)
            && self.is_left_alone(extra)
        {
            extra.asleep_in = Aside(self.scene.level.serial());
        }
        survives
    }

    /// One that could be asleep must spend as little as if it were.
    #[inline(never)]
    fn take_turn_among_changed_tiles(&mut self, extra: &mut Extra, number: usize) -> bool {
        self.scene.plain = self.is_left_alone(extra);
        let survives = self.take_turn(extra, number);
        self.scene.plain = false;
        survives
    }

    #[inline(always)]
    fn take_turn(&mut self, extra: &mut Extra, number: usize) -> bool {
        if extra.body.ground.is_some()
            || self.scene.level.uses().surfaces && extra.body.is_grounded()
        {
            let motion = self.plan_extra(extra);
            return self.travel(extra, &motion, true);
        }
        let motion = steer(&mut extra.body, &extra.options, None);
        if self.carry(extra.id(), &mut extra.body, number) {
            return true;
        }
        let survives = self.travel(extra, &motion, false);
        self.put_off_a_vain_search(number, &extra.body);
        survives
    }

    #[inline(never)]
    fn travel(&mut self, extra: &mut Extra, motion: &Motion, has_looked: bool) -> bool {
        self.look_ahead(&extra.body, has_looked);
        if self.glide(extra.id(), &mut extra.body, motion) {
            return true;
        }
        let swept = self.nearby.sweep(&self.scene, extra.body.rect, motion);
        self.finish_extra(extra, swept)
    }

    /// Whether a body's turn searches among a few tiles that are as drawn, and besides them at most
    /// its floor, which stays as it is.
    #[inline(never)]
    fn is_left_alone(&self, extra: &Extra) -> bool {
        let (Scene { level, changes, .. }, area) = (self.scene, search_area(extra));
        let is_inert = |entry: &Entry| {
            let piece = level.piece(entry.piece);
            let is_floor = extra.body.ground.is_some_and(|floor| floor.index == entry.piece);
            piece.plain || is_floor && !piece.moves && piece.trigger.is_none() && piece.surface == 0
        };
        let is_calm =
            |near: Near<'_>| near.iter().all(is_inert) && near.iter().count() <= FREE_SOLIDS;
        level.inland().contains(area)
            && level.near_in_one_cell(area).is_some_and(is_calm)
            // A search of less of the area may go to another cell.
            && level.is_uncrowded(Rect { min: area.min, max: extra.body.rect.min })
            && (changes.tiles.0.is_empty() || changes.tiles.are_far(level, area))
    }

    /// Lists what is round a body, and returns how it wants to move.
    #[inline(always)]
    pub(super) fn plan_extra(&mut self, Extra { body, options, .. }: &mut Extra) -> Motion {
        self.look_around(body);
        steer(body, options, self.coat_under(body, false))
    }

    /// Ends an extra body's move. Returns whether it survives.
    #[inline(always)]
    pub(super) fn finish_extra(&mut self, extra: &mut Extra, swept: Option<Swept>) -> bool {
        let (id, falling) = (extra.id(), extra.body.velocity.y.max(Fx::ZERO));
        if !self.place_extra(extra, swept) {
            return false;
        }
        let body = &mut extra.body;
        if extra.options.gravity == Fx::ZERO {
            // Nothing would take away the speed that a ceiling gave it.
            body.velocity.y = body.velocity.y.min(falling);
        }
        if let Some(spring) = self.spring_under(id, body) {
            body.take_off(spring.bounce - spring.floor_dy.min(Fx::ZERO));
        }
        true
    }

    /// Like [`Self::arrive`], with the body's options and its death. Returns whether it survives.
    #[inline(always)]
    pub(super) fn place_extra(&mut self, extra: &mut Extra, swept: Option<Swept>) -> bool {
        let (id, triggered) = (extra.id(), self.pending.triggered.len());
        let arrival = self.arrive(id, &mut extra.body, swept, extra.options.harmed_by_hazards);
        if arrival.died {
            self.announce_death(id, swept, &arrival);
        } else if !extra.options.triggers {
            self.pending.triggered.truncate(triggered);
        }
        !arrival.died
    }
}

/// Applies gravity and friction.
#[inline(always)]
fn steer(body: &mut Body, options: &BodyOptions, coat: Option<Coat>) -> Motion {
    body.velocity.y = body.velocity.y.approach(options.max_fall_speed, options.gravity);
    let (friction, belt) = coat
        .map_or((options.friction, Fx::ZERO), |coat| (options.friction * coat.friction, coat.belt));
    if friction > Fx::ZERO && body.is_grounded() {
        body.velocity.x = body.velocity.x.approach(Fx::ZERO, friction);
    }
    Motion { belt, ..Motion::new(body.velocity, body.is_grounded()) }
}

/// All that a body's turn can search, if nothing near it moves or slopes.
fn search_area(&Extra { mut body, ref options, .. }: &Extra) -> Rect {
    let looked_at = body.way();
    steer(&mut body, options, None);
    looked_at.union(body.way()).grown(SEARCH_MARGIN)
}
