//! Which part of its path a platform is on, and when, for the index.

use std::ops::Range;

use super::Path;
use super::curve::Curve;
use crate::game::Tick;
use crate::math::{Fx, Rect};

/// A stretch of a path's way out, ends included, in units coarse enough to fit an entry of the index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::level) struct Window {
    from: u16,
    to: u16,
}

impl Window {
    pub(in crate::level) const ALWAYS: Self = Self { from: 0, to: u16::MAX };

    pub(in crate::level) fn union(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }
}

impl Path {
    #[inline]
    pub(in crate::level) fn is_within(&self, window: Window, tick: Tick) -> bool {
        (window.from..=window.to).contains(&self.window_unit(self.time_at(tick)))
    }

    #[inline]
    fn window_unit(&self, time: u32) -> u16 {
        (time >> self.window_shift) as u16
    }

    /// Of so many ticks from `first`, a span that has all on which it [is within](Self::is_within),
    /// and few others. It counts from `first`, and may be empty.
    pub(in crate::level) fn span_within(
        &self,
        window: Window,
        first: Tick,
        ticks: Tick,
    ) -> Range<Tick> {
        let (now, period) = (first.wrapping_add(self.phase) % self.period, i64::from(self.period));
        let from = i64::from(window.from) << self.window_shift;
        let to = (i64::from(window.to) + 1) << self.window_shift;
        // The way back ends with a wait at A.
        let mirror = i64::from(self.mirror);
        let back_to = if from == 0 { period } else { mirror - from + 1 };
        let back = ((mirror - to).max(self.reverses_after.into()), back_to);
        let (mut start, mut end) = if self.period < ticks { (0, ticks) } else { (ticks, 0) };
        for (from, to) in [(from, to), if self.is_loop() { (from, to) } else { back }] {
            for shift in [0, period].map(|lap| lap - i64::from(now)) {
                let [from, to] =
                    [from, to].map(|time| (time + shift).clamp(0, ticks.into()) as Tick);
                if from < to {
                    (start, end) = (start.min(from), end.max(to));
                }
            }
        }
        start..end
    }

    /// Boxes of offsets, each with the time that the platform spends in it. Any two consecutive
    /// ticks lie in one of them. A slanted leg is cut into boxes about `grain` across, and a level
    /// or upright one into longer boxes, but into no more than about `most` in all.
    pub(in crate::level) fn bounds(
        &self,
        grain: Fx,
        most: usize,
    ) -> impl Iterator<Item = (Rect, Window)> {
        let most = (most / self.legs.len()).max(1) as i64;
        let ends = self.legs[1..].iter().map(|next| next.starts).chain([self.reverses_after]);
        self.legs.iter().zip(ends).flat_map(move |(leg, wait_ends)| {
            let across = match self.curve {
                Curve::Circle { .. } => self.curve.length(leg.offset),
                _ => leg.offset.x.abs().min(leg.offset.y.abs()).max(leg.offset.longest() / 8),
            };
            let cuts = (across / grain).floor().clamp(1, most.min(leg.ticks.into())) as u64;
            let elapsed = move |cut| (u64::from(leg.ticks) * cut / cuts) as u32;
            let on_line = move |cut| {
                let (done, whole) = self.share(leg, elapsed(cut));
                leg.from + leg.offset.scale(done, whole)
            };
            (0..cuts).map(move |cut| {
                let offsets = match self.curve {
                    // An arc of at most half a circle strays less than half its chord.
                    Curve::Circle { .. } if cuts >= 8 => {
                        let [from, to] = [cut, cut + 1].map(|cut| self.along(leg, elapsed(cut)));
                        Rect::between(from, to).grown((to - from).length() / 2)
                    }
                    Curve::Circle { .. } => self.extent(),
                    _ => self.curve.around(on_line(cut), on_line(cut + 1)),
                };
                let leaves =
                    if cut + 1 == cuts { wait_ends } else { leg.starts + elapsed(cut + 1) };
                // Room for rounding.
                (offsets.grown(Fx::ratio(1, 4)), self.window(leg.starts + elapsed(cut), leaves))
            })
        })
    }

    fn window(&self, from: u32, to: u32) -> Window {
        if (from, to) == (0, self.reverses_after) {
            return Window::ALWAYS;
        }
        Window { from: self.window_unit(from), to: self.window_unit(to) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::level::{MotionDef, PathDef};
    use crate::math::Vec2;

    #[test]
    fn each_step_lies_in_a_box_whose_window_holds_its_start() {
        let (offset, points) = (Vec2::int(700, -500), vec![Vec2::int(900, 0), Vec2::int(3, 400)]);
        let shapes = [
            PathDef::Line { offset },
            PathDef::Line { offset: Vec2::int(0, 2000) },
            PathDef::Sine { offset, amplitude: Fx::int(40), waves: Fx::int(3) },
            PathDef::Circle { offset: Vec2::int(90, 40), clockwise: false },
            PathDef::Waypoints { points: points.clone(), looped: false },
            PathDef::Waypoints { points, looped: true },
        ];
        // The long wait makes a window's unit more than a tick.
        let paces = [(77, 0, false), (400, 1, true), (9000, 0, true), (300, 1100, false)];
        for (shape, (speed, wait, easing)) in
            shapes.iter().flat_map(|it| paces.map(|pace| (it, pace)))
        {
            let mut motion = MotionDef::new(shape.clone(), Fx::int(speed));
            (motion.wait, motion.easing) = (Duration::from_secs(wait), easing);
            motion.progress = Fx::ratio(1, 3);
            let path = Path::new(&motion, 60).unwrap();
            let mut tabulated = path.clone();
            tabulated.tabulate(&mut 100_000);
            let bounds: Vec<_> = path.bounds(Fx::int(32), 12).collect();
            for tick in 0..=path.period {
                let step = Rect::between(path.offset_at(tick), path.offset_at(tick + 1));
                let mut now = bounds.iter().filter(|(_, window)| path.is_within(*window, tick));
                assert!(now.any(|(offsets, _)| offsets.contains(step)), "{motion:?} at {tick}");
                assert!(now.count() <= 2, "{motion:?} is in too many boxes at {tick}");
                let gone = path.offset_at(tick + 9) - path.offset_at(tick);
                for (gone, &pace) in [gone.x, gone.y].into_iter().zip(path.paces()) {
                    assert!(gone.abs() < pace * 9 + Fx::ratio(1, 2), "{motion:?} at {tick}");
                    assert!(pace < path.stride(), "{motion:?}");
                }
                assert_eq!(tabulated.offset_at(tick), path.offset_at(tick));
                let first = tick - tick % 50;
                for &(_, window) in bounds.iter().filter(|it| path.is_within(it.1, tick)) {
                    let span = path.span_within(window, first, 50);
                    assert!(span.contains(&(tick - first)), "{motion:?} at {tick}");
                }
            }
        }
    }
}
