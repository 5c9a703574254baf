//! Cramped random levels with the mechanics of the first release, and restless inputs, from a seed.

use std::time::Duration;

use foothold::level::*;
use foothold::math::{Angle, Fx, Random, Vec2};
use foothold::sim::Input;

pub(crate) const COLUMNS: u32 = 20;
pub(crate) const ROWS: u32 = 14;
pub(crate) const WIDTH: Fx = Fx::int(COLUMNS as i32 * 16);

pub(crate) struct Dice(pub(crate) Random);

impl Dice {
    /// Often a multiple of 4, so that edges meet exactly.
    pub(crate) fn px(&mut self, from: i32, to: i32) -> Fx {
        let whole = from + self.0.below((to - from) as u32) as i32;
        match self.0.below(3) {
            0 => Fx::int(whole) + Fx::from_bits(self.0.below(1 << 16).into()),
            1 => Fx::int(whole),
            _ => Fx::int((whole & !3).max(from)),
        }
    }

    pub(crate) fn point(&mut self, from: i32, to: i32) -> Vec2 {
        Vec2::new(self.px(from, to), self.px(from, to))
    }

    fn time(&mut self) -> Duration {
        Duration::from_millis(self.pick(&[0, 50, 200, 500]))
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len() as u32) as usize]
    }

    fn motion(&mut self) -> MotionDef {
        let slant = self.point(-150, 150);
        let offset =
            self.pick(&[slant, Vec2::new(slant.x, Fx::ZERO), Vec2::new(Fx::ZERO, slant.y)]);
        let (flag, amplitude) = (self.0.chance(1, 2), self.px(-30, 30));
        let path = match self.0.below(5) {
            0 => PathDef::Sine { offset, amplitude, waves: Fx::ratio(3, 2) },
            1 => PathDef::Circle { offset: offset / 2, clockwise: flag },
            2 => PathDef::Waypoints { points: vec![offset, self.point(-90, 90)], looped: flag },
            _ => PathDef::Line { offset },
        };
        let mut motion = MotionDef::new(path, Fx::int(self.pick(&[30, 60, 120, 250, 700, 3000])));
        (motion.progress, motion.easing, motion.wait) =
            (self.px(0, 1), self.0.chance(1, 3), self.time());
        motion
    }

    fn platform(&mut self, number: u32) -> PlatformDef {
        let size = Vec2::new(self.px(1, 60), self.px(1, 24));
        let mut platform = PlatformDef::new(format!("p{number}"), self.point(16, 260), size);
        platform.one_way = self.0.chance(1, 3);
        platform.grapple_sides = Sides::from_mask(self.0.below(16) as u8).unwrap();
        platform.motion = self.0.chance(2, 3).then(|| self.motion());
        platform.crumble = self.0.chance(1, 2).then(|| {
            let mut crumble = CrumbleDef::default();
            crumble.trigger =
                self.pick(&[CrumbleTrigger::Stand, CrumbleTrigger::Touch, CrumbleTrigger::Timer]);
            let least = if crumble.trigger == CrumbleTrigger::Timer { 50 } else { 0 };
            crumble.time_before_crumble = self.time() + Duration::from_millis(least);
            (crumble.crumble_time, crumble.respawn_time, crumble.phase) =
                (self.time(), self.time(), self.time());
            crumble
        });
        platform
    }

    pub(crate) fn level(&mut self) -> LevelDef {
        use Tile::*;
        let mut def = LevelDef::default();
        let clutter = [
            Solid, Solid, Solid, SlopeUp, SlopeUp, SlopeDown, SlopeDown, OneWay, Ladder, Ladder,
            Checkpoint,
        ];
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
        let tiles = cells.filter_map(|(column, row)| {
            let border = column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0;
            let cluttered = self.0.chance(if row == ROWS - 2 { 8 } else { 2 }, 20);
            Some((
                column,
                row,
                if border { Solid } else { cluttered.then(|| self.pick(&clutter))? },
            ))
        });
        def.tiles = tiles.collect();
        def.grapple_tiles = self.0.chance(1, 2);
        def.platforms = (0..8).map(|number| self.platform(number)).collect();
        for (number, kind) in
            [ZoneKind::Hazard, ZoneKind::Trigger, ZoneKind::Goal, ZoneKind::Ladder]
                .into_iter()
                .enumerate()
        {
            def.zones.push(ZoneDef::new(
                format!("z{number}"),
                kind,
                self.point(16, 260),
                self.point(1, 40),
            ));
        }
        let haste = self.pick(&[1, 1, 1, 3, 12]);
        let tuning = &mut def.player;
        for speed in [
            &mut tuning.run_speed,
            &mut tuning.jump_speed,
            &mut tuning.max_fall_speed,
            &mut tuning.gravity,
            &mut tuning.acceleration,
        ] {
            *speed *= haste;
        }
        let odd_size = self.point(2, 28);
        (tuning.size, tuning.respawn_delay) = (self.pick(&[tuning.size, odd_size]), self.time());
        def.spawns = (0..2).map(|_| SpawnDef::new(self.point(20, 180))).collect();
        def
    }
}

/// How many levels a property is tried on.
pub(crate) fn level_count() -> u64 {
    std::env::var("FOOTHOLD_LEVELS").map_or(40, |count| count.parse().unwrap())
}

/// A closed room for two players.
pub(crate) fn level(seed: u64) -> LevelDef {
    let mut dice = Dice(Random::new(seed));
    std::iter::repeat_with(|| dice.level()).find(|def| Level::new(def.clone()).is_ok()).unwrap()
}

pub(crate) fn inputs(seed: u64, ticks: usize) -> Vec<[Option<Input>; 2]> {
    let (mut dice, mut held) = (Dice(Random::new(!seed)), [Some(Input::NONE); 2]);
    let next = || {
        for input in &mut held {
            if dice.0.chance(1, 9) {
                let hook = Input::grapple(Angle::from_steps(dice.0.below(32) as u8 * 8));
                let kept =
                    input.filter(|old| old.holds(Input::GRAPPLE)).map_or(Input::NONE, |_| hook);
                let buttons = dice.pick(&[Input::NONE, Input::LEFT, Input::RIGHT])
                    | dice.pick(&[Input::NONE, Input::NONE, Input::UP, Input::DOWN])
                    | dice.pick(&[Input::NONE, Input::JUMP])
                    | dice.pick(&[Input::NONE, Input::NONE, kept, kept, hook]);
                *input = (!dice.0.chance(1, 100)).then_some(buttons);
            }
        }
        held
    };
    std::iter::repeat_with(next).take(ticks).collect()
}

/// A tile as seen in a mirror.
pub(crate) fn flipped(mut cell: Cell) -> Cell {
    if let Some(at) = "/\\{}14235867".find(cell.tile.symbol()) {
        cell.tile = Tile::from_symbol(b"/\\{}14235867"[at ^ 1].into()).unwrap();
    }
    cell
}

/// The level as seen in a mirror at half its width.
pub(crate) fn mirrored(def: &LevelDef) -> LevelDef {
    let flip = |offset: &mut Vec2| offset.x = -offset.x;
    let place = |at: &mut Vec2, size: Vec2| at.x = WIDTH - at.x - size.x;
    let mut def = def.clone();
    let cells =
        def.tiles.cells().map(|(column, row, cell)| (COLUMNS - 1 - column, row, flipped(cell)));
    def.tiles = Tiles::from_cells(cells);
    for tile in &mut def.own_tiles {
        (tile.like, tile.surface.belt) = (flipped(tile.like.into()).tile, -tile.surface.belt);
    }
    def.zones.iter_mut().for_each(|zone| place(&mut zone.at, zone.size));
    for spawn in &mut def.spawns {
        place(&mut spawn.at, def.player.size / 2 * 2);
        spawn.facing = spawn.facing.opposite();
    }
    for platform in &mut def.platforms {
        place(&mut platform.at, platform.size);
        platform.surface.belt = -platform.surface.belt;
        let sides = platform.grapple_sides.mask();
        platform.grapple_sides =
            Sides::from_mask(sides & 5 | (sides & 8) >> 2 | (sides & 2) << 2).unwrap();
        match platform.motion.as_mut().map(|motion| &mut motion.path) {
            Some(PathDef::Line { offset }) => flip(offset),
            Some(PathDef::Sine { offset, amplitude, .. }) if offset.x == Fx::ZERO => {
                *amplitude = -*amplitude;
            }
            Some(PathDef::Sine { offset, .. }) => flip(offset),
            Some(PathDef::Circle { offset, clockwise }) => (flip(offset), *clockwise ^= true).0,
            Some(PathDef::Waypoints { points, .. }) => points.iter_mut().for_each(flip),
            _ => {}
        }
    }
    def
}

/// The level moved by whole tiles.
pub(crate) fn shifted(def: &LevelDef, columns: u32, rows: u32) -> LevelDef {
    let (mut def, by) = (def.clone(), Vec2::int(columns as i32, rows as i32) * 16);
    def.tiles =
        def.tiles.iter().map(|(column, row, tile)| (column + columns, row + rows, tile)).collect();
    def.zones.iter_mut().for_each(|zone| zone.at += by);
    def.spawns.iter_mut().for_each(|spawn| spawn.at += by);
    def.platforms.iter_mut().for_each(|platform| platform.at += by);
    def
}
