//! Platforms, and the paths that they take.

use std::time::Duration;

use foothold::level::{
    CrumbleDef, CrumbleTrigger, Level, MotionTrigger, PlatformDef, PlatformState, Side,
};
use foothold::sim::PlatformView;

use super::surfaces;
use super::terrain::{SIDE_UNITS, TOP_UNITS, ledge};
use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{
    CRUMBLING, Colour, GROUND, GROUND_SIDE, GROUND_TOP, HOOK, MOVING, SKY, SWITCH,
};
use crate::{Area, Point};

const BRICK_UNITS: f64 = 8.0;
const DEBRIS_SECONDS: f64 = 0.35;
const SHAKES_A_SECOND: f64 = 25.0;

/// Each moving platform's index, and the box around the way of its middle.
#[derive(Debug)]
pub(crate) struct Paths(Vec<(usize, Area)>);

impl Paths {
    pub(super) fn new(level: &Level) -> Self {
        let extent = |index| Some((index, Area::around(way(level, index))?));
        Self((0..level.def().platforms.len()).filter_map(extent).collect())
    }

    pub(crate) fn draw(&self, brush: &mut Brush<'_>, level: &Level) {
        if !brush.is_detailed() {
            return;
        }
        let (colour, visible) = (SKY.towards(MOVING, 0.3), brush.visible);
        for &(index, _) in self.0.iter().filter(|(_, extent)| extent.touches(visible)) {
            let way = way(level, index);
            for leg in way.windows(2) {
                brush.line(leg[0], leg[1], 1.0, colour);
            }
            for &end in way.first().into_iter().chain(way.last()) {
                brush.disc(end, 2.0, colour);
            }
        }
    }
}

fn way(level: &Level, platform: usize) -> Vec<Point> {
    let to_middle = Point::from(level.def().platforms[platform].size) * 0.5;
    level.platform_path(platform).into_iter().map(|at| Point::from(at) + to_middle).collect()
}

/// The platforms whose indices it `shows`.
pub(crate) fn draw(brush: &mut Brush<'_>, moment: &Moment<'_>, shows: impl Fn(usize) -> bool) {
    let mut found = Vec::new();
    moment.view.platforms_in(brush.visible_rect(), &mut found);
    found.retain(|id| shows(id.index()));
    let mut platforms: Vec<_> = found.iter().filter_map(|&id| moment.view.platform(id)).collect();
    platforms.sort_by_key(|platform| platform.def.motion.is_some());
    for platform in &platforms {
        let mut area = Area::from(platform.rect);
        if platform.def.motion.is_some() {
            area = brush.aligned(area.shifted(moment.lag(platform.id)));
        }
        match &platform.def.crumble {
            _ if !platform.state.is_solid() => gone(brush, moment, platform, area),
            Some(crumble) => fragile(brush, moment, platform, crumble, area),
            None => {
                slab(brush, platform.def, area);
                hookable_sides(brush, platform.def, area, HOOK);
            }
        }
        if platform.state.is_solid() {
            surfaces::draw(brush, moment, platform.def.surface, [area.min, area.at(1.0, 0.0)]);
            lamp(brush, platform, area);
        }
    }
}

/// On a platform that waits to be moved, and lit while it is.
fn lamp(brush: &mut Brush<'_>, platform: &PlatformView<'_>, area: Area) {
    if platform.def.motion.as_ref().is_some_and(|it| it.trigger != MotionTrigger::Always) {
        let colour = if platform.running { SWITCH } else { SKY.towards(SWITCH, 0.5) };
        brush.disc(area.at(0.5, 0.0) + Point::new(0.0, 5.0 * brush.unit), 2.5, colour);
    }
}

fn slab(brush: &mut Brush<'_>, def: &PlatformDef, area: Area) {
    let (body, side, top) = match def.motion {
        _ if def.switch.is_some() => (SKY.towards(SWITCH, 0.4), SKY.towards(SWITCH, 0.6), SWITCH),
        Some(_) => (SKY.towards(MOVING, 0.4), SKY.towards(MOVING, 0.6), MOVING),
        None => (GROUND, GROUND_SIDE, GROUND_TOP),
    };
    if def.one_way {
        return ledge(brush, area, top);
    }
    brush.rect(area, body);
    if brush.is_detailed() {
        let line = brush.stroke(SIDE_UNITS);
        for edge in [area.left(line), area.right(line), area.bottom(line)] {
            brush.rect(edge, side);
        }
    }
    brush.rect(area.top(brush.stroke(TOP_UNITS)), top);
}

/// Bricks, which tremble once they are triggered, and then shake harder and fade.
fn fragile(
    brush: &mut Brush<'_>,
    moment: &Moment<'_>,
    platform: &PlatformView<'_>,
    crumble: &CrumbleDef,
    area: Area,
) {
    let (shake_units, opacity) = match (platform.state, platform.ticks_left) {
        (PlatformState::Crumbling, Some(left)) => {
            let done = share(moment.elapsed(crumble.crumble_time, left), crumble.crumble_time);
            (1.0 + done, 1.0 - 0.5 * done)
        }
        (_, Some(_)) if crumble.trigger != CrumbleTrigger::Timer => (0.6, 1.0),
        _ => (0.0, 1.0),
    };
    let beat = (moment.seconds() * SHAKES_A_SECOND) as u32;
    let reach = shake_units * brush.unit;
    bricks(brush, platform.def, area, opacity, |brick| scatter(brick, beat) * reach);
    hookable_sides(brush, platform.def, area, HOOK.faded(opacity));
}

/// An outline that fills as the platform's return nears, and at first its falling bricks.
fn gone(brush: &mut Brush<'_>, moment: &Moment<'_>, platform: &PlatformView<'_>, area: Area) {
    let crumble = platform.def.crumble.filter(|it| !platform.switched_off && !it.once);
    let Some(CrumbleDef { respawn_time, .. }) = crumble else {
        let colour = if platform.def.switch.is_some() { SWITCH } else { GROUND_TOP };
        return brush.dashed_outline(area, SKY.towards(colour, 0.5));
    };
    let left = platform.ticks_left.filter(|_| platform.state == PlatformState::Removed);
    let seconds = left.map_or(f64::INFINITY, |left| moment.elapsed(respawn_time, left));
    brush.rect(area.left(area.width() * share(seconds, respawn_time)), CRUMBLING.faded(0.1));
    brush.dashed_outline(area, SKY.towards(CRUMBLING, 0.5));
    if seconds < DEBRIS_SECONDS {
        let (done, unit) = (seconds / DEBRIS_SECONDS, brush.unit);
        bricks(brush, platform.def, area, 0.5 * (1.0 - done), |brick| {
            (scatter(brick, 0) * (8.0 * done) + Point::new(0.0, 32.0 * done * done)) * unit
        });
    }
}

/// `offset` moves each brick, by its number.
fn bricks(
    brush: &mut Brush<'_>,
    def: &PlatformDef,
    area: Area,
    opacity: f64,
    offset: impl Fn(u32) -> Point,
) {
    let top = if def.motion.is_some() { MOVING } else { CRUMBLING }.faded(opacity);
    if !brush.is_detailed() {
        return brush.rect(area, CRUMBLING.faded(opacity));
    }
    let area = if def.one_way { area.top(brush.stroke(4.5)) } else { area };
    let (mortar, line) = (brush.stroke(0.7), brush.stroke(TOP_UNITS));
    let size = Point::new(BRICK_UNITS, BRICK_UNITS) * brush.unit;
    for (cell, column, row) in brush.cells(area, size) {
        let inset = |index: u32| if index == 0 { 0.0 } else { mortar };
        let brick = Area { min: cell.min + Point::new(inset(column), inset(row)), ..cell };
        let brick = brick.shifted(offset(column ^ row.rotate_left(16)));
        brush.rect(brick, SKY.towards(CRUMBLING, 0.6).faded(opacity));
        if row == 0 {
            brush.rect(brick.top(line), top);
        }
    }
}

fn hookable_sides(brush: &mut Brush<'_>, def: &PlatformDef, area: Area, colour: Colour) {
    let line = brush.stroke(2.0);
    let edges = [
        (Side::Left, area.left(line)),
        (Side::Top, area.top(line)),
        (Side::Right, area.right(line)),
        (Side::Bottom, area.bottom(line)),
    ];
    for (_, edge) in edges.into_iter().filter(|&(side, _)| def.grapple_sides.contains(side)) {
        brush.rect(edge, colour);
    }
}

fn share(seconds: f64, whole: Duration) -> f64 {
    if whole.is_zero() { 1.0 } else { (seconds / whole.as_secs_f64()).min(1.0) }
}

/// A direction that looks random, and is the same whenever a tick is drawn again.
fn scatter(brick: u32, beat: u32) -> Point {
    let mixed = (brick.wrapping_mul(31) ^ beat).wrapping_add(1).wrapping_mul(0x9e37_79b9);
    Point::around(f64::from(mixed) / f64::from(u32::MAX))
}
