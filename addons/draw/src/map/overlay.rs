//! What collides, marked so that the art shows through.

use foothold::level::{Tile, ZoneKind};

use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{CRUMBLING, ENTITY, GOAL, HAZARD, HOOK, MOVING, PANEL, TEXT};
use crate::plain::terrain;
use crate::{Area, Colour, Point, Scene};

/// Art can have any colour, so all of it is dimmed first.
const DIMMING: f64 = 0.4;
const FILL: f64 = 0.45;

pub(super) fn dim(scene: &mut Scene) {
    scene.rect(scene.screen(), PANEL.faded(DIMMING));
}

pub(super) fn draw(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    tiles(brush, moment);
    let (view, visible) = (moment.view, brush.visible_rect());
    let (mut zones, mut platforms) = (Vec::new(), Vec::new());
    view.zones_in(visible, &mut zones);
    for zone in zones.into_iter().filter_map(|id| view.zone(id)) {
        mark(brush, zone.rect().into(), of_zone(zone.kind), false);
    }
    view.platforms_in(visible, &mut platforms);
    for platform in platforms.into_iter().filter_map(|id| view.platform(id)) {
        let area = Area::from(platform.rect).shifted(moment.lag(platform.id));
        let colour = match (&platform.def.motion, &platform.def.crumble) {
            (Some(_), _) => MOVING,
            (_, Some(_)) => CRUMBLING,
            _ => TEXT,
        };
        if platform.state.is_solid() {
            mark(brush, area, colour, platform.def.one_way);
        } else {
            brush.dashed_outline(area, colour);
        }
    }
}

fn of_zone(kind: ZoneKind) -> Colour {
    match kind {
        ZoneKind::Hazard => HAZARD,
        ZoneKind::Ladder => HOOK,
        ZoneKind::Goal | ZoneKind::Checkpoint => GOAL,
        _ => ENTITY,
    }
}

/// A one-way floor is only its top.
fn mark(brush: &mut Brush<'_>, area: Area, colour: Colour, is_one_way: bool) {
    let line = brush.stroke(0.7);
    if is_one_way {
        return brush.rect(area.top(brush.stroke(2.0)), colour);
    }
    brush.rect(area, colour.faded(FILL));
    for edge in [area.top(line), area.bottom(line), area.left(line), area.right(line)] {
        brush.rect(edge, colour);
    }
}

fn tiles(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    let (def, visible) = (moment.level().def(), brush.visible);
    let side = f64::from(def.tile_size);
    for (column, row, tile) in def.tiles.iter() {
        let area = Area::new(f64::from(column) * side, f64::from(row) * side, side, side);
        if !area.touches(visible) {
            continue;
        }
        match tile {
            _ if tile.slope().is_some() => slope(brush, area, tile),
            Tile::OneWay => mark(brush, area, TEXT, true),
            Tile::Solid => brush.rect(area, TEXT.faded(FILL)),
            Tile::Ladder => brush.rect(area, HOOK.faded(FILL)),
            Tile::Hazard => brush.rect(area, HAZARD.faded(FILL)),
            _ => brush.rect(area, GOAL.faded(FILL)),
        }
    }
}

fn slope(brush: &mut Brush<'_>, area: Area, tile: Tile) {
    let [left, right] = terrain::floor(area, tile);
    if tile.is_one_way() {
        let down = Point::new(0.0, brush.stroke(2.0));
        brush.flush_polygon([left, right, right + down, left + down], TEXT);
    } else {
        brush.flush_polygon([left, right, area.max, area.at(0.0, 1.0)], TEXT.faded(FILL));
    }
}
