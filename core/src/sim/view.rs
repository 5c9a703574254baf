//! Reading a state together with its level.

use super::body::{WORLD, is_in_world};
use super::scene::Scene;
use super::{BodyId, BodyOptions, PlatformId, Player, RayHit, State, ZoneId};
use crate::level::{CrumbleTrigger, Level, PlatformDef, PlatformState, Role, ZoneDef, ZoneKind};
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
    /// Whether the game has switched it off.
    pub switched_off: bool,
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
        let (tick, cycling) = (self.state.level_tick, self.state.cycles.get(id.index));
        let switched_off = cycling.is_some_and(|cycling| cycling.is_switched_off());
        let (state, ticks_left) = match cycling {
            Some(cycling) if switched_off || cycling.state == PlatformState::Respawning => {
                (cycling.state, None)
            }
            Some(cycling) => (cycling.state, Some(cycling.due.saturating_sub(tick))),
            None if def.crumble.is_some_and(|crumble| crumble.trigger == CrumbleTrigger::Timer) => {
                let (state, ticks_left) = self.level.cycle(id.index).scheduled(tick);
                (state, Some(ticks_left))
            }
            None => (PlatformState::Stable, None),
        };
        let rect = self.level.platform_rect(id.index(), tick);
        Some(PlatformView { id, def, rect, state, ticks_left, switched_off })
    }

    /// Every platform, in the level's order.
    pub fn platforms(&self) -> impl Iterator<Item = PlatformView<'a>> + use<'a> {
        let (view, stage) = (*self, self.state.stage);
        let count = self.level.def().platforms.len() as u32;
        (0..count).filter_map(move |index| view.platform(PlatformId { stage, index }))
    }

    /// The platform whose `id` in the level file is `name`. It searches them all.
    pub fn platform_named(&self, name: &str) -> Option<PlatformId> {
        let index = self.level.def().platforms.iter().position(|platform| platform.id == name)?;
        self.scene().platform(index as u32)
    }

    /// One zone, or `None` if it belongs to another stage.
    pub fn zone(&self, id: ZoneId) -> Option<&'a ZoneDef> {
        self.level.def().zones.get(id.index()).filter(|_| id.stage == self.state.stage)
    }

    /// Where a player's hook is, while it holds.
    pub fn anchor(&self, player: &Player) -> Option<Vec2> {
        player.rope.map(|rope| rope.anchor(self.level, self.state.level_tick))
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

    /// The first solid on the way from `from` to `to`. A ray along an edge meets it; one that starts
    /// inside a solid passes out of it. A one-way platform stops a ray on its top and on its grapple
    /// sides. A ray with an end outside the world meets nothing.
    pub fn cast_ray(&self, from: Vec2, to: Vec2) -> Option<RayHit> {
        is_in_world(Rect::between(from, to)).then(|| self.scene().cast(from, to - from).0)?
    }

    /// Whether `rect` is partly inside a solid. Nothing is ever inside a one-way platform.
    pub fn is_blocked(&self, rect: Rect) -> bool {
        self.scene().is_blocked(clipped(rect))
    }

    /// Whether `rect` overlaps a zone or tile of this kind.
    pub fn is_in_zone(&self, rect: Rect, kind: ZoneKind) -> bool {
        let mut inside = false;
        self.level.visit(clipped(rect), |_, piece| {
            inside |= piece.role == Role::Zone(kind) && piece.rect.overlaps(rect);
        });
        inside
    }

    /// Replaces the contents of `found` with the platforms that overlap `rect`, solid or not, in the
    /// level's order.
    pub fn platforms_in(&self, rect: Rect, found: &mut Vec<PlatformId>) {
        let scene = self.scene();
        self.collect(rect, found, |index| scene.platform(index));
    }

    /// Replaces the contents of `found` with the `[[zone]]`s that overlap `rect`, in the level's order.
    pub fn zones_in(&self, rect: Rect, found: &mut Vec<ZoneId>) {
        let scene = self.scene();
        self.collect(rect, found, |index| scene.zone(index));
    }

    /// The living bodies that overlap `rect`.
    pub fn bodies_in(&self, rect: Rect) -> impl Iterator<Item = BodyId> + use<'a> {
        self.state.bodies().filter(move |(_, body)| body.rect.overlaps(rect)).map(|(id, _)| id)
    }

    fn collect<T: Ord>(&self, rect: Rect, found: &mut Vec<T>, id: impl Fn(u32) -> Option<T>) {
        let scene = self.scene();
        found.clear();
        self.level.visit_at(clipped(rect), scene.tick, |index, piece| {
            found.extend(
                id(index).filter(|_| scene.rect_at(index, piece, scene.tick).overlaps(rect)),
            );
        });
        found.sort_unstable();
        found.dedup();
    }

    pub(super) fn scene(&self) -> Scene<'a> {
        let State { stage, level_tick: tick, ref cycles, .. } = *self.state;
        Scene { level: self.level, cycles, stage, tick, mid_step: false }
    }
}

/// The part of a caller's box in which there can be anything.
fn clipped(rect: Rect) -> Rect {
    let clip = |corner: Vec2| corner.max(WORLD.min).min(WORLD.max);
    Rect::between(clip(rect.min), clip(rect.max))
}
