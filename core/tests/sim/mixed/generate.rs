//! The cramped random levels with every later mechanic mixed in, and a game that meddles in them.

use foothold::level::*;
use foothold::math::{Fx, Random, Rect, Vec2};
use foothold::sim::*;

use crate::generate::{COLUMNS, Dice, ROWS, WIDTH, flipped};

const SYMBOLS: &str = "##/\\{}12345678-HIIBS";

impl Dice {
    fn surface(&mut self) -> Surface {
        let mut surface = Surface::default();
        surface.friction = self.pick(&[Fx::ONE, Fx::ZERO, Fx::ratio(1, 10), Fx::int(3)]);
        surface.belt = Fx::int(self.pick(&[0, 0, -90, 47, 900]));
        surface.bounce = Fx::int(self.pick(&[0, 0, 0, 200, 700]));
        surface
    }

    fn symbol(&mut self) -> char {
        self.pick(SYMBOLS.as_bytes()).into()
    }

    fn mixed_level(&mut self) -> LevelDef {
        let mut def = self.level();
        for (symbol, like) in [('I', Tile::Solid), ('B', Tile::OneWay), ('S', Tile::GentleUpHigh)] {
            def.own_tiles.push(TileDef::new(symbol, like));
            def.own_tiles.last_mut().unwrap().surface = self.surface();
        }
        def.wrap = Wrap {
            columns: self.0.chance(1, 3).then_some(COLUMNS),
            rows: self.0.chance(1, 4).then_some(ROWS),
        };
        let cells = def.tiles.cells().filter_map(|(column, row, cell)| {
            let (is_side, is_end) = (column % (COLUMNS - 1) == 0, row % (ROWS - 1) == 0);
            let is_shut =
                is_side && def.wrap.columns.is_none() || is_end && def.wrap.rows.is_none();
            let symbol = self.symbol();
            let own = def.own_tiles.iter().find(|tile| tile.symbol == symbol).map(TileDef::cell);
            match self.0.below(4) {
                _ if is_shut => Some((column, row, cell)),
                0 | 1 if is_side || is_end => None,
                0 => Some((column, row, cell)),
                _ => Some((column, row, own.or(Tile::from_symbol(symbol).map(Cell::from))?)),
            }
        });
        def.tiles = Tiles::from_cells(cells.collect::<Vec<_>>());
        def.zones.push(ZoneDef::new(
            "switch",
            ZoneKind::Trigger,
            self.point(16, 160),
            self.point(40, 140),
        ));
        for platform in &mut def.platforms {
            platform.surface = if self.0.chance(1, 2) { self.surface() } else { platform.surface };
            platform.starts_off = self.0.chance(1, 6);
            platform.switch = self.0.chance(1, 5).then(|| "switch".into());
            platform.crumble.iter_mut().for_each(|crumble| crumble.once = self.0.chance(1, 4));
            if let Some(motion) = &mut platform.motion {
                match self.0.below(4) {
                    0 => (motion.trigger, motion.progress) = (MotionTrigger::Stand, Fx::ZERO),
                    1 => {
                        (motion.trigger, motion.progress) =
                            (MotionTrigger::Switch("switch".into()), Fx::ZERO);
                    }
                    2 => motion.trigger = MotionTrigger::Manual,
                    _ => {}
                }
            }
        }
        let player = &mut def.player;
        (player.solid, player.rope_bends) = (self.0.chance(3, 4), self.0.chance(2, 3));
        (player.air_jumps, player.stays_dead) = (self.0.below(3), self.0.chance(1, 6));
        def
    }
}

/// A room for two players, which is closed or wraps. Odd seeds give rules 2.
pub(super) fn level(seed: u64) -> LevelDef {
    let mut dice = Dice(Random::new(seed));
    let mut levels = std::iter::repeat_with(|| dice.mixed_level());
    let mut def = levels.find(|def| Level::new(def.clone()).is_ok()).unwrap();
    def.rules = 1 + seed as u32 % 2;
    def
}

/// How one run is turned into its twin.
#[derive(Clone, Copy, Default)]
pub(super) struct Lens {
    pub(super) mirrors: bool,
    pub(super) swaps: bool,
}

impl Lens {
    pub(super) fn vector(self, vector: Vec2) -> Vec2 {
        Vec2::new(if self.mirrors { -vector.x } else { vector.x }, vector.y)
    }

    pub(super) fn rect(self, rect: Rect) -> Rect {
        let x = if self.mirrors { WIDTH - rect.max.x } else { rect.min.x };
        Rect::new(Vec2::new(x, rect.min.y), rect.size())
    }

    pub(super) fn slot(self, slot: usize) -> usize {
        slot ^ usize::from(self.swaps)
    }

    pub(super) fn id(self, id: BodyId) -> BodyId {
        id.slot().map_or(id, |slot| BodyId::Player(self.slot(slot)))
    }
}

/// Makes one of a game's calls on most ticks. Which one depends only on the seed and the tick.
pub(super) fn meddle(world: &mut World<'_>, seed: u64, lens: Lens) {
    let mut dice = Dice(Random::new(seed << 20 | u64::from(world.state().tick())));
    let slot = lens.slot(dice.0.below(2) as usize);
    let extras: Vec<_> =
        world.state().bodies().map(|it| it.0).filter(|it| it.slot().is_none()).collect();
    let id = extras.get(dice.0.below(16) as usize).copied().unwrap_or(BodyId::Player(slot));
    let rect = lens.rect(Rect::new(dice.point(16, 200) + Vec2::int(40, 0), dice.point(1, 10) * 2));
    let velocity = lens.vector(dice.point(-6, 6) * dice.pick(&[0, 1, 1, 12]));
    let (column, row) = (1 + dice.0.below(COLUMNS - 2), 1 + dice.0.below(ROWS - 2));
    let mut options =
        dice.pick(&[world.view().falling(), world.view().falling(), BodyOptions::WEIGHTLESS]);
    (options.solid, options.pushable) = (dice.0.chance(7, 8), dice.0.chance(2, 3));
    options.friction = dice.pick(&[Fx::ZERO, Fx::ratio(1, 4)]);
    let impact = dice.pick(&[Impact::Stick, Impact::Stick, Impact::Drop, Impact::Vanish]);
    match dice.0.below(32) {
        kind @ 0..4 if extras.len() < 16 => {
            let options = if kind == 0 { options.shot(impact, Some(id)) } else { options };
            if let Ok(id) = world.spawn_body(rect, options.of_class(Class::new("thing"))) {
                world.set_velocity(id, velocity);
            }
        }
        4..8 => {
            use PlatformOrder::*;
            let orders =
                [Run, Run, Stop, Reverse, RoundTrip, GoTo(0), GoTo(1), GoToProgress(dice.px(0, 1))];
            let platform = world.view().platform_named(&format!("p{}", dice.0.below(8))).unwrap();
            _ = world.drive_platform(platform, dice.pick(&orders));
        }
        8..12 => {
            let cell = world.view().level().cell_for(dice.symbol()).filter(|_| dice.0.chance(1, 4));
            let (column, cell) = match lens.mirrors {
                true => (COLUMNS - 1 - column, cell.map(|it| it.own.map_or(flipped(it), |_| it))),
                false => (column, cell),
            };
            _ = world.set_tile(column, row, cell);
        }
        12 => _ = world.push(id, velocity),
        13 => world.adjust_velocity(id, velocity),
        14 => world.jump(slot),
        15 => world.scale_run_speed(slot, dice.px(0, 3)),
        16 => _ = world.consume_jump(slot),
        17 => _ = world.respawn(slot),
        18 if dice.0.chance(1, 4) => _ = world.respawn_at(slot, rect.feet()),
        19 => _ = world.set_options(id, options.shot(impact, None)),
        _ => {}
    }
}
