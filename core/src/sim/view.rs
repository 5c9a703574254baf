//! Reading a state together with its level.

use super::Platformer;
use super::scene::Scene;
use super::{BodyId, BodyOptions, PlatformId, Player, State, ZoneId};
use crate::level::{Cell, CrumbleTrigger, Cycle, Level, PlatformDef, PlatformState, ZoneDef};
use crate::math::{Rect, Vec2};

/// A state and its level, from [`Platformer::view`](super::Platformer::view). No query allocates.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) level: &'a Level,
    pub(super) state: &'a State,
}

/// A platform at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlatformView<'a> {
    /// Which it is.
    pub id: PlatformId,
    /// What the level says of it.
    pub def: &'a PlatformDef,
    /// Where it is, solid or not.
    pub rect: Rect,
    /// Where it is in its cycle.
    pub state: PlatformState,
    /// Ticks until `state` changes by itself; `None` if it waits for a trigger, room or a switch.
    pub ticks_left: Option<u32>,
    /// Whether it is switched off: by the game, a switch or the level, or having crumbled `once`.
    pub switched_off: bool,
    /// Whether it is on its way along a path, if only waiting at a point of it.
    pub running: bool,
}

impl Platformer {
    /// Reads and queries one of this game's states.
    #[inline]
    pub fn view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { level: &self.stages()[state.stage()], state }
    }
}

impl<'a> View<'a> {
    /// The level of the current stage.
    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// The state.
    pub fn state(&self) -> &'a State {
        self.state
    }

    /// The players, by slot.
    pub fn players(&self) -> &'a [Player] {
        self.state.players()
    }

    /// One platform, or `None` if it belongs to another stage.
    pub fn platform(&self, id: PlatformId) -> Option<PlatformView<'a>> {
        let def =
            self.level.def().platforms.get(id.index()).filter(|_| id.stage == self.state.stage)?;
        let (tick, cycling) = (self.state.level_tick, self.state.changes.cycles.get(id.index));
        let switched_off = cycling.is_some_and(|cycling| cycling.is_switched_off());
        let (state, ticks_left) = match cycling {
            Some(cycling) if switched_off || cycling.state == PlatformState::Respawning => {
                (cycling.state, None)
            }
            Some(cycling) => (cycling.state, Some(cycling.due.saturating_sub(tick))),
            None if def.crumble.is_some_and(|crumble| crumble.trigger == CrumbleTrigger::Timer) => {
                let (state, ticks_left) = self.level.cycle(id.index).scheduled(tick);
                (state, Some(ticks_left).filter(|&ticks| ticks != Cycle::NEVER))
            }
            None => (PlatformState::Stable, None),
        };
        let (rect, piece) = (self.scene().platform_at(id, tick), self.level.piece(id.index));
        let running =
            piece.moves && (!piece.driven || self.state.changes.drives.get(id.index).running);
        Some(PlatformView { id, def, rect, state, ticks_left, switched_off, running })
    }

    /// Every platform, in the level's order.
    pub fn platforms(&self) -> impl Iterator<Item = PlatformView<'a>> + use<'a> {
        let (view, stage) = (*self, self.state.stage);
        let count = self.level.def().platforms.len() as u32;
        (0..count).filter_map(move |index| view.platform(PlatformId { stage, index }))
    }

    /// The platform whose `id` in the level file is `name`.
    pub fn platform_named(&self, name: &str) -> Option<PlatformId> {
        self.scene().platform(self.level.platform_index(name)? as u32)
    }

    /// The zone whose `id` in the level file is `name`.
    pub fn zone_named(&self, name: &str) -> Option<ZoneId> {
        Some(ZoneId { stage: self.state.stage, index: self.level.zone_index(name)? as u32 })
    }

    /// Whether a zone is a switch that has a body in it.
    pub fn is_pressed(&self, zone: ZoneId) -> bool {
        zone.stage == self.state.stage
            && self.state.changes.pressed.binary_search(&zone.index).is_ok()
    }

    /// What is in a cell of the grid now.
    pub fn tile(&self, column: u32, row: u32) -> Option<Cell> {
        self.state.changes.tiles.cell(self.level, column, row)
    }

    /// The column, row and contents of each cell that is not as the level has it, in reading order.
    pub fn changed_tiles(&self) -> impl Iterator<Item = (u32, u32, Option<Cell>)> + use<'a> {
        self.state.changes.tiles.0.iter().map(|change| (change.column, change.row, change.cell))
    }

    /// Whether a living body blocks other solid ones.
    pub fn is_solid(&self, id: BodyId) -> bool {
        match id {
            BodyId::Player(slot) => self
                .players()
                .get(slot)
                .is_some_and(|it| it.is_alive() && self.level.tuning(it.profile).solid),
            BodyId::Extra(_) => self.state.options(id).is_some_and(|options| options.solid),
        }
    }

    /// One zone, or `None` if it belongs to another stage.
    pub fn zone(&self, id: ZoneId) -> Option<&'a ZoneDef> {
        self.level.def().zones.get(id.index()).filter(|_| id.stage == self.state.stage)
    }

    /// Where a player's hook is, while it holds.
    pub fn anchor(&self, player: &Player) -> Option<Vec2> {
        player.rope.map(|rope| self.scene().place_of(rope.pin(), self.state.level_tick))
    }

    /// The corners that a player's rope bends round, from the hook on.
    pub fn bends(&self, slot: usize) -> impl Iterator<Item = Vec2> + use<'a> {
        let scene = self.scene();
        scene.bends_of(slot).map(move |bend| scene.place_of(bend.pin, scene.tick))
    }

    /// The name of a player's profile, or `None` for the level's `[player]`.
    pub fn profile(&self, player: &Player) -> Option<&'a str> {
        self.level.profile_name(player.profile)
    }

    /// The options of an extra body that falls as the level's `[player]` does.
    pub fn falling(&self) -> BodyOptions {
        let tuning = self.level.tuning(0);
        BodyOptions {
            gravity: tuning.gravity,
            max_fall_speed: tuning.max_fall_speed,
            ..BodyOptions::WEIGHTLESS
        }
    }

    pub(super) fn scene(&self) -> Scene<'a> {
        Scene::new(self.level, &self.state.changes, self.state.stage, self.state.level_tick, false)
    }
}
