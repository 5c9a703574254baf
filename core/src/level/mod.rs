//! What never changes in a match: tiles, platforms, zones and tuning.
//!
//! A [`LevelDef`] is what an author writes, in a file or in code. A [`Level`] is one that has been
//! checked, converted to ticks and indexed.
//!
//! The serde form of a definition stays that of the first release, in case a game has stored it, and
//! so leaves out the fields that came later. A replay stores them all.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod assembly;
mod cycle;
mod def;
mod error;
#[cfg(feature = "toml")]
mod file;
mod index;
pub mod limits;
mod lint;
mod lookup;
mod names;
mod path;
mod piece;
mod rate;
mod rules;
mod shape;
mod spawn;
mod spawning;
mod stored;
mod surfaces;
mod tiling;
mod uses;
mod validate;
mod wrap;

pub(crate) use cycle::Cycle;
pub use cycle::PlatformState;
pub use def::{
    Cell, CrumbleDef, CrumbleTrigger, Entity, Facing, LevelDef, MotionDef, MotionTrigger, PathDef,
    PlatformDef, Profile, Property, Side, Sides, SpawnDef, Surface, Tags, Tile, TileDef, Tiles,
    Tuning, Wrap, ZoneDef, ZoneKind,
};
pub use error::{KeyPart, LevelError};
#[cfg(feature = "toml")]
pub use file::{LevelFile, LoadError, LoadErrorKind, Location};
pub use lint::{Warning, WarningKind};
pub(crate) use piece::{Piece, Role};
pub(crate) use rate::{TickTuning, halvable};
pub use rules::RULES;
pub(crate) use rules::Rules;
pub(crate) use shape::Shape;
pub use spawn::Spawn;
pub(crate) use tiling::Tiling;
pub(crate) use uses::Uses;
pub(crate) use wrap::INLAND;

use std::sync::atomic::{AtomicU64, Ordering};

use crate::game::{Tick, work};
use crate::math::{Fx, Rect, Vec2};
use index::Index;
pub(crate) use index::{Entry, Near, Shortlists};
use names::{Names, Wire};
pub(crate) use path::Path;
use path::Window;
use surfaces::Surfaces;

/// Paths get one row of their tables for this many spare cells of the index.
const CELLS_FOR_A_ROW: u64 = 64;
/// How far below the lowest geometry a body dies, unless the level says where.
const DEFAULT_KILL_DEPTH: Fx = Fx::int(512);
/// The same where the bottom meets the top: further than a body falls before it wraps.
const NO_KILL_DEPTH: Fx = Fx::int(limits::MAX_COORDINATE_PX);

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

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
    inland: Rect,
    longest_stride: Fx,
    busiest_cell: usize,
    serial: u64,
    takes_hooks: bool,
    uses: Uses,
    /// Which pieces are tiles.
    tiles: std::ops::Range<u32>,
    surfaces: Surfaces,
    wrap: Vec2,
    wires: Vec<Wire>,
    names: Names,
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
        let (rate, written) =
            (def.tick_rate, def.platforms.len() + def.zones.len() + def.tiles.runs.len());
        let (mut paths, mut cycles) = (Vec::new(), Vec::new());
        for (index, platform) in def.platforms.iter().enumerate() {
            let place = |error: LevelError| error.at(index).under("platform");
            let path = platform.motion.as_ref().map(|motion| Path::new(motion, rate));
            let cycle = platform.crumble.as_ref().map(|crumble| Cycle::new(crumble, rate));
            paths.push(path.transpose().map_err(place)?);
            cycles.push(cycle.transpose().map_err(place)?.unwrap_or_default());
        }
        let mut spare_rows = spare_cells / CELLS_FOR_A_ROW;
        paths.iter_mut().flatten().for_each(|path| path.tabulate(&mut spare_rows));
        let surfaces = Surfaces::new(&def)?;
        let (pieces, tiles) = assembly::pieces(&def, &surfaces);
        let bounds = |piece: u32, grain, most, out: &mut Vec<(Rect, Window)>| {
            let Piece { rect, driven, .. } = pieces[piece as usize];
            let Some(Some(path)) = paths.get(piece as usize) else {
                return out.push((rect, Window::ALWAYS));
            };
            // A driven platform can be anywhere on its path at any tick.
            let when = |window| if driven { Window::ALWAYS } else { window };
            out.extend(
                path.bounds(grain, most).map(|(way, window)| (over(rect, way), when(window))),
            );
        };
        let spare_cells = spare_cells.min(index::spare_cells_for(written));
        let index = Index::new(pieces.len() as u32, def.player.size.longest(), spare_cells, bounds);
        let tunings = std::iter::once(&def.player).chain(def.profiles.iter().map(|p| &p.tuning));
        let has_surfaces = !surfaces.are_all_usual();
        let tunings: Vec<_> = tunings.map(|it| TickTuning::new(it, rate, has_surfaces)).collect();
        let period = |cells: Option<u32>| Fx::int((cells.unwrap_or(0) * def.tile_size) as i32);
        let mut level = Self {
            takes_hooks: def.grapple_tiles
                || def.platforms.iter().any(|platform| platform.grapple_sides != Sides::NONE),
            spawns: Vec::new(),
            bounds: Rect::default(),
            kill_y: Fx::ZERO,
            inland: Rect::default(),
            longest_stride: paths.iter().flatten().map(Path::stride).fold(Fx::ZERO, Fx::max),
            busiest_cell: index
                .most_in_one_cell(|piece| matches!(paths.get(piece as usize), Some(Some(_)))),
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            wrap: Vec2::new(period(def.wrap.columns), period(def.wrap.rows)),
            wires: Vec::new(),
            uses: Uses::of(&def, &tunings, has_surfaces),
            tunings,
            names: Names::default(),
            tiles,
            surfaces,
            def,
            pieces,
            paths,
            cycles,
            index,
        };
        level.bounds = level.measure().unwrap_or_default();
        validate::pieces_near_the_grid(level.wrap(), level.bounds())?;
        level.spawns = level.find_spawns()?;
        level.bounds = level.measure().unwrap_or_default();
        validate::pieces_near_the_grid(level.wrap(), level.bounds())?;
        if !work::spend(0) {
            return Err(LevelError::over_limit("it takes more work to build than is allowed"));
        }
        level.wires = level.wire_switches();
        let depth = if level.def.wrap.rows.is_some() { NO_KILL_DEPTH } else { DEFAULT_KILL_DEPTH };
        level.kill_y = level.def.kill_y.unwrap_or(level.bounds.max.y + depth);
        level.inland = level.measure_inland();
        Ok(level)
    }

    fn measure(&self) -> Option<Rect> {
        let size = self.tunings[0].size;
        let spawns = self.spawns.iter().map(|spawn| Rect::standing_on(spawn.feet, size));
        let pieces =
            self.pieces.iter().enumerate().map(|(index, piece)| match self.paths.get(index) {
                Some(Some(path)) => over(piece.rect, path.extent()),
                _ => piece.rect,
            });
        let all = spawns.chain(pieces).reduce(Rect::union)?;
        // Where the edges meet, the whole grid is part of the level.
        let span = |period: Fx, otherwise: Fx| {
            if period > Fx::ZERO { [Fx::ZERO, period] } else { [otherwise; 2] }
        };
        let ([left, right], [top, bottom]) =
            (span(self.wrap.x, all.min.x), span(self.wrap.y, all.min.y));
        Some(all.union(Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }))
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

    /// Where the platform with this index is at a tick of the level, solid or not. One that is
    /// driven is given where it starts: [`View::platform`](crate::sim::View::platform) follows it.
    ///
    /// # Panics
    ///
    /// If there is no such platform.
    pub fn platform_rect(&self, platform: usize, tick: Tick) -> Rect {
        let clock = if self.pieces[platform].driven { 0 } else { tick };
        let offset = self.paths[platform].as_ref().map_or(Vec2::ZERO, |path| path.offset_at(clock));
        self.pieces[platform].rect.shifted(offset)
    }

    /// The column and row that a point lies in, unless it is left of the grid, above it or past
    /// the limits.
    pub fn cell_at(&self, point: Vec2) -> Option<(u32, u32)> {
        let tiling = self.tiling();
        tiling.place(tiling.line_at(point.x), tiling.line_at(point.y))
    }

    /// The way of a platform's top-left corner, for drawing; empty if it does not move.
    pub fn platform_path(&self, platform: usize) -> Vec<Vec2> {
        let points = self.path(platform).map(Path::polyline).unwrap_or_default();
        points.into_iter().map(|offset| self.pieces[platform].rect.min + offset).collect()
    }
}

/// Everywhere that `rect` is while its offset is within `offsets`.
fn over(rect: Rect, offsets: Rect) -> Rect {
    Rect { min: rect.min + offsets.min, max: rect.max + offsets.max }
}
