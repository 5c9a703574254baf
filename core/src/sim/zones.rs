//! Zones meet the whole of a body's way, so a fast body cannot skip a thin one.

use std::ptr;

use super::collide::Zone;
use super::mover::Crossings;
use super::mover::Mover;
use super::price;
use super::{BodyId, Event, EventKind};
use crate::game::work::spend_on;
use crate::level::ZoneKind;
use crate::math::{Fx, Rect, Vec2};

/// How far along a trail: the leg, and the distance into it.
type Progress = (usize, Fx);

impl Mover<'_> {
    /// Announces the triggers on the last sweep's trail, and returns the other zones.
    #[inline(never)]
    pub(super) fn cross_zones(&mut self, id: BodyId, harmed: bool, dying: bool) -> Crossings {
        let (zones, trail) = (&self.nearby.zones, &self.nearby.trail);
        let (Some(&start), Some(&end)) = (trail.first(), trail.last()) else {
            return Crossings::default();
        };
        if !spend_on(zones.len(), (trail.len() + 4) * price::TEST) {
            return Crossings::default();
        }
        let reached = |kind: ZoneKind| {
            let of_kind = zones.iter().filter(move |zone| zone.kind == kind);
            of_kind.filter_map(|zone| Some((progress(trail, zone.rect)?, zone)))
        };
        let hazard = reached(ZoneKind::Hazard).filter(|_| harmed).min_by_key(|&(at, _)| at);
        let survived =
            |kind| reached(kind).filter(|&(at, _)| hazard.is_none_or(|(death, _)| at <= death));

        let dying = dying || hazard.is_some();
        let mut last = None;
        for (_, zone) in survived(ZoneKind::Trigger) {
            if last.replace(zone.piece) == Some(zone.piece) {
                continue;
            }
            let event = |kind| Event::of(kind, id).within(self.scene.zone(zone.piece));
            if !is_in(zones, zone.piece, start) {
                self.events.emit(event(EventKind::ZoneEntered));
            }
            if dying || !is_in(zones, zone.piece, end) {
                self.events.emit(event(EventKind::ZoneLeft));
            }
        }
        let checkpoint = nearest(survived(ZoneKind::Checkpoint).map(|(_, zone)| zone), end);
        Crossings {
            hazard: hazard.map(|(_, zone)| zone.piece),
            goal: survived(ZoneKind::Goal).min_by_key(|&(at, _)| at).map(|(_, zone)| zone.piece),
            checkpoint: checkpoint
                .and_then(|it| (0..).zip(zones).find(|(_, zone)| ptr::eq(*zone, it)))
                .map(|(at, _)| at),
        }
    }

    /// Announces the triggers that a body leaves and enters by appearing, vanishing or jumping
    /// from one place to another.
    pub(super) fn jump_zones(&mut self, id: BodyId, from: Option<Rect>, to: Option<Rect>) {
        for (kind, here, there) in
            [(EventKind::ZoneLeft, from, to), (EventKind::ZoneEntered, to, from)]
        {
            let Some(here) = here else { continue };
            self.nearby.gather(&self.scene, here);
            let (level, zones) = (self.scene.level, &self.nearby.zones);
            for images in zones.chunk_by(|a, b| a.piece == b.piece) {
                let Zone { rect, piece, kind: ZoneKind::Trigger } = images[0] else { continue };
                if is_in(images, piece, here) && !there.is_some_and(|there| level.meet(rect, there))
                {
                    self.events.emit(Event::of(kind, id).within(self.scene.zone(piece)));
                }
            }
        }
    }
}

/// Whether `body` overlaps any image of a zone.
fn is_in(zones: &[Zone], piece: u32, body: Rect) -> bool {
    let images = zones[zones.partition_point(|zone| zone.piece < piece)..].iter();
    images.take_while(|zone| zone.piece == piece).any(|zone| zone.rect.overlaps(body))
}

/// When a body on `trail` first overlaps `zone`.
fn progress(trail: &[Rect], zone: Rect) -> Option<Progress> {
    let ends = trail.iter().skip(1).chain(trail.last());
    let (leg, (from, _)) = trail
        .iter()
        .zip(ends)
        .enumerate()
        .find(|(_, (from, to))| from.union(**to).overlaps(zone))?;
    Some((leg, (zone.min - from.max).max(from.min - zone.max).max(Vec2::ZERO).longest()))
}

/// The zone whose foot is nearest to the body's. A tie between left and right goes to neither.
fn nearest<'a>(zones: impl Iterator<Item = &'a Zone>, body: Rect) -> Option<&'a Zone> {
    let mut best: Option<((Fx, Fx), Vec2, Option<&Zone>)> = None;
    for zone in zones {
        let offset = zone.rect.feet() - body.feet();
        let rank = (offset.x.abs() + offset.y.abs(), offset.y);
        match &mut best {
            Some((best, at, chosen)) if rank == *best && offset != *at => *chosen = None,
            Some((best, ..)) if rank >= *best => {}
            _ => best = Some((rank, offset, Some(zone))),
        }
    }
    best?.2
}
