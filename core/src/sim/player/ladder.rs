//! Climbing.

use super::knacks::Short;
use super::turn::Turn;
use crate::level::ZoneKind;
use crate::math::{Fx, Rect, Vec2};

impl Turn<'_, '_> {
    /// Takes hold of a ladder, moves on it or leaves it. Returns whether the player is on one.
    #[inline]
    pub(super) fn climb(&mut self) -> bool {
        let grabs = self.input.vertical() != 0 && !self.mover.nearby.zones.is_empty();
        (self.player.climbing || grabs) && self.hold_ladder()
    }

    #[inline(never)]
    fn hold_ladder(&mut self) -> bool {
        let (body, speed) = (self.player.body, self.tuning.climb_speed);
        let down = self.input.vertical();
        let knacks = self.player.knacks;
        let free = speed > Fx::ZERO
            && !knacks.shuns_ladders
            && knacks.ladder_lead.get() <= Fx::EPSILON
            && self.player.rope.is_none()
            && !(self.player.jumping && body.velocity.y < Fx::ZERO);
        let ladder = self.ladder().filter(|ladder| {
            free && !(body.is_grounded() && down > 0 && ladder.max.y <= body.rect.max.y)
        });
        let Some(ladder) = ladder else {
            if std::mem::take(&mut self.player.climbing) {
                self.player.body.velocity.y = body.velocity.y.max(Fx::ZERO);
            }
            return false;
        };
        self.player.face(self.input.horizontal());
        let across = match self.input.horizontal() {
            0 if down != 0 => way_into(ladder, body.rect).limit(speed),
            direction => speed * direction,
        };
        let to_top = ladder.min.y - body.rect.max.y;
        let player = &mut *self.player;
        player.body.velocity = Vec2::new(across, (speed * down).max(to_top));
        (player.climbing, player.jumping, player.coasting) = (true, false, false);
        player.wall_jump_lock_ticks = 0;
        player.knacks.end_flight();
        if !self.mover.scene.level.rules().ladder_jumps_gain_height() {
            player.knacks.ladder_lead = Short::new(Fx::EPSILON);
        }
        self.stance.one_ways_from = Some(ladder.max.y);
        true
    }

    /// Keeps track of when a player who has left a ladder may catch one again: after letting go,
    /// once down is released, and after a jump, once a climber would have caught up.
    pub(super) fn track_ladders(&mut self) {
        let player = &mut *self.player;
        let in_the_air = !player.body.is_grounded();
        player.knacks.shuns_ladders &= in_the_air && self.input.vertical() > 0;
        let lead = player.knacks.ladder_lead.take();
        if lead > Fx::ZERO && in_the_air && !player.climbing {
            // A jump in coyote time is still one from the ladder.
            let least = if player.coyote_ticks > 0 { Fx::EPSILON } else { Fx::ZERO };
            let lead = lead - player.body.velocity.y - self.tuning.climb_speed;
            player.knacks.ladder_lead = Short::new(lead.max(least));
        }
    }

    /// The ladders that pass behind the player's middle, or start under feet that head down.
    fn ladder(&self) -> Option<Rect> {
        let body = self.player.body.rect;
        let middle = body.centre().x;
        let feet = body.max.y + if self.input.vertical() > 0 { Fx::EPSILON } else { Fx::ZERO };
        let ladders = self.mover.nearby.zones.iter().filter(|zone| zone.kind == ZoneKind::Ladder);
        ladders
            .map(|zone| zone.rect)
            .filter(|rect| (rect.min.x..=rect.max.x).contains(&middle))
            .filter(|rect| rect.min.y < feet && body.min.y < rect.max.y)
            .reduce(Rect::union)
    }
}

/// How far sideways the body is from being within the ladder's width, and so clear of a shaft's rim.
fn way_into(ladder: Rect, body: Rect) -> Fx {
    let (least, most) = (ladder.min.x - body.min.x, ladder.max.x - body.max.x);
    if least <= most { Fx::ZERO.clamp(least, most) } else { (least + most) / 2 }
}
