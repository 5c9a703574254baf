//! Zones meet the whole of a body's way, so a fast body cannot skip a thin one.

use super::collide::Zone;
use super::mover::Mover;
use super::{BodyId, Event, EventKind};
use crate::level::ZoneKind;
use crate::math::{Fx, Rect, Vec2};

/// The pieces of the zones that a body reached in one tick, up to the first hazard.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossings {
    pub(super) hazard: Option<u32>,
    pub(super) goal: Option<u32>,
    pub(super) checkpoint: Option<u32>,
}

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
        let reached = |kind: ZoneKind| {
            let of_kind = zones.iter().filter(move |zone| zone.kind == kind);
            of_kind.filter_map(|zone| Some((progress(trail, zone.rect)?, zone)))
        };
        let hazard = reached(ZoneKind::Hazard).filter(|_| harmed).min_by_key(|&(at, _)| at);
        let survived =
            |kind| reached(kind).filter(|&(at, _)| hazard.is_none_or(|(death, _)| at <= death));

        let dying = dying || hazard.is_some();
        for (_, zone) in survived(ZoneKind::Trigger) {
            let event = |kind| Event::of(kind, id).within(self.scene.zone(zone.piece));
            if !zone.rect.overlaps(start) {
                self.events.emit(event(EventKind::ZoneEntered));
            }
            if dying || !zone.rect.overlaps(end) {
                self.events.emit(event(EventKind::ZoneLeft));
            }
        }
        Crossings {
            hazard: hazard.map(|(_, zone)| zone.piece),
            goal: survived(ZoneKind::Goal).min_by_key(|&(at, _)| at).map(|(_, zone)| zone.piece),
            checkpoint: nearest(survived(ZoneKind::Checkpoint).map(|(_, zone)| zone), end),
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
            for zone in self.nearby.zones.iter().filter(|zone| zone.kind == ZoneKind::Trigger) {
                if zone.rect.overlaps(here) && !there.is_some_and(|there| zone.rect.overlaps(there))
                {
                    self.events.emit(Event::of(kind, id).within(self.scene.zone(zone.piece)));
                }
            }
        }
    }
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
fn nearest<'a>(zones: impl Iterator<Item = &'a Zone>, body: Rect) -> Option<u32> {
    let mut best: Option<((Fx, Fx), Vec2, Option<u32>)> = None;
    for zone in zones {
        let offset = zone.rect.feet() - body.feet();
        let rank = (offset.x.abs() + offset.y.abs(), offset.y);
        match &mut best {
            Some((best, at, piece)) if rank == *best && offset != *at => *piece = None,
            Some((best, ..)) if rank >= *best => {}
            _ => best = Some((rank, offset, Some(zone.piece))),
        }
    }
    best?.2
}
