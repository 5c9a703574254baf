//! A player of the map's scale.

use foothold::level::Tuning;
use foothold::math::Vec2;
use toml::Table;

use super::spawns::Start;
use super::values::{number, pair};
use crate::error::{Result, ensure};
use crate::map::Point;
use crate::report::Report;

/// The tile size that the default tuning suits.
const USUAL_TILE_PX: f64 = 16.0;
/// Between these factors the default tuning serves as it is.
const NEAR_ENOUGH: std::ops::Range<f64> = 0.7..1.5;
/// Within these factors the scaled tuning stays within the limits.
const SCALES: std::ops::RangeInclusive<f64> = 0.125..=64.0;

pub(super) fn point(vector: Vec2) -> Point {
    [vector.x.to_f64(), vector.y.to_f64()]
}

/// The changes to the default tuning that suit the map's tiles and its picture of the player.
pub(super) fn fitted(
    tile_size: f64,
    starts: &[Start],
    ruled: Option<f64>,
    report: &mut Report,
) -> Result<Table> {
    let usual = point(Tuning::default().size);
    let mut figures = starts.iter().filter(|start| start.is_figure).map(|start| start.area.size);
    let figure = figures.find(|size| size.iter().all(|&side| side >= tile_size / 2.0));
    let measured = figure.map_or(0.0, |size| size[1] / usual[1]).max(tile_size / USUAL_TILE_PX);
    let (least, most) = SCALES.into_inner();
    let scale = ruled.unwrap_or(if NEAR_ENOUGH.contains(&measured) {
        1.0
    } else {
        measured.clamp(least, most)
    });
    ensure!(SCALES.contains(&scale), "`scale` in the rules must be from {least} to {most}");

    let room = figure.unwrap_or([f64::INFINITY; 2]);
    let size = [0, 1].map(|axis| (usual[axis] * scale).min(room[axis]).round().max(1.0));
    let mut tuning = if scale == 1.0 { Table::new() } else { scaled(scale) };
    if size != usual || scale != 1.0 {
        tuning.insert("size".into(), pair(size));
        let [width, height] = size;
        report.note(format!(
            "to suit the map, the player is {width} by {height} px, with speeds scaled by {scale:.2}"
        ));
    }
    Ok(tuning)
}

/// Every key that has pixels in its unit. Times stay, so the game feels the same.
fn scaled(scale: f64) -> Table {
    let usual = Tuning::default();
    let times = |px: f64| (px * scale * 100.0).round() / 100.0;
    macro_rules! keys {
        ($($key:ident)*) => { [$((stringify!($key), number(times(usual.$key.to_f64())))),*] };
    }
    let keys = keys! {
        run_speed jump_speed gravity max_fall_speed acceleration deceleration apex_speed
        corner_correction wall_slide_speed wall_jump_reach climb_speed max_platform_momentum
        grapple_range min_rope_length reel_speed swing_acceleration
    };
    let wall_jump = ("wall_jump_speed", pair(point(usual.wall_jump_speed).map(times)));
    keys.into_iter().chain([wall_jump]).map(|(key, value)| (key.to_owned(), value)).collect()
}
