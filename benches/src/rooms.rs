//! Levels made of rooms: 20 x 10 tiles with 8 static boxes, 1 moving and 1 crumbling platform.

use foothold::level::{CrumbleDef, LevelDef, MotionDef, PathDef, PlatformDef, SpawnDef, Tile};
use foothold::math::{Fx, Random, Rect, Vec2};

const TILE_PX: u32 = 16;
const ROOM_COLUMNS: u32 = 20;
const ROOM_ROWS: u32 = 10;

/// A grid of rooms. Doorways join those in a row, and each floor is the ceiling of the row below.
#[derive(Clone, Copy, Debug)]
pub struct Rooms {
    /// Rooms in a row.
    pub across: u32,
    /// Rows: at least two, since nobody starts in the top one, which has no ceiling.
    pub down: u32,
}

/// Column, row, width and height, in tiles.
type TileBox = [u32; 4];

impl Rooms {
    /// How many there are.
    pub fn count(self) -> u32 {
        self.across * self.down
    }

    /// The level, with spawns spread along its diagonal.
    pub fn level(self, players: usize) -> LevelDef {
        let mut def = LevelDef::default();
        def.tiles = self.tile_boxes().flat_map(tiles).collect();
        let mut random = Random::new(1);
        for (number, room) in self.each().enumerate() {
            def.platforms.extend(platforms(number, corner(room), &mut random));
        }
        let players = players as u32;
        for slot in 0..players {
            let x = (2 * slot + 1) * self.across / (2 * players);
            let y = 1 + (2 * slot + 1) * (self.down - 1) / (2 * players);
            def.spawns.push(SpawnDef::new(corner((x, y)) + Vec2::int(150, 120)));
        }
        def
    }

    /// The level's solid tiles as whole boxes, in pixels.
    pub fn static_boxes(self) -> impl Iterator<Item = Rect> {
        self.tile_boxes().map(|[x, y, width, height]| Rect::new(px(x, y), px(width, height)))
    }

    /// The top-left corner of a room. They count in reading order, and start again after the last.
    pub fn corner_of(self, room: u32) -> Vec2 {
        corner((room % self.across, room / self.across % self.down))
    }

    fn each(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.down).flat_map(move |y| (0..self.across).map(move |x| (x, y)))
    }

    fn tile_boxes(self) -> impl Iterator<Item = TileBox> {
        self.each().flat_map(move |(x, y)| {
            let wall = |column, is_outer| [column, 0, 1, if is_outer { 9 } else { 6 }];
            let floor = [0, 9, 20, 1];
            let (left, right) = (wall(0, x == 0), wall(19, x + 1 == self.across));
            let (step, block) = ([3, 8, 2, 1], [15, 7, 2, 2]);
            [floor, left, right, step, block, [2, 4, 3, 1], [8, 2, 3, 1], [14, 3, 3, 1]].map(
                |[column, row, width, height]| {
                    [x * ROOM_COLUMNS + column, y * ROOM_ROWS + row, width, height]
                },
            )
        })
    }
}

fn platforms(room: usize, corner: Vec2, random: &mut Random) -> [PlatformDef; 2] {
    let platform = |name, x, y, width| {
        PlatformDef::new(format!("{name}{room}"), corner + Vec2::int(x, y), Vec2::int(width, 8))
    };
    let (mut lift, mut brittle) =
        (platform("lift", 96, 108, 40), platform("brittle", 200, 108, 32));
    let speed = Fx::int(30 + random.below(30) as i32);
    let mut motion = MotionDef::new(PathDef::Line { offset: Vec2::int(48, -24) }, speed);
    motion.progress = Fx::ratio(random.below(100) as i32, 100);
    (lift.motion, brittle.crumble) = (Some(motion), Some(CrumbleDef::default()));
    [lift, brittle]
}

fn tiles([x, y, width, height]: TileBox) -> impl Iterator<Item = (u32, u32, Tile)> {
    (y..y + height).flat_map(move |row| (x..x + width).map(move |x| (x, row, Tile::Solid)))
}

fn corner((x, y): (u32, u32)) -> Vec2 {
    px(x * ROOM_COLUMNS, y * ROOM_ROWS)
}

fn px(columns: u32, rows: u32) -> Vec2 {
    Vec2::int((columns * TILE_PX) as i32, (rows * TILE_PX) as i32)
}
