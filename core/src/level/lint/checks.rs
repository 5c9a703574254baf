//! The slips that are looked for.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::WarningKind::{BadStart, BelowKillY, Buried, Duplicate, Incomplete, ShortPath, Unused};
use super::probe::Probe;
use super::{MAX_WARNINGS, Warning, WarningKind};
use crate::level::def::TileRun;
use crate::level::piece::run_rect;
use crate::level::{
    KeyPart, Level, MotionDef, PathDef, PlatformDef, Role, Shape, Sides, Tile, ZoneKind,
};
use crate::math::{Fx, Rect, Vec2};

pub(super) fn all(level: &Level) -> Vec<Warning> {
    let mut lint = Lint { level, probe: Probe::new(level), warnings: Vec::new() };
    let finished = lint.spawns().and_then(|()| {
        lint.grapple();
        lint.tiles()?;
        lint.zones()?;
        lint.platforms()
    });
    if finished.is_none() {
        let why = if lint.probe.is_spent() { "things overlap" } else { "warnings were found" };
        let message = format!("so many {why} that the rest of the level was not checked");
        lint.warnings.push(Warning::new(Incomplete, Vec::new(), message));
    }
    lint.warnings
}

/// What a warning is about.
#[derive(Clone, Copy)]
enum Subject {
    Spawn(usize),
    Platform(usize),
    Zone(usize),
    Tile { row: u32, column: u32, symbol: char },
}

impl From<TileRun> for Subject {
    fn from(run: TileRun) -> Self {
        Self::Tile { row: run.row, column: run.column, symbol: run.cell.symbol() }
    }
}

struct Lint<'a> {
    level: &'a Level,
    probe: Probe<'a>,
    warnings: Vec<Warning>,
}

impl Lint<'_> {
    fn may_go_on(&self) -> Option<()> {
        (self.warnings.len() < MAX_WARNINGS && !self.probe.is_spent()).then_some(())
    }

    fn warn(&mut self, kind: WarningKind, subject: Subject, fault: impl Display) {
        let def = self.level.def();
        let (list, indices, name) = match subject {
            Subject::Spawn(index) => {
                let Vec2 { x, y } = def.spawns[index].at;
                ("spawn", vec![index], format!("the spawn at ({x}, {y})"))
            }
            Subject::Platform(index) => {
                ("platform", vec![index], format!("platform {:?}", def.platforms[index].id))
            }
            Subject::Zone(index) => {
                ("zone", vec![index], format!("zone {:?}", def.zones[index].id))
            }
            Subject::Tile { row, column, symbol } => {
                let name = format!("the `{symbol}` in row {row}, column {column}");
                ("tiles", vec![row as usize, column as usize], name)
            }
        };
        let key = [KeyPart::Name(list.to_owned())].into_iter();
        let key = key.chain(indices.into_iter().map(KeyPart::Index)).collect();
        self.warnings.push(Warning::new(kind, key, format!("{name} {fault}")));
    }

    fn player_on(&self, feet: Vec2) -> Rect {
        Rect::standing_on(feet, self.level.def().player.size)
    }

    fn spawns(&mut self) -> Option<()> {
        let level = self.level;
        let tiles = level.def().tiles.runs.iter().filter(|run| run.cell.tile == Tile::Spawn);
        let subjects = tiles.map(|&run| Subject::from(run)).chain((0..).map(Subject::Spawn));
        for (spawn, subject) in level.spawns().iter().zip(subjects) {
            self.may_go_on()?;
            let body = self.player_on(spawn.feet);
            let blocked = self.probe.near(body).iter().any(|&(index, piece)| {
                let solid = piece.moves && piece.role == Role::Solid(Shape::Box);
                solid
                    && !level.def().platforms[index].starts_off
                    && level.meet(level.platform_rect(index, 0), body)
            });
            if blocked {
                self.warn(Buried, subject, "is inside a moving platform at the start");
            } else if self.probe.meets_zone(body, ZoneKind::Goal) {
                self.warn(BadStart, subject, "is inside a goal");
            } else {
                self.start(subject, body);
            }
        }
        Some(())
    }

    /// Checks a place where a player appears.
    fn start(&mut self, subject: Subject, body: Rect) {
        if body.min.y > self.level.kill_y() {
            self.below_kill_y(subject);
        } else if self.probe.meets_zone(body, ZoneKind::Hazard) {
            self.warn(BadStart, subject, "puts a player in a hazard");
        } else if self.level.def().player.gravity > Fx::ZERO {
            match self.probe.landing(body) {
                None => self.warn(BadStart, subject, "has no floor beneath it"),
                Some(Role::Zone(ZoneKind::Hazard)) => {
                    self.warn(BadStart, subject, "drops a player into a hazard");
                }
                Some(_) => {}
            }
        }
    }

    fn checkpoint(&mut self, subject: Subject, rect: Rect) {
        let body = self.player_on(rect.feet());
        if self.level.is_walled(body) {
            self.warn(Buried, subject, "is a checkpoint that puts a player inside a solid");
        } else {
            self.start(subject, body);
        }
    }

    fn below_kill_y(&mut self, subject: Subject) {
        self.warn(BelowKillY, subject, format!("is below kill_y ({})", self.level.kill_y()));
    }

    /// Whether a player dies before reaching down to `y`.
    fn is_too_low(&self, y: Fx) -> bool {
        y - self.level.def().player.size.y > self.level.kill_y()
    }

    fn grapple(&mut self) {
        let def = self.level.def();
        let mut tunings = def.profiles.iter().map(|it| &it.tuning).chain([&def.player]);
        if self.level.takes_hooks() && tunings.all(|tuning| tuning.grapple_range == Fx::ZERO) {
            let key = ["player", "grapple_range"].map(|name| KeyPart::Name(name.to_owned()));
            let message = "some sides take a hook, but a grapple_range of 0 turns the grapple off";
            self.warnings.push(Warning::new(Unused, key.into(), message.to_owned()));
        }
    }

    fn tiles(&mut self) -> Option<()> {
        let def = self.level.def();
        let mut found_low_floor = false;
        for &run in &def.tiles.runs {
            self.may_go_on()?;
            let subject = Subject::from(run);
            let rect = run_rect(run, def.tile_size);
            let is_bare = || run.row == 0 || def.tiles.get(run.column, run.row - 1).is_none();
            match run.cell.tile {
                Tile::Checkpoint => self.checkpoint(subject, rect),
                Tile::Goal => self.area(subject, rect),
                Tile::Spawn | Tile::Hazard => {}
                // A wall may go on down. One floor stands for all the rest.
                _ if !found_low_floor && self.is_too_low(rect.min.y) && is_bare() => {
                    found_low_floor = true;
                    self.below_kill_y(subject);
                }
                _ => {}
            }
        }
        Some(())
    }

    fn zones(&mut self) -> Option<()> {
        for (index, zone) in self.level.def().zones.iter().enumerate() {
            self.may_go_on()?;
            match zone.kind {
                ZoneKind::Checkpoint => self.checkpoint(Subject::Zone(index), zone.rect()),
                ZoneKind::Hazard => {}
                _ => self.area(Subject::Zone(index), zone.rect()),
            }
        }
        Some(())
    }

    /// Checks an area that players are meant to reach.
    fn area(&mut self, subject: Subject, rect: Rect) {
        if self.is_too_low(rect.min.y) {
            self.below_kill_y(subject);
        } else if self.probe.is_buried(rect, None) {
            self.warn(Buried, subject, "is inside solids, where no one can reach it");
        }
    }

    fn platforms(&mut self) -> Option<()> {
        let platforms = &self.level.def().platforms;
        let mut last_at = BTreeMap::new();
        for (index, platform) in platforms.iter().enumerate() {
            self.may_go_on()?;
            let earlier = last_at.insert((platform.at.x, platform.at.y), platform);
            match earlier.filter(|it| PlatformDef { id: it.id.clone(), ..platform.clone() } == **it)
            {
                Some(twin) => {
                    self.warn(
                        Duplicate,
                        Subject::Platform(index),
                        format!("repeats {:?}", twin.id),
                    );
                }
                None => self.platform(index, platform),
            }
        }
        Some(())
    }

    fn platform(&mut self, index: usize, platform: &PlatformDef) {
        let subject = Subject::Platform(index);
        let path = self.level.path(index);
        // A box that is flush with a wall gives that wall a side to hook.
        let margin = if platform.grapple_sides == Sides::NONE { Fx::ZERO } else { Fx::ONE };
        let rect = Rect::new(platform.at, platform.size).grown(margin);
        if self.is_too_low(platform.at.y + path.map_or(Fx::ZERO, |path| path.extent().min.y)) {
            self.below_kill_y(subject);
        } else if path.is_some_and(|path| self.probe.stays_buried(index, path.period())) {
            self.warn(Buried, subject, "never comes out of the solids that it moves in");
        } else if path.is_none() && self.probe.is_buried(rect, Some(index)) {
            self.warn(Buried, subject, "is buried in other solids");
        }
        let Some(motion) = &platform.motion else { return };
        match longest_leg(motion) {
            length if length == Fx::ZERO => {
                self.warn(ShortPath, subject, "goes nowhere: give its path an offset");
            }
            length if length < self.level.per_tick(motion.speed) => {
                self.warn(ShortPath, subject, "covers its path in less than a tick");
            }
            _ => {}
        }
    }
}

fn longest_leg(motion: &MotionDef) -> Fx {
    match &motion.path {
        PathDef::Line { offset } | PathDef::Sine { offset, .. } => offset.length(),
        PathDef::Circle { offset, .. } => offset.length() * Fx::ratio(44, 7),
        PathDef::Waypoints { points, .. } => {
            let legs = [&Vec2::ZERO].into_iter().chain(points).zip(points);
            legs.map(|(&from, &to)| (to - from).length()).max().unwrap_or_default()
        }
    }
}
