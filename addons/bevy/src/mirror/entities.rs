//! Which entity mirrors what, and for how long.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use foothold::Tick;
use foothold::sim::{BodyId, PlatformId, Platformer};

use super::components::set_in_play;

/// Finds the entity that mirrors a body or a platform.
#[derive(Resource, Debug, Default)]
pub struct SimEntities {
    /// The levels that the entities are of.
    platformer: Option<Platformer>,
    pub(super) records: BTreeMap<Subject, Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Stage(usize),
    Platform(PlatformId),
    Body(BodyId),
}

#[derive(Debug)]
pub(super) struct Record {
    pub(super) entity: Entity,
    pub(super) presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// In this frame's picture.
    Seen,
    /// In the last frame's.
    Expected,
    /// In none since the frame that showed this tick.
    Missing(Tick),
    /// For good. The entity stays for this one frame, so that its last messages can find it.
    Gone,
}

impl SimEntities {
    /// That of a player or an extra body.
    pub fn body(&self, id: BodyId) -> Option<Entity> {
        self.records.get(&Subject::Body(id)).map(|record| record.entity)
    }

    /// That of a platform.
    pub fn platform(&self, id: PlatformId) -> Option<Entity> {
        self.records.get(&Subject::Platform(id)).map(|record| record.entity)
    }

    pub(super) fn clear(&mut self, commands: &mut Commands) {
        for record in std::mem::take(self).records.into_values() {
            commands.entity(record.entity).try_despawn();
        }
    }

    /// Starts afresh if the levels are others, as when a room's host changes the game.
    pub(super) fn keep_to(&mut self, platformer: &Platformer, commands: &mut Commands) {
        let (old, new) =
            (self.platformer.as_ref().map_or(&[][..], |it| it.stages()), platformer.stages());
        if !std::ptr::eq(old, new) {
            if !old.iter().map(|it| it.def()).eq(new.iter().map(|it| it.def())) {
                self.clear(commands);
            }
            self.platformer = Some(platformer.clone());
        }
    }

    /// Ends a frame that showed `tick`. Nothing is given up until a tick without it is `committed`.
    pub(super) fn sweep(&mut self, tick: Tick, committed: Option<Tick>, commands: &mut Commands) {
        self.records.retain(|_, Record { entity, presence }| {
            let since = match *presence {
                Presence::Seen => {
                    *presence = Presence::Expected;
                    return true;
                }
                Presence::Gone => {
                    commands.entity(*entity).try_despawn();
                    return false;
                }
                Presence::Expected => {
                    set_in_play(commands.entity(*entity), false);
                    tick
                }
                // Ticks start again with a rematch or a seek.
                Presence::Missing(since) => since.min(tick),
            };
            let is_final = committed.is_some_and(|committed| since <= committed);
            *presence = if is_final { Presence::Gone } else { Presence::Missing(since) };
            true
        });
    }
}
