//! Hides a rollback's correction, by drawing a body where it was and letting that error fade.

use std::time::Duration;

use super::bounds::{add, length, times};
use super::picture::Offsets;
use super::{Bounds, Picture};
use crate::game::Tick;
use crate::math::Vec2;
use crate::sim::BodyId;

/// An offset shorter than this is dropped.
const UNNOTICED_PX: f64 = 0.01;

/// How a body gets from where it was predicted to where a rollback puts it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Easing {
    half_life: Duration,
    limit_bodies: f64,
}

impl Default for Easing {
    fn default() -> Self {
        Self { half_life: Duration::from_millis(35), limit_bodies: 5.0 }
    }
}

impl Easing {
    /// Every correction shows at once.
    pub const NONE: Self = Self { half_life: Duration::ZERO, limit_bodies: 0.0 };

    /// In this time a body makes up half of the way that is left. Default: 35 ms.
    pub fn with_half_life(self, half_life: Duration) -> Self {
        Self { half_life, ..self }
    }

    /// A body that is off by more than this many times its longer side snaps. Default: 5.
    pub fn with_limit(self, bodies: f64) -> Self {
        Self { limit_bodies: bodies, ..self }
    }
}

/// Compares each picture with the last, and keeps the offsets that hide the difference.
#[derive(Debug, Default)]
pub(crate) struct Smoother {
    pub(crate) easing: Easing,
    /// Of the last picture: its stage, the tick on which that began, and its own tick.
    last: Option<((usize, Tick), Tick)>,
    /// In the order of their ids.
    tracks: Vec<Track>,
    spare_tracks: Vec<Track>,
    offsets: Vec<(BodyId, [f64; 2])>,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    id: BodyId,
    /// Where the tick left it, and how far it travelled to there.
    feet: Vec2,
    stride: Option<Vec2>,
    placements: u8,
    offset: [f64; 2],
}

impl Smoother {
    pub(crate) fn offsets(&self) -> &Offsets {
        &self.offsets
    }

    /// Takes a picture without offsets, `elapsed` after the last.
    pub(crate) fn update(&mut self, picture: &Picture<'_>, elapsed: Duration, rolled_back: bool) {
        let state = picture.view().state();
        let (stage, tick) =
            ((state.stage(), state.tick().wrapping_sub(state.level_tick())), state.tick());
        let last = self.last.replace((stage, tick)).filter(|last| last.0 == stage);
        let gap = last.map(|(_, last)| i64::from(tick) - i64::from(last));
        let gap = gap.and_then(|gap| i32::try_from(gap).ok());
        let Easing { half_life, limit_bodies } = self.easing;
        let kept =
            if half_life.is_zero() { 0.0 } else { (-elapsed.div_duration_f64(half_life)).exp2() };

        std::mem::swap(&mut self.tracks, &mut self.spare_tracks);
        self.tracks.clear();
        self.offsets.clear();
        for (id, body) in state.bodies() {
            let (feet, stride) = (body.rect().feet(), picture.stride(id, body));
            let mut track =
                Track { id, feet, stride, placements: body.placements(), offset: [0.0; 2] };
            let old = self.spare_tracks.binary_search_by_key(&id, |old| old.id).ok();
            // It may have been teleported in a tick that no frame showed.
            let old = old.filter(|&at| self.spare_tracks[at].placements == track.placements);
            if let (Some(old), Some(gap), Some(_)) = (old, gap, stride) {
                let (old, size) =
                    (self.spare_tracks[old], Bounds::from(body.rect()).longest_side());
                let error = rolled_back.then(|| old.error(track, gap, picture.blend(), size));
                let offset = add(old.offset, error.unwrap_or_default());
                if (UNNOTICED_PX..=limit_bodies * size).contains(&length(offset)) {
                    track.offset = times(offset, kept);
                    self.offsets.push((id, track.offset));
                }
            }
            self.tracks.push(track);
        }
    }
}

impl Track {
    /// From where `new`, which is `gap` ticks later, has the body to where this had it, at a time
    /// that both cover.
    fn error(self, new: Self, gap: i32, blend: f64, size: f64) -> [f64; 2] {
        let (stride, new_stride) =
            (self.stride.unwrap_or_default(), new.stride.unwrap_or_default());
        if gap == 0 {
            let lag = times((stride - new_stride).to_f64(), blend - 1.0);
            return add((self.feet - new.feet).to_f64(), lag);
        }
        let error = (self.feet + stride * (gap - 1) - (new.feet - new_stride)).to_f64();
        // Across skipped ticks the old path is a guess, which any jump or landing is a little off.
        if gap == 1 || length(error) > size / 2.0 { error } else { [0.0; 2] }
    }
}
