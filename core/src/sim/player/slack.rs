//! What keeps a rope from giving a player speed or length for nothing.

use super::tether::{Tether, distance};
use super::turn::Turn;
use crate::math::{Axis, Fx, Vec2};
use crate::sim::body::MAX_SPEED;
use crate::sim::collide::{Motion, Swept};

impl Turn<'_, '_> {
    /// A rope that leads downwards moves a player sideways by `reel_speed` more at most, and takes the
    /// rest out of their rise.
    #[inline(never)]
    pub(super) fn temper_pull(&self, tether: &Tether, unpulled: Vec2, pulled: Vec2) -> Vec2 {
        let drift = tether.anchor_moved.x;
        let x =
            drift + (pulled.x - drift).limit((unpulled.x - drift).abs() + self.tuning.reel_speed);
        let y = pulled.y + tether.pull_along(Axis::Y, tether.start + Vec2::new(x, pulled.y));
        let tempered = Vec2::new(x, y);
        if x != pulled.x && tether.reaches(tether.start + tempered) { tempered } else { pulled }
    }

    /// Seen from its anchor, a rope turns a player, and speeds them up to `reel_speed` at most.
    #[inline(never)]
    pub(super) fn take_back_gains(&mut self, tether: &Tether, free: &Motion, swept: Swept) {
        let frame =
            |rides| (if rides { self.stance.carry } else { Vec2::ZERO }) - tether.anchor_moved;
        let (before, after) = (free.by + frame(free.rides), frame(swept.floored));
        let velocity = self.player.body.velocity;
        if velocity == free.by {
            return;
        }
        let (most, mut now) = (before.length().max(self.tuning.reel_speed), velocity + after);
        if now.length() > most {
            now = now.scale(most.to_bits().into(), now.length().to_bits().into());
        }
        if tether.start.y <= Fx::ZERO {
            // Only a fall becomes a swing. An anchor underfoot would turn every jump into a run-up.
            now.x = now.x.limit(before.x.abs().max(self.tuning.reel_speed));
        }
        self.player.body.set_velocity(now - after);
    }

    /// Where a solid has spoilt a swing, slides the player along it until they are no further from
    /// the anchor than they were, or than the rope is long. It leaves the velocity alone, so that
    /// nothing is flung.
    #[inline(never)]
    pub(super) fn stay_in_reach(&mut self, tether: &Tether, free: &Motion, swept: Swept) -> Swept {
        let end = tether.end_of(swept);
        if tether.reaches(end) {
            return swept;
        }
        let length = tether.length.max(distance(tether.start + tether.anchor_moved));
        let (tether, went) = (Tether { length, ..*tether }, end - tether.start);
        if tether.reaches(end) {
            return swept;
        }
        let slid = [Axis::X, Axis::Y]
            .map(|axis| went + axis.vector(tether.pull_along(axis, end), Fx::ZERO));
        let mut moves = [slid[0], slid[1], tether.anchor_moved];
        moves.sort_by_key(|&by| (by - went).length_squared_bits());
        for by in moves {
            let by = by.map(|part| part.limit(MAX_SPEED));
            let tried = self.sweep(&Motion { by, rides: false, climbs_slopes: true, ..*free });
            if let Some(tried) = tried.filter(|&it| tether.reaches(tether.end_of(it))) {
                return tried;
            }
        }
        // Zones must not see a way that was not taken.
        self.mover.nearby.lay_straight_trail(self.player.body.rect, swept.rect);
        swept
    }

    /// Pays out as much as a player needs whom something else than the rope has moved.
    pub(in crate::sim) fn slacken(&mut self) {
        let (Some(rope), scene) = (self.player.rope, self.mover.scene) else { return };
        let (pivot, wound) = scene.pivot(self.slot, &rope, scene.tick);
        self.pay_out(rope.length.max(wound + distance(self.player.body.rect.centre() - pivot)));
    }

    /// The solids hold the player further away than the rope is long.
    pub(super) fn pay_out(&mut self, length: Fx) {
        match &mut self.player.rope {
            Some(rope) if length <= self.tuning.grapple_range => rope.length = length,
            _ => self.player.let_go(self.id(), self.mover.events),
        }
    }
}
