//! What never changes in a match: tiles, platforms, zones and tuning.
//!
//! A [`LevelDef`] is what an author writes, in a file or in code. A [`Level`] is one that has been
//! checked, converted to ticks and indexed.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod cycle;
mod def;
mod error;
#[cfg(feature = "toml")]
mod file;
mod index;
pub mod limits;
mod lint;
mod path;
mod piece;
mod rate;
mod spawn;
mod stored;
mod validate;

pub(crate) use cycle::Cycle;
pub use cycle::PlatformState;
pub use def::{
    CrumbleDef, CrumbleTrigger, Entity, Facing, LevelDef, MotionDef, PathDef, PlatformDef, Profile,
    Property, Side, Sides, SpawnDef, Tile, Tiles, Tuning, ZoneDef, ZoneKind,
};
pub use error::{KeyPart, LevelError};
#[cfg(feature = "toml")]
pub use file::{LevelFile, LoadError, LoadErrorKind, Location};
pub use lint::{Warning, WarningKind};
pub(crate) use piece::{Piece, Role, Shape};
pub(crate) use rate::{TickTuning, halvable};
pub use spawn::Spawn;

use crate::game::{Tick, Version};
use crate::math::{Fx, Rect, Vec2};
use index::Index;
use path::{Path, Window};

/// The newest version of Foothold's rules. A game that embeds the platformer lists it in its
/// [`VERSIONS`](crate::Game::VERSIONS).
pub const RULES: Version = Version::new("foothold", 1);

/// How far below the lowest geometry a body dies, unless the level says where.
const DEFAULT_KILL_DEPTH: Fx = Fx::int(512);

/// A playable level.
#[derive(Clone, Debug)]
pub struct Level {
    def: LevelDef,
    pieces: Vec<Piece>,
    paths: Vec<Option<Path>>,
    cycles: Vec<Cycle>,
    index: Index,
    /// `[player]`, then the profiles.
    tunings: Vec<TickTuning>,
    spawns: Vec<Spawn>,
    bounds: Rect,
    kill_y: Fx,
    takes_hooks: bool,
}

impl Level {
    /// Checks `def` and indexes it.
    ///
    /// # Errors
    ///
    /// If a value is out of its range or past one of the [`limits`], an id is used twice, there is
    /// no spawn, or a spawn is inside a solid that never goes away.
    pub fn new(def: LevelDef) -> Result<Self, LevelError> {
        Self::indexed(def, index::SPARE_CELLS)
    }

    fn indexed(def: LevelDef, spare_cells: u64) -> Result<Self, LevelError> {
        validate::level(&def)?;
        let rate = def.tick_rate;
        let (mut paths, mut cycles) = (Vec::new(), Vec::new());
        for (index, platform) in def.platforms.iter().enumerate() {
            let place = |error: LevelError| error.at(index).under("platform");
            let path = platform.motion.as_ref().map(|motion| Path::new(motion, rate));
            let cycle = platform.crumble.as_ref().map(|crumble| Cycle::new(crumble, rate));
            paths.push(path.transpose().map_err(place)?);
            cycles.push(cycle.transpose().map_err(place)?.unwrap_or_default());
        }
        let pieces = piece::pieces(&def);
        let bounds = |piece: u32, grain, most, out: &mut Vec<(Rect, Window)>| {
            let rect = pieces[piece as usize].rect;
            let Some(Some(path)) = paths.get(piece as usize) else {
                return out.push((rect, Window::ALWAYS));
            };
            out.extend(path.bounds(grain, most).map(|(way, window)| (over(rect, way), window)));
        };
        let index = Index::new(pieces.len() as u32, def.player.size.longest(), spare_cells, bounds);
        let tunings = std::iter::once(&def.player).chain(def.profiles.iter().map(|p| &p.tuning));
        let mut level = Self {
            tunings: tunings.map(|tuning| TickTuning::new(tuning, rate)).collect(),
            takes_hooks: def.grapple_tiles
                || def.platforms.iter().any(|platform| platform.grapple_sides != Sides::NONE),
            spawns: Vec::new(),
            bounds: Rect::default(),
            kill_y: Fx::ZERO,
            def,
            pieces,
            paths,
            cycles,
            index,
        };
        level.spawns = spawn::spawns(&level)?;
        level.bounds = level.measure();
        level.kill_y = level.def.kill_y.unwrap_or(level.bounds.max.y + DEFAULT_KILL_DEPTH);
        Ok(level)
    }

    fn measure(&self) -> Rect {
        let size = self.tunings[0].size;
        let spawns = self.spawns.iter().map(|spawn| Rect::standing_on(spawn.feet, size));
        let pieces =
            self.pieces.iter().enumerate().map(|(index, piece)| match self.paths.get(index) {
                Some(Some(path)) => over(piece.rect, path.extent()),
                _ => piece.rect,
            });
        spawns.chain(pieces).reduce(Rect::union).unwrap_or_default()
    }

    /// What the level was made from.
    pub fn def(&self) -> &LevelDef {
        &self.def
    }

    /// The game's own things.
    pub fn entities(&self) -> &[Entity] {
        &self.def.entities
    }

    /// The spawns: `P` tiles in reading order, then the others. Player `i` takes number `i` modulo
    /// their count.
    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    /// The box around all tiles, zones and spawns, and everywhere that platforms go.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// A body dies when its top falls past this.
    #[inline]
    pub fn kill_y(&self) -> Fx {
        self.kill_y
    }

    /// A speed in pixels a second as one in pixels a tick, the unit of the simulation.
    pub fn per_tick(&self, px_per_second: Fx) -> Fx {
        px_per_second.div_nearest(self.def.tick_rate)
    }

    /// Where the platform with this index is at a tick of the level, solid or not.
    ///
    /// # Panics
    ///
    /// If there is no such platform.
    pub fn platform_rect(&self, platform: usize, tick: Tick) -> Rect {
        let offset = self.paths[platform].as_ref().map_or(Vec2::ZERO, |path| path.offset_at(tick));
        self.pieces[platform].rect.shifted(offset)
    }

    /// The way of a platform's top-left corner, for drawing; empty if it does not move.
    pub fn platform_path(&self, platform: usize) -> Vec<Vec2> {
        let points = self.path(platform).map(Path::polyline).unwrap_or_default();
        points.into_iter().map(|offset| self.pieces[platform].rect.min + offset).collect()
    }

    /// Whether `rect` is partly inside a solid that stays where it is until a body does something.
    pub(crate) fn is_walled(&self, rect: Rect) -> bool {
        let mut walled = false;
        self.visit(rect, |_, piece| {
            let stays = !piece.moves && piece.trigger != Some(CrumbleTrigger::Timer);
            walled |= stays
                && matches!(piece.role, Role::Solid(shape) if shape.encloses_part_of(piece.rect, rect));
        });
        walled
    }

    /// Calls `found` with every piece that can ever touch `rect`, some maybe twice, and with a few
    /// that cannot. Returns how many the index looked at.
    pub(crate) fn visit(&self, rect: Rect, mut found: impl FnMut(u32, &Piece)) -> usize {
        self.index.visit(rect, |piece, _| found(piece, self.piece(piece)))
    }

    /// Like [`Self::visit`], for what can touch `rect` at `tick` or on its way to the next tick.
    #[inline(always)]
    pub(crate) fn visit_at(
        &self,
        rect: Rect,
        tick: Tick,
        mut found: impl FnMut(u32, &Piece),
    ) -> usize {
        self.index.visit(
            rect,
            #[inline(always)]
            |piece, window| {
                if window == Window::ALWAYS || self.is_within(piece, window, tick) {
                    found(piece, self.piece(piece));
                }
            },
        )
    }

    #[inline(never)]
    fn is_within(&self, platform: u32, window: Window, tick: Tick) -> bool {
        self.path(platform as usize).is_none_or(|path| path.is_within(window, tick))
    }

    #[inline]
    pub(crate) fn piece(&self, piece: u32) -> &Piece {
        &self.pieces[piece as usize]
    }

    #[inline]
    pub(crate) fn is_platform(&self, piece: u32) -> bool {
        (piece as usize) < self.paths.len()
    }

    /// The index among the level's `[[zone]]`s, if the piece is one.
    pub(crate) fn zone_of(&self, piece: u32) -> Option<usize> {
        (piece as usize).checked_sub(self.paths.len()).filter(|&zone| zone < self.def.zones.len())
    }

    #[inline]
    pub(crate) fn path(&self, platform: usize) -> Option<&Path> {
        self.paths.get(platform)?.as_ref()
    }

    #[inline]
    pub(crate) fn cycle(&self, platform: u32) -> Cycle {
        self.cycles[platform as usize]
    }

    /// Profile 0 is `[player]`.
    #[inline]
    pub(crate) fn tuning(&self, profile: u8) -> &TickTuning {
        &self.tunings[usize::from(profile)]
    }

    pub(crate) fn profile_named(&self, name: &str) -> Option<u8> {
        let index = self.def.profiles.iter().position(|profile| profile.name == name)?;
        Some(index as u8 + 1)
    }

    pub(crate) fn profile_name(&self, profile: u8) -> Option<&str> {
        Some(&self.def.profiles.get(usize::from(profile).checked_sub(1)?)?.name)
    }

    pub(crate) fn takes_hooks(&self) -> bool {
        self.takes_hooks
    }
}

/// Everywhere that `rect` is while its offset is within `offsets`.
fn over(rect: Rect, offsets: Rect) -> Rect {
    Rect { min: rect.min + offsets.min, max: rect.max + offsets.max }
}
