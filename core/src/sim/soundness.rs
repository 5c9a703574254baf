//! What a state from a file or a peer must satisfy before it is stepped.

use super::body::{Extra, MAX_EXTRA_BODIES, MAX_SPEED, is_body_size, is_in_world};
use super::crumble::Cycling;
use super::step::LAST_TICK;
use super::{Body, PlatformId, Player, View};
use crate::level::{CrumbleTrigger, PlatformState};
use crate::math::{Fx, Rect, Vec2};

impl View<'_> {
    /// The part of the state that no match could have reached, if there is one.
    pub(super) fn first_flaw(&self) -> Option<&'static str> {
        let state = self.state;
        let (cycles, extras) = (&state.cycles.0, &state.extras);
        if state.tick > LAST_TICK || state.level_tick > state.tick {
            Some("clock")
        } else if !cycles.is_sorted_by(|a, b| a.platform < b.platform)
            || !cycles.iter().all(|cycling| self.is_sound_cycling(cycling))
        {
            Some("list of crumbling platforms")
        } else if !state.players.iter().all(|player| self.is_sound_player(player)) {
            Some("list of players")
        } else if extras.len() > MAX_EXTRA_BODIES
            || !extras.is_sorted_by(|a, b| a.number < b.number)
            || !extras.iter().all(|extra| self.is_sound_extra(extra))
        {
            Some("list of extra bodies")
        } else {
            None
        }
    }

    fn is_sound_cycling(&self, cycling: &Cycling) -> bool {
        if !self.level.is_platform(cycling.platform) {
            return false;
        }
        let trigger = self.level.piece(cycling.platform).trigger;
        match cycling.state {
            state if cycling.is_switched_off() => state == PlatformState::Removed,
            PlatformState::Respawning => true,
            _ => matches!(trigger, Some(CrumbleTrigger::Stand | CrumbleTrigger::Touch)),
        }
    }

    fn is_sound_player(&self, player: &Player) -> bool {
        let range = Fx::ZERO..=self.level.tuning(player.profile).grapple_range;
        self.is_sound_body(&player.body, player.is_alive())
            && player.checkpoint.is_none_or(is_place)
            && player.rope.is_none_or(|rope| {
                self.exists(rope.platform) && is_place(rope.offset) && range.contains(&rope.length)
            })
    }

    fn is_sound_extra(&self, extra: &Extra) -> bool {
        extra.number < self.state.extras_spawned
            && extra.options == extra.options.within_limits()
            && is_body_size(extra.body.rect.size())
            && self.is_sound_body(&extra.body, true)
    }

    fn is_sound_body(&self, body: &Body, alive: bool) -> bool {
        is_in_world(body.rect)
            && body.velocity.longest() <= MAX_SPEED
            && self.exists(body.ground)
            && !(alive && self.is_blocked(body.rect))
    }

    fn exists(&self, platform: Option<PlatformId>) -> bool {
        platform.is_none_or(|platform| self.level.is_platform(platform.index))
    }
}

fn is_place(point: Vec2) -> bool {
    is_in_world(Rect::new(point, Vec2::ZERO))
}
