//! The records of the first release. Values are positional, so these never change; whatever a
//! definition has gained since is in `additions`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::level::def::*;
use crate::math::{Fx, Vec2};

/// Declares a record with some of the fields of a definition, and the conversions both ways. `..`
/// gives the definition's other fields.
macro_rules! record {
    ($name:ident of $def:ident { $($field:ident: $type:ty),* $(,)? } $(..$rest:expr)?) => {
        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        pub(super) struct $name {
            $($field: $type),*
        }

        impl From<$def> for $name {
            fn from(def: $def) -> Self {
                Self { $($field: def.$field.into()),* }
            }
        }

        impl From<$name> for $def {
            fn from(record: $name) -> Self {
                Self { $($field: record.$field.into(),)* $(..$rest)? }
            }
        }
    };
}

record!(TuningV1 of Tuning {
    size: Vec2,
    run_speed: Fx,
    jump_speed: Fx,
    gravity: Fx,
    max_fall_speed: Fx,
    acceleration: Fx,
    deceleration: Fx,
    air_control: Fx,
    jump_cut: Fx,
    apex_gravity: Fx,
    apex_speed: Fx,
    coyote_time: Duration,
    jump_buffer: Duration,
    corner_correction: Fx,
    wall_slide_speed: Fx,
    wall_jump_speed: Vec2,
    wall_jump_reach: Fx,
    wall_jump_lock: Duration,
    drop_through: bool,
    climb_speed: Fx,
    slope_snap: bool,
    max_platform_momentum: Fx,
    respawn_delay: Duration,
    grapple_range: Fx,
    min_rope_length: Fx,
    reel_speed: Fx,
    swing_acceleration: Fx,
} ..Tuning::default());

record!(ProfileV1 of Profile { name: String, tuning: TuningV1 });

record!(SpawnV1 of SpawnDef { at: Vec2, facing: Facing });

record!(ZoneV1 of ZoneDef { id: String, kind: ZoneKind, at: Vec2, size: Vec2 }
    ..ZoneDef::new("", ZoneKind::Trigger, Vec2::ZERO, Vec2::ZERO));

record!(EntityV1 of Entity {
    class: String,
    at: Vec2,
    size: Vec2,
    properties: BTreeMap<String, Property>,
} ..Entity::default());

record!(MotionV1 of MotionDef {
    path: PathDef,
    speed: Fx,
    progress: Fx,
    easing: bool,
    wait: Duration,
} ..MotionDef::new(PathDef::Line { offset: Vec2::ZERO }, Fx::ZERO));

record!(CrumbleV1 of CrumbleDef {
    time_before_crumble: Duration,
    crumble_time: Duration,
    respawn_time: Duration,
    trigger: CrumbleTrigger,
    phase: Duration,
} ..CrumbleDef::default());

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct PlatformV1 {
    id: String,
    at: Vec2,
    size: Vec2,
    one_way: bool,
    grapple_sides: Sides,
    motion: Option<MotionV1>,
    crumble: Option<CrumbleV1>,
}

impl From<PlatformDef> for PlatformV1 {
    fn from(def: PlatformDef) -> Self {
        let PlatformDef { id, at, size, one_way, grapple_sides, motion, crumble, .. } = def;
        let (motion, crumble) = (motion.map(Into::into), crumble.map(Into::into));
        Self { id, at, size, one_way, grapple_sides, motion, crumble }
    }
}

impl From<PlatformV1> for PlatformDef {
    fn from(record: PlatformV1) -> Self {
        let PlatformV1 { id, at, size, one_way, grapple_sides, motion, crumble } = record;
        let (motion, crumble) = (motion.map(Into::into), crumble.map(Into::into));
        Self { one_way, grapple_sides, motion, crumble, ..Self::new(id, at, size) }
    }
}

/// Row, column, length and tile.
pub(super) type RunV1 = (u32, u32, u8, Tile);

impl From<RunV1> for TileRun {
    fn from((row, column, length, tile): RunV1) -> Self {
        Self { row, column, length, cell: tile.into() }
    }
}

/// Whether the first release could store such a run.
pub(super) fn is_v1(run: &TileRun) -> bool {
    run.cell.own.is_none() && run.cell.tile as u8 <= Tile::Goal as u8
}
