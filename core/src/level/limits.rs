//! The limits of a level. Within them no arithmetic in the simulation can overflow.

use std::time::Duration;

/// The greatest magnitude of a position, size or offset, in pixels.
pub const MAX_COORDINATE_PX: i32 = 2_000_000;
/// The greatest speed of a body or platform, in pixels a tick.
pub const MAX_SPEED_PX_PER_TICK: i32 = 1024;
/// The greatest side of a tile or body, in pixels.
pub const MAX_BODY_PX: i32 = 4096;
/// The longest rope, in pixels.
pub const MAX_ROPE_PX: i32 = 16_384;
/// The most platforms.
pub const MAX_PLATFORMS: usize = 250_000;
/// The most zones.
pub const MAX_ZONES: usize = 250_000;
/// The most entities.
pub const MAX_ENTITIES: usize = 250_000;
/// The most spawns.
pub const MAX_SPAWNS: usize = 1024;
/// The most profiles.
pub const MAX_PROFILES: usize = 64;
/// The most runs of tiles. Up to 64 equal tiles side by side are one run.
pub const MAX_TILE_RUNS: usize = 2_000_000;
/// The most points on one path.
pub const MAX_WAYPOINTS: usize = 1024;
/// The most waves on a sine path.
pub const MAX_WAVES: i32 = 10_000;
/// The most ticks from one end of a path to the other, or round a lap.
pub const MAX_PATH_TICKS: u32 = 16_000_000;
/// The longest of a platform's times.
pub const MAX_PLATFORM_TIME: Duration = Duration::from_secs(24 * 60 * 60);
/// The longest of a player's times.
pub const MAX_PLAYER_TIME: Duration = Duration::from_secs(60);
/// How deep lists and tables may nest in properties.
pub const MAX_PROPERTY_DEPTH: usize = 16;
/// The most tiles that a level defines.
pub const MAX_OWN_TILES: usize = 1024;
/// The most surfaces that differ from each other.
pub const MAX_SURFACES: usize = 65_535;
/// The greatest friction of a surface.
pub const MAX_FRICTION: i32 = 100;
/// The most jumps in the air.
pub const MAX_AIR_JUMPS: u32 = 255;
/// The least width or height of a grid whose edges meet, in pixels.
pub const MIN_WRAP_PX: i32 = 64;
