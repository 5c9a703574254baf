//! What bodies pass through: ladders, spikes, flags, triggers and the game's own entities.

use foothold::level::{Level, ZoneKind};

use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{self, Colour, ENTITY, GOAL, GROUND_TOP, HAZARD, SKY, SWITCH, TEXT};
use crate::{Area, Point};

/// The `[[zone]]`s whose indices it `shows`.
pub(crate) fn draw(brush: &mut Brush<'_>, moment: &Moment<'_>, shows: impl Fn(usize) -> bool) {
    let mut found = Vec::new();
    moment.view.zones_in(brush.visible_rect(), &mut found);
    found.retain(|id| shows(id.index()));
    for (id, def) in found.into_iter().filter_map(|id| Some((id, moment.view.zone(id)?))) {
        if moment.view.is_pressed(id) {
            brush.rect(def.rect().into(), SWITCH.faded(0.4));
        }
        zone(brush, moment, def.kind, def.rect().into());
        if def.kind == ZoneKind::Trigger {
            brush.label(def.rect().into(), &def.id, dim());
        }
    }
}

pub(super) fn spawns(brush: &mut Brush<'_>, level: &Level) {
    for spawn in level.spawns().iter().skip(1) {
        let (feet, unit) = (Point::from(spawn.feet), brush.unit);
        let corners = [(-4.0, -7.0), (4.0, -7.0), (0.0, -2.0)];
        brush.polygon(corners.map(|(x, y)| feet + Point::new(x, y) * unit), dim());
    }
}

pub(super) fn zone(brush: &mut Brush<'_>, moment: &Moment<'_>, kind: ZoneKind, area: Area) {
    match kind {
        ZoneKind::Ladder => ladder(brush, area),
        ZoneKind::Hazard => spikes(brush, area, false),
        ZoneKind::Goal => goal(brush, area),
        ZoneKind::Checkpoint => checkpoint(brush, moment, area),
        _ => brush.dashed_outline(area, dim()),
    }
}

fn dim() -> Colour {
    SKY.towards(GROUND_TOP, 0.5)
}

pub(super) fn ladder(brush: &mut Brush<'_>, area: Area) {
    if !brush.is_detailed() {
        return brush.rect(area, dim());
    }
    let line = brush.stroke(1.5);
    let frame = Area::centred(area.centre(), Point::new(area.width() * 0.75, area.height()));
    for step in brush.rows(frame, 8.0) {
        brush.rect(step.top(line), dim());
    }
    brush.rect(frame.left(line), dim());
    brush.rect(frame.right(line), dim());
}

pub(super) fn spikes(brush: &mut Brush<'_>, area: Area, hanging: bool) {
    if !brush.is_detailed() {
        return brush.rect(area, HAZARD);
    }
    let teeth = area.top(16.0 * brush.unit);
    if area.height() > teeth.height() {
        brush.rect(area.bottom(area.height() - teeth.height()), HAZARD.faded(0.4));
    }
    let (base, tip) = if hanging { (0.0, 0.9) } else { (1.0, 0.1) };
    for tooth in brush.columns(teeth, 8.0) {
        brush.polygon([tooth.at(0.0, base), tooth.at(0.5, tip), tooth.at(1.0, base)], HAZARD);
    }
}

/// The extent of a goal.
pub(super) fn glow(brush: &mut Brush<'_>, area: Area) {
    brush.rect(area, GOAL.faded(0.1));
}

fn goal(brush: &mut Brush<'_>, area: Area) {
    glow(brush, area);
    let (top, square) = (pole(brush, area, 27.0, TEXT), brush.stroke(3.0));
    let flag = brush.aligned(Area::new(top.x, top.y, 4.0 * square, 3.0 * square));
    for (cell, column, row) in brush.cells(flag, Point::new(square, square)) {
        brush.rect(cell, if (column + row) % 2 == 0 { GOAL } else { SKY.towards(GOAL, 0.3) });
    }
}

/// Its pennant takes the colour of a player who will respawn at it.
fn checkpoint(brush: &mut Brush<'_>, moment: &Moment<'_>, area: Area) {
    let holder = moment.players().find(|(_, player)| {
        player.checkpoint().is_some_and(|feet| (area.at(0.5, 1.0) - feet.into()).length() < 1.0)
    });
    let (top, unit) = (pole(brush, area, 24.0, GROUND_TOP), brush.unit);
    let pennant = [(0.0, 0.0), (11.0, 4.5), (0.0, 9.0)].map(|(x, y)| top + Point::new(x, y) * unit);
    brush.polygon(pennant, holder.map_or(dim(), |(slot, _)| palette::player(slot)));
}

/// Returns the point that its flag hangs from.
fn pole(brush: &mut Brush<'_>, area: Area, units: f64, colour: Colour) -> Point {
    let top = area.at(0.5, 1.0) - Point::new(6.0, units) * brush.unit;
    let pole = Area::new(top.x, top.y, brush.stroke(1.5), units * brush.unit);
    brush.rect(pole, colour);
    pole.at(1.0, 0.0)
}

/// A small entity is a diamond. A large one is a faint outline, because maps bring their scenery as
/// entities, and has a name unless it overlaps one that does.
pub(crate) fn entities(brush: &mut Brush<'_>, level: &Level, shows: impl Fn(usize) -> bool) {
    const LARGEST_DIAMOND_UNITS: f64 = 24.0;
    const MOST_NAMES: usize = 64;
    let (visible, mut named) = (brush.visible_rect(), Vec::<Area>::new());
    let shown = level.def().entities.iter().enumerate().filter(|it| shows(it.0)).map(|it| it.1);
    for entity in shown.filter(|entity| entity.rect().overlaps(visible)) {
        let area = Area::from(entity.rect());
        let units = area.width().max(area.height()) / brush.unit;
        if units > LARGEST_DIAMOND_UNITS {
            brush.dashed_outline(area, SKY.towards(ENTITY, 0.3));
            if named.len() < MOST_NAMES && !named.iter().any(|other| other.touches(area)) {
                brush.label(area, &entity.class, SKY.towards(ENTITY, 0.5));
                named.push(area);
            }
        } else {
            let radius = (units / 2.0).clamp(4.0, 5.0) * brush.unit;
            let corner = |turns| area.centre() + Point::around(turns) * radius;
            brush.polygon([0.0, 0.25, 0.5, 0.75].map(corner), ENTITY);
        }
    }
}
