//! Questions about a level's geometry, within a budget.

use std::cell::Cell;

use crate::level::{Level, Piece, Role, Shape, ZoneKind};
use crate::math::{Fx, Rect, Vec2};

/// Many things in one place would make the checks quadratic, so their work is rationed.
const STEPS_PER_PIECE: usize = 100;
const SPARE_STEPS: usize = 10_000_000;
/// How many moments of a path are tried.
const PATH_SAMPLES: u64 = 64;

pub(super) struct Probe<'a> {
    level: &'a Level,
    steps_left: Cell<usize>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let steps = level.pieces.len().saturating_mul(STEPS_PER_PIECE).saturating_add(SPARE_STEPS);
        Self { level, steps_left: Cell::new(steps) }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.steps_left.get() == 0
    }

    fn spend(&self, steps: usize) {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
    }

    /// The pieces that overlap `rect`, and the moving ones whose paths come near it. One across an edge
    /// that wraps is given where it is met.
    pub(super) fn near(&self, rect: Rect) -> Vec<(usize, Piece)> {
        let mut found = Vec::new();
        for shift in self.level.images(self.level.bounds, rect) {
            self.spend(self.level.visit(rect.shifted(-shift), |index, piece| {
                let mut image = *piece;
                image.rect = piece.rect.shifted(shift);
                if image.moves || image.rect.overlaps(rect) {
                    found.push((index as usize, image));
                }
            }));
        }
        found
    }

    pub(super) fn meets_zone(&self, rect: Rect, kind: ZoneKind) -> bool {
        self.near(rect).iter().any(|(_, piece)| piece.role == Role::Zone(kind))
    }

    /// Whether lasting solids, other than the platform `own`, cover all of `rect`.
    pub(super) fn is_buried(&self, rect: Rect, own: Option<usize>) -> bool {
        let mut bare = vec![rect];
        for (index, piece) in self.near(rect) {
            let def = self.level.def.platforms.get(index);
            let is_door = def.is_some_and(|it| it.starts_off || it.switch.is_some());
            let lasts = !piece.moves && piece.trigger.is_none() && !is_door;
            if lasts && piece.role == Role::Solid(Shape::Box) && Some(index) != own {
                self.spend(bare.len());
                bare = bare.into_iter().flat_map(|part| outside(part, piece.rect)).collect();
            }
            if bare.is_empty() || self.is_spent() {
                break;
            }
        }
        bare.is_empty()
    }

    /// Whether a moving platform is buried at every moment that is tried.
    pub(super) fn stays_buried(&self, platform: usize, period: u32) -> bool {
        let ticks = (0..PATH_SAMPLES).map(|sample| u64::from(period) * sample / PATH_SAMPLES);
        let mut places = ticks.map(|tick| self.level.platform_rect(platform, tick as u32));
        let size = self.level.def.platforms[platform].size;
        let corners = || self.level.platform_path(platform).into_iter();
        places.all(|rect| self.is_buried(rect, None))
            && corners().all(|corner| self.is_buried(Rect::new(corner, size), None))
    }

    /// What a body that drops from `rect` meets first. A passing platform counts as a floor.
    pub(super) fn landing(&self, rect: Rect) -> Option<Role> {
        let (kill_y, period) = (self.level.kill_y(), self.level.wrap().y);
        let comes_round = period > Fx::ZERO && kill_y >= period;
        let bottom = if comes_round { rect.max.y + period } else { kill_y + rect.size().y };
        let shaft = Rect { max: Vec2::new(rect.max.x, bottom), ..rect };
        let stops = self.near(shaft).into_iter().map(|(_, piece)| piece).filter(|piece| {
            matches!(piece.role, Role::Solid(_) | Role::Zone(ZoneKind::Hazard | ZoneKind::Ladder))
        });
        let order = |piece: &Piece| {
            (!piece.moves, piece.rect.min.y, piece.role == Role::Zone(ZoneKind::Hazard))
        };
        stops.min_by_key(order).map(|piece| piece.role)
    }
}

/// The parts of `rect` that lie above, below, left and right of `hole`.
fn outside(rect: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let clamp = |corner: Vec2| corner.max(rect.min).min(rect.max);
    let (min, max) = (clamp(hole.min), clamp(hole.max));
    let parts = [
        Rect { max: Vec2::new(rect.max.x, min.y), ..rect },
        Rect { min: Vec2::new(rect.min.x, max.y), ..rect },
        Rect { min: Vec2::new(rect.min.x, min.y), max: Vec2::new(min.x, max.y) },
        Rect { min: Vec2::new(max.x, min.y), max: Vec2::new(rect.max.x, max.y) },
    ];
    parts.into_iter().filter(|part| part.min.x < part.max.x && part.min.y < part.max.y)
}
