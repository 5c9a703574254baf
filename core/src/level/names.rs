//! Finding the things of a level by what they are called.

use std::sync::OnceLock;

use super::{Cell, Entity, Level, MotionTrigger, Tags, Tile, TileDef};
use crate::math::{Fx, Rect, Vec2};

/// The indices of the platforms, zones and entities, each in the order of their ids. Most levels
/// are never asked.
#[derive(Clone, Debug, Default)]
pub(super) struct Names([OnceLock<Vec<usize>>; 3]);

fn find<T>(
    order: &OnceLock<Vec<usize>>,
    all: &[T],
    id: fn(&T) -> &str,
    key: &str,
) -> Option<usize> {
    let order = order.get_or_init(|| {
        let mut order: Vec<_> = (0..all.len()).filter(|&at| !id(&all[at]).is_empty()).collect();
        order.sort_unstable_by_key(|&at| id(&all[at]));
        order
    });
    order.binary_search_by_key(&key, |&at| id(&all[at])).ok().map(|at| order[at])
}

impl Level {
    /// The index of the platform with this id.
    pub fn platform_index(&self, id: &str) -> Option<usize> {
        find(&self.names.0[0], &self.def.platforms, |it| &it.id, id)
    }

    /// The index of the zone with this id.
    pub fn zone_index(&self, id: &str) -> Option<usize> {
        find(&self.names.0[1], &self.def.zones, |it| &it.id, id)
    }

    /// The entity with this id.
    pub fn entity_named(&self, id: &str) -> Option<&Entity> {
        find(&self.names.0[2], &self.def.entities, |it| &it.id, id).map(|at| &self.def.entities[at])
    }

    /// What a character stands for in this level's grid.
    pub fn cell_for(&self, symbol: char) -> Option<Cell> {
        let own = self.def.own_tiles.iter().find(|tile| tile.symbol == symbol);
        own.map(TileDef::cell).or_else(|| Tile::from_symbol(symbol).map(Cell::from))
    }

    /// Where a cell of the grid is, such as the `tile` of an event.
    pub fn cell_rect(&self, column: u32, row: u32) -> Rect {
        self.tiling().rect(column, row)
    }

    /// The definition of one of the level's own tiles.
    pub fn tile_def(&self, cell: Cell) -> Option<&TileDef> {
        self.def.own_tiles.iter().find(|tile| tile.cell() == cell)
    }

    /// The class and properties of one of [`spawns`](Self::spawns), if it has any.
    pub fn spawn_tags(&self, spawn: usize) -> Option<&Tags> {
        let drawn = self.spawns.len() - self.def.spawns.len();
        let tags = match spawn.checked_sub(drawn) {
            Some(written) => self.def.spawn_tags.get(&written)?,
            None => {
                let (column, row) =
                    self.cell_at(self.spawns[spawn].feet - Vec2::new(Fx::ZERO, Fx::EPSILON))?;
                &self.tile_def(self.def.tiles.cell(column, row)?)?.tags
            }
        };
        Some(tags).filter(|tags| !tags.is_empty())
    }

    /// Each zone that is a switch, with each platform that follows it, sorted.
    pub(super) fn wire_switches(&self) -> Vec<Wire> {
        let mut wires = Vec::new();
        for (platform, def) in (0..).zip(&self.def.platforms) {
            let lift = def.motion.as_ref().and_then(|motion| match &motion.trigger {
                MotionTrigger::Switch(zone) => Some(zone),
                _ => None,
            });
            for (zone, is_door) in [(def.switch.as_ref(), true), (lift, false)] {
                let zone = zone.and_then(|id| self.zone_index(id));
                wires.extend(zone.map(|zone| Wire { zone: zone as u32, platform, is_door }));
            }
        }
        wires.sort_unstable();
        wires
    }

    /// The platforms that follow the zone with this index.
    pub(crate) fn wires_from(&self, zone: u32) -> &[Wire] {
        let first = self.wires.partition_point(|wire| wire.zone < zone);
        &self.wires[first..self.wires.partition_point(|wire| wire.zone <= zone)]
    }
}

/// A platform that follows a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wire {
    zone: u32,
    pub(crate) platform: u32,
    /// Whether it comes and goes, rather than moves.
    pub(crate) is_door: bool,
}
