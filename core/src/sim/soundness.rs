//! What a state from a file or a peer must satisfy before it is stepped.

use super::body::{MAX_EXTRA_BODIES, MAX_SPEED, is_body_size, is_in_world};
use super::calls::MAX_RUN_SCALE;
use super::changes::Changes;
use super::crumble::Cycling;
use super::drive::Drive;
use super::extra_body::Extra;
use super::pin::Bend;
use super::retile::Change;
use super::step::LAST_TICK;
use super::winding::MAX_BENDS;
use super::{Body, Obstacle, PlatformId, Player, View};
use crate::level::{CrumbleTrigger, PlatformState};
use crate::math::{Fx, Rect, Vec2};

impl View<'_> {
    /// The part of the state that no match could have reached, if there is one.
    pub(super) fn first_flaw(&self) -> Option<&'static str> {
        let state = self.state;
        let (cycles, extras) = (&state.changes.cycles.0, &state.extras);
        if state.tick > LAST_TICK || state.level_tick > state.tick {
            Some("clock")
        } else if !cycles.is_sorted_by(|a, b| a.platform < b.platform)
            || !cycles.iter().all(|cycling| self.is_sound_cycling(cycling))
        {
            Some("list of crumbling platforms")
        } else if let Some(flaw) = self.first_flaw_in_changes() {
            Some(flaw)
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

    fn first_flaw_in_changes(&self) -> Option<&'static str> {
        let Changes { cycles: _, drives, pressed, tiles, bends } = &self.state.changes;
        let is_a_change = |it: &Change| it.cell != self.level.def().tiles.cell(it.column, it.row);
        let is_on_a_rope = |bend: &Bend| {
            self.state.players.get(usize::from(bend.slot)).is_some_and(|it| it.rope.is_some())
        };
        if !drives.0.is_sorted_by(|a, b| a.platform < b.platform)
            || !drives.0.iter().all(|drive| self.is_sound_drive(drive))
        {
            Some("list of driven platforms")
        } else if !pressed.is_sorted_by(|a, b| a < b)
            || pressed.iter().any(|&zone| self.level.wires_from(zone).is_empty())
        {
            Some("list of switches")
        } else if !tiles.0.is_sorted_by(|a, b| (a.row, a.column) < (b.row, b.column))
            || !tiles.0.iter().all(|change| change.check(self.level).is_ok() && is_a_change(change))
        {
            Some("list of changed tiles")
        } else if !bends.is_sorted_by_key(|bend| bend.slot)
            || bends.chunk_by(|a, b| a.slot == b.slot).any(|rope| rope.len() > MAX_BENDS)
            || !bends.iter().all(|it| {
                is_on_a_rope(it) && self.exists(it.pin.platform) && is_place(it.pin.offset)
            })
        {
            Some("list of bends")
        } else {
            None
        }
    }

    fn is_sound_drive(&self, drive: &Drive) -> bool {
        let Some(path) = self.level.path(drive.platform as usize) else { return false };
        self.level.piece(drive.platform).driven
            && !drive.is_at_rest()
            && drive.clock.max(drive.before).max(drive.goal.unwrap_or(0)) < path.period()
    }

    fn is_sound_host(&self, host: Obstacle) -> bool {
        !matches!(host, Obstacle::Platform(platform) if !self.exists(Some(platform)))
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
        let (knacks, speeds) = (player.knacks, Fx::ZERO..=MAX_SPEED);
        self.is_sound_body(&player.body, player.is_alive())
            && [knacks.lift, knacks.asked_jump].iter().all(|it| speeds.contains(&it.get()))
            && (Fx::ZERO..=MAX_RUN_SCALE).contains(&(Fx::ONE - knacks.slowdown.get()))
            && player.checkpoint.is_none_or(is_place)
            && player.rope.is_none_or(|rope| {
                self.exists(rope.platform) && is_place(rope.offset) && range.contains(&rope.length)
            })
    }

    fn is_sound_extra(&self, extra: &Extra) -> bool {
        extra.number < self.state.extras_spawned
            && extra.options == extra.options.within_limits()
            && is_body_size(extra.body.rect.size(), self.level)
            && extra
                .host
                .is_none_or(|host| extra.options.projectile.is_some() && self.is_sound_host(host))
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
