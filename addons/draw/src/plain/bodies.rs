//! Players, their ropes, and a game's extra bodies.

use foothold::sim::{BodyId, Player};

use crate::brush::Brush;
use crate::camera::images;
use crate::font::Font;
use crate::moment::Moment;
use crate::palette::{self, Colour, ENTITY, HOOK, PANEL, SKY, TEXT};
use crate::{Area, Point};

pub(crate) fn draw(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    for camera in images(moment.level()).skip(1).map(|shift| brush.camera.shifted(shift)) {
        image(&mut Brush::new(brush.scene, &camera, brush.unit), moment);
    }
    extras(brush, moment);
    for (slot, player) in moment.players().filter(|(_, player)| player.is_present()) {
        if player.is_alive() {
            figure(brush, moment, slot, player, 1.0);
            tag(brush, moment, slot, player);
        } else {
            burst(brush, moment, slot, player);
        }
    }
}

/// The bodies in another copy of a level that wraps.
fn image(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    extras(brush, moment);
    for (slot, player) in moment.players().filter(|(_, player)| player.is_alive()) {
        figure(brush, moment, slot, player, 1.0);
    }
}

fn extras(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    let (state, visible) = (moment.view.state(), brush.visible_rect());
    for (id, body) in state.bodies().filter(|(_, body)| body.rect().overlaps(visible)) {
        let (Some(options), area) = (state.options(id), moment.body(id, body)) else { continue };
        let (line, heading) = (brush.stroke(1.5), Point::from(body.velocity()));
        if options.projectile.is_some() && heading.length() > 0.0 {
            let tail = area.centre() - heading * (10.0 * brush.unit / heading.length());
            let owner = options.owner.and_then(BodyId::slot);
            brush.line(tail, area.centre(), 1.5, owner.map_or(ENTITY, palette::player));
        }
        brush.rect(area, ENTITY);
        if area.width().min(area.height()) > 2.0 * line {
            brush.rect(area.grown(-line), SKY.towards(ENTITY, 0.4));
        }
        if options.solid && brush.is_detailed() {
            let inner = area.grown(-line);
            brush.line(inner.min, inner.max, 1.0, ENTITY);
            brush.line(inner.at(0.0, 1.0), inner.at(1.0, 0.0), 1.0, ENTITY);
        }
    }
}

pub(super) fn ghosts(brush: &mut Brush<'_>, moment: &Moment<'_>) {
    for (slot, player) in moment.players().filter(|(_, player)| player.is_alive()) {
        figure(brush, moment, slot, player, 0.35);
    }
}

/// The figure fills the player's box exactly, so that a picture shows what collides.
fn figure(brush: &mut Brush<'_>, moment: &Moment<'_>, slot: usize, player: &Player, opacity: f64) {
    let area = moment.player(slot, player);
    if let Some(anchor) = moment.view.anchor(player) {
        let lag = player.rope().and_then(|rope| rope.platform()).map(|id| moment.lag(id));
        let anchor = Point::from(anchor) + lag.unwrap_or_default();
        let (mut pivot, colour) = (anchor, TEXT.faded(0.8 * opacity));
        let mut length = player.rope().map_or(0.0, |rope| rope.length().to_f64());
        for bend in moment.view.bends(slot).map(Point::from) {
            brush.line(pivot, bend, 1.0, colour);
            (pivot, length) = (bend, length - (bend - pivot).length());
        }
        rope(brush, area.centre(), pivot, length, colour);
        brush.disc(anchor, 2.5, HOOK.faded(opacity));
    }
    let colour = palette::player(slot).faded(opacity);
    if !brush.is_detailed() {
        return brush.rect(area, colour);
    }
    let girth = area.width().min(area.height());
    brush.rounded(area, girth * 0.28, colour);

    let ahead = if player.is_climbing() { 0.0 } else { f64::from(player.facing().sign()) };
    let rise = (player.body().velocity().y.to_f64() / brush.unit / 8.0).clamp(-1.0, 1.0);
    let between_eyes =
        area.at(0.5 + 0.14 * ahead, 0.0) + Point::new(0.0, 0.55 + 0.14 * rise) * girth;
    for side in [-1.0, 1.0] {
        let centre = between_eyes + Point::new(side * 0.16 * girth, 0.0);
        let eye = Area::centred(centre, Point::new(0.17, 0.36) * girth);
        brush.rounded(eye, girth, PANEL.faded(opacity));
    }
}

/// It sags by as much as it is slack.
fn rope(brush: &mut Brush<'_>, hand: Point, anchor: Point, length: f64, colour: Colour) {
    let span = (anchor - hand).length();
    // A shallow parabola that is this deep has about the rope's length.
    let sag = (0.375 * span * (length - span - brush.unit).max(0.0)).sqrt();
    let links: u8 = if sag > 0.0 { 12 } else { 1 };
    let point = |link: u8| {
        let along = f64::from(link) / f64::from(links);
        hand.towards(anchor, along) + Point::new(0.0, 4.0 * sag * along * (1.0 - along))
    };
    for link in 0..links {
        brush.line(point(link), point(link + 1), 1.0, colour);
    }
}

/// The slot's number over a player, or on the edge of the screen if they are beyond it.
fn tag(brush: &mut Brush<'_>, moment: &Moment<'_>, slot: usize, player: &Player) {
    const RADIUS_PX: f64 = 9.0;
    let (area, viewport) = (brush.on_screen(moment.player(slot, player)), brush.camera.viewport);
    let (colour, number) = (palette::player(slot), slot.to_string());
    if moment.players().count() == 1 {
        return;
    }
    if area.touches(viewport) {
        let over_head = area.at(0.5, 0.0) - Point::new(0.0, RADIUS_PX);
        brush.scene.centred_text(over_head, Font::Small, &number, colour);
    } else {
        let at = viewport.grown(-2.0 * RADIUS_PX).nearest(area.centre());
        brush.scene.disc(at, RADIUS_PX, colour);
        brush.scene.centred_text(at, Font::Small, &number, PANEL);
    }
}

/// A ring of sparks where a player died.
fn burst(brush: &mut Brush<'_>, moment: &Moment<'_>, slot: usize, player: &Player) {
    const SECONDS: f64 = 0.4;
    const SPARKS: u8 = 8;
    let done =
        moment.elapsed(moment.tuning(player).respawn_delay, player.respawn_ticks()) / SECONDS;
    if done >= 1.0 || player.respawn_ticks() == 0 {
        return;
    }
    let (centre, radius) = (moment.player(slot, player).centre(), 6.0 + 22.0 * done.sqrt());
    for spark in 0..SPARKS {
        let out = Point::around(f64::from(spark) / f64::from(SPARKS)) * (radius * brush.unit);
        brush.disc(centre + out, 3.5 * (1.0 - done), palette::player(slot));
    }
}
