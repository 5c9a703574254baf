//! Ropes that bend round corners. The player swings from the last bend as from an anchor, on what
//! is left of the rope. Bends come and go after the move.

mod catch;

use super::pin::Bend;
use super::pin::Pin;
use super::player::distance;
use super::scene::Scene;
use super::targets::Targets;
use super::{BodyId, Event, Rope, World};
use crate::game::Tick;
use crate::math::{Fx, Vec2};
use catch::{Stretch, turn};

/// A rope that would need more lets go.
pub(super) const MAX_BENDS: usize = 32;

impl<'a> Scene<'a> {
    pub(super) fn bends_of(&self, slot: usize) -> impl Iterator<Item = &'a Bend> + use<'a> {
        self.changes.bends.iter().filter(move |bend| usize::from(bend.slot) == slot)
    }

    /// The point that a player swings from, and the length of rope from the hook to there.
    #[inline(always)]
    pub(super) fn pivot(&self, slot: usize, rope: &Rope, tick: Tick) -> (Vec2, Fx) {
        let hook = self.place_of(rope.pin(), tick);
        if self.changes.bends.is_empty() {
            (hook, Fx::ZERO)
        } else {
            self.last_bend(slot, hook, tick)
        }
    }

    #[inline(never)]
    fn last_bend(&self, slot: usize, hook: Vec2, tick: Tick) -> (Vec2, Fx) {
        self.bends_of(slot).fold((hook, Fx::ZERO), |(from, wound), bend| {
            let to = self.place_of(bend.pin, tick);
            (to, wound + distance(to - from))
        })
    }
}

impl<E: From<Event>> World<'_, E> {
    /// `bends` is memory to work in.
    pub(super) fn bend_ropes(&mut self, starts: &Targets, bends: &mut Vec<Bend>) {
        bends.clear();
        let (mover, players, _) = self.mover(true);
        let scene = &mover.scene;
        for (slot, player) in players.iter_mut().enumerate() {
            let (id, tuning) = (BodyId::Player(slot), scene.level.tuning(player.profile));
            let Some(rope) = player.rope.filter(|_| tuning.rope_bends) else { continue };
            let (first, now) = (bends.len(), player.body.rect);
            let hand = [starts.start_of(id).unwrap_or(now).centre(), now.centre()];
            bends.extend(scene.bends_of(slot));
            let mut line = Line { scene, slot: slot as u8, hook: rope.pin(), hand, bends, first };
            line.leave_what_has_gone();
            // A corner that is met first keeps the bends before it.
            line.wind();
            if line.unwind() {
                line.wind();
            }
            if line.count() > MAX_BENDS {
                bends.truncate(first);
                player.let_go(id, mover.events);
            }
        }
        self.state.changes.bends.clone_from(bends);
    }

    /// Forgets the bends of ropes that were let go, or that no longer bend.
    pub(super) fn tidy_bends(&mut self) {
        let (level, players) = (self.level(), &self.state.players);
        self.state.changes.bends.retain(|bend| {
            let player = &players[usize::from(bend.slot)];
            player.rope.is_some() && level.tuning(player.profile).rope_bends
        });
    }
}

/// One rope. Its point 0 is the hook, the next are its bends, and the last is the hand.
struct Line<'a> {
    scene: &'a Scene<'a>,
    slot: u8,
    hook: Pin,
    /// Before the move and after it.
    hand: [Vec2; 2],
    /// Its own are those from `first` on.
    bends: &'a mut Vec<Bend>,
    first: usize,
}

impl Line<'_> {
    fn count(&self) -> usize {
        self.bends.len() - self.first
    }

    /// Before the move and after it.
    fn point(&self, number: usize) -> [Vec2; 2] {
        let pin = match number.checked_sub(1).map(|bend| self.bends.get(self.first + bend)) {
            None => self.hook,
            Some(Some(bend)) => bend.pin,
            Some(None) => return self.hand,
        };
        [self.scene.start_tick(), self.scene.tick].map(|tick| self.scene.place_of(pin, tick))
    }

    /// Bends the stretch that follows a point at the first corner that has caught it, if one has.
    fn catch(&mut self, after: usize, stretch: Stretch) -> bool {
        let caught = stretch.first_corner(self.scene).filter(|_| self.count() <= MAX_BENDS);
        if let Some((pin, turn)) = caught {
            self.bends.insert(self.first + after, Bend { slot: self.slot, pin, turn });
        }
        caught.is_some()
    }

    /// Where a corner has vanished, the rope snaps in until it is straight or meets others.
    fn leave_what_has_gone(&mut self) {
        let mut at = 0;
        while at < self.count() {
            if self.scene.holds(self.bends[self.first + at].pin) {
                at += 1;
                continue;
            }
            let [_, gone] = self.point(at + 1);
            self.bends.remove(self.first + at);
            while self.catch(at, Stretch::snapping(self.point(at)[1], gone, self.point(at + 1)[1]))
            {
                at += 1;
            }
        }
    }

    /// Returns whether any bend went.
    fn unwind(&mut self) -> bool {
        for unwound in 0..2 * MAX_BENDS {
            let is_straight = |&at: &usize| {
                let [from, corner, to] = [at, at + 1, at + 2].map(|number| self.point(number)[1]);
                turn(corner - from, to - corner) != self.bends[self.first + at].turn
            };
            let Some(at) = (0..self.count()).rfind(is_straight) else { return unwound > 0 };
            let [corner, _] = self.point(at + 1);
            self.bends.remove(self.first + at);
            // It swings on from the corner, and may meet another on its other side.
            self.catch(at, Stretch::moving(self.point(at), [corner, self.point(at + 1)[1]]));
        }
        true
    }

    fn wind(&mut self) {
        let mut at = 0;
        while at <= self.count() {
            self.catch(at, Stretch::moving(self.point(at), self.point(at + 1)));
            at += 1;
        }
    }
}
