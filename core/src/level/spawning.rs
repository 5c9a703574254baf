//! Finds a level's spawns.

use super::limits::MAX_SPAWNS;
use super::piece::run_rect;
use super::rate::halvable;
use super::{Facing, Level, LevelError, Spawn, Tile, validate};
use crate::math::{Rect, Vec2};

impl Level {
    /// The spawns in order, each checked to have room for every profile.
    pub(super) fn find_spawns(&self) -> Result<Vec<Spawn>, LevelError> {
        let def = self.def();
        let mut spawns = Vec::new();
        for &run in def.tiles.runs.iter().filter(|run| run.cell.tile == Tile::Spawn) {
            let spawn = Spawn { feet: run_rect(run, def.tile_size).feet(), facing: Facing::Right };
            self.add_spawn(spawn, &mut spawns).map_err(|error| {
                error.at(run.column as usize).at(run.row as usize).under("tiles")
            })?;
        }
        for (index, spawn) in def.spawns.iter().enumerate() {
            let feet = Rect::new(spawn.at, halvable(def.player.size)).feet();
            self.add_spawn(Spawn { feet, facing: spawn.facing }, &mut spawns)
                .map_err(|error| error.under("at").at(index).under("spawn"))?;
        }
        if spawns.is_empty() {
            return Err(LevelError::new("a level needs a spawn: add a P tile or a [[spawn]]"));
        }
        Ok(spawns)
    }

    fn add_spawn(&self, spawn: Spawn, spawns: &mut Vec<Spawn>) -> Result<(), LevelError> {
        validate::count("spawns", spawns.len() + 1, MAX_SPAWNS)?;
        let largest = self.tunings.iter().map(|tuning| tuning.size).fold(Vec2::ZERO, Vec2::max);
        let all_fit = !self.is_walled(Rect::standing_on(spawn.feet, largest));
        for (profile, tuning) in self.tunings.iter().enumerate().filter(|_| !all_fit) {
            let rect = Rect::standing_on(spawn.feet, tuning.size);
            if self.is_walled(rect) {
                let who = match profile.checked_sub(1) {
                    Some(index) => {
                        format!("a player of profile {:?}", self.def().profiles[index].name)
                    }
                    None => "a player".to_owned(),
                };
                let (Vec2 { x, y }, size) = (rect.min, tuning.size);
                return Err(LevelError::new(format!(
                    "this spawn is inside a solid: {who} would fill {} x {} px at ({x}, {y})",
                    size.x, size.y
                )));
            }
        }
        spawns.push(spawn);
        Ok(())
    }
}
