//! Projectiles. They move last, in a straight line, against the whole moves of the solids and the
//! other bodies.

use super::box_cast::Contact;
use super::collide::{Motion, Solid, Swept};
use super::extra_body::Extra;
use super::mover::Mover;
use super::targets::Targets;
use super::{Event, EventKind, Impact, Obstacle, World};
use crate::game::work::spend_on;
use crate::math::{Fx, Rect, Vec2};
use crate::sim::price;

impl<E: From<Event>> World<'_, E> {
    pub(super) fn move_projectiles(&mut self, targets: &mut Targets) {
        if self.state.extras.iter().all(|extra| extra.options.projectile.is_none()) {
            return;
        }
        targets.note_ends(self.state.bodies());
        let (mut mover, _, extras) = self.mover(true);
        extras.retain_mut(|extra| match (extra.options.projectile, extra.host) {
            (None, _) => true,
            (Some(impact), None) => mover.fly(extra, impact, targets),
            (Some(impact), Some(host)) => {
                match mover.travel_of_host(host, extra.body.rect, targets) {
                    Some(by) => mover.ride(extra, by),
                    None => {
                        mover.loosen(extra);
                        mover.fly(extra, impact, targets)
                    }
                }
            }
        });
    }
}

/// Each method that moves a projectile returns whether it survives.
impl Mover<'_> {
    fn fly(&mut self, extra: &mut Extra, impact: Impact, targets: &mut Targets) -> bool {
        let (id, Extra { body, options, .. }) = (extra.id(), &mut *extra);
        body.velocity.y = body.velocity.y.approach(options.max_fall_speed, options.gravity);
        let (start, by) = (body.rect, body.velocity);
        self.nearby.gather(&self.scene, start.swept(by).grown(Fx::EPSILON));
        self.nearby.tests += self.nearby.solids.len();
        spend_on(self.nearby.solids.len() + 1, price::FIND);
        let met = self.nearby.solids.iter().filter_map(|solid| Contact::between(start, by, solid));
        let solid = met.min_by(Contact::precedence).map(|it| (it, it.obstacle(&self.scene)));
        self.nearby.tests += targets.find_hits(self.scene.level, start, by, options, solid);

        let hits = &targets.hits[..];
        let end = match hits {
            [] => start.shifted(by),
            [(contact, _)] => contact.rect,
            [(Contact { share, .. }, _), ..] => {
                start.shifted(by.scale(share.part.into(), share.whole.into()))
            }
        };
        if !self.go_straight(extra, end, !hits.is_empty()) {
            return false;
        }
        for (contact, obstacle) in hits {
            self.events.emit(Event::of(EventKind::Hit, id).against(*obstacle, contact.side));
        }
        match (impact, hits) {
            (_, []) => {}
            (Impact::Vanish, _) => {
                self.jump_zones(id, Some(extra.body.rect), None);
                self.events.emit(Event::of(EventKind::Died, id));
                return false;
            }
            (Impact::Stick, &[(_, host)]) if extra.body.rect == end => extra.host = Some(host),
            // It was knocked off at once, or hit several bodies and may favour none.
            (Impact::Stick, _) => extra.body.velocity = Vec2::ZERO,
            (Impact::Drop, _) => {
                (extra.body.velocity, extra.options.projectile) = (Vec2::ZERO, None);
            }
        }
        true
    }

    /// How far what a projectile is stuck in moves, if it is still there.
    fn travel_of_host(&self, host: Obstacle, rect: Rect, targets: &Targets) -> Option<Vec2> {
        let (scene, tiles) = (&self.scene, &self.scene.changes.tiles);
        match host {
            Obstacle::Tile { column, row } => {
                let is_floor =
                    || tiles.cell(scene.level, column, row).is_some_and(|it| it.tile.is_floor());
                (tiles.0.is_empty() || is_floor()).then_some(Vec2::ZERO)
            }
            Obstacle::Platform(id) => scene.has_platform(id).then(|| scene.travel_of(id)),
            Obstacle::Body(id) => {
                let (start, end) = targets.move_of(id)?;
                scene.level.meet(rect.grown(Fx::EPSILON), start).then_some(end.min - start.min)
            }
        }
    }

    fn ride(&mut self, extra: &mut Extra, by: Vec2) -> bool {
        let start = extra.body.rect;
        self.nearby.gather(&self.scene, start.swept(by).grown(Fx::EPSILON));
        if by == Vec2::ZERO && !self.nearby.eventful {
            return true;
        }
        let end = start.shifted(by);
        let survives = self.go_straight(extra, end, true);
        if survives && extra.body.rect != end {
            self.loosen(extra);
        }
        survives
    }

    fn loosen(&mut self, extra: &mut Extra) {
        extra.body.velocity = Vec2::ZERO;
        let event = Event::of(EventKind::Loosened, extra.id());
        self.events.emit(extra.host.take().map_or(event, |host| event.against(host, None)));
    }

    /// `is_carried` if the end is where something that was hit has taken it, so that the way may not
    /// be clear.
    fn go_straight(&mut self, extra: &mut Extra, end: Rect, is_carried: bool) -> bool {
        let start = extra.body.rect;
        self.nearby.cover(&self.scene, start.union(end).grown(Fx::EPSILON));
        let by = end.min - start.min;
        let is_in_the_way = |solid: &Solid| {
            let is_met = |it: Contact| it.share.part < it.share.whole;
            solid.shape.encloses_part_of(solid.rect.shifted(solid.delta), end)
                || !solid.shape.is_one_way()
                    && Contact::between(start, by, solid).is_some_and(is_met)
        };
        if is_carried && self.nearby.solids.iter().any(is_in_the_way) {
            return self.be_swept(extra, by);
        }
        self.nearby.lay_straight_trail(start, end);
        self.place_projectile(extra, Some(end))
    }

    /// Moves as an ordinary body does, which solids may push or crush.
    fn be_swept(&mut self, extra: &mut Extra, by: Vec2) -> bool {
        let swept = self.nearby.sweep(&self.scene, extra.body.rect, &Motion::new(by, false));
        self.place_projectile(extra, swept.map(|swept| swept.rect))
    }

    /// It does not land, and keeps its velocity, which says how a stuck one points.
    fn place_projectile(&mut self, extra: &mut Extra, rect: Option<Rect>) -> bool {
        let velocity = extra.body.velocity;
        let survives = self.place_extra(extra, rect.map(|rect| Swept { rect, floored: false }));
        extra.body.velocity = velocity;
        survives
    }
}
