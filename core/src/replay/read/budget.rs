//! Holds the work that a replay causes to its [`Limits`].

use crate::game::{Tick, work};
use crate::replay::{Limits, ReadError};

/// A match may be busy before its first keyframe has earned it anything.
const HEAD_START_TICKS: u64 = 16;
/// What loading makes stays in memory, so a byte earns only this part as much for it.
const LOADING_SHARE: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(super) limits: Limits,
    bytes: u64,
    earned: u64,
    spent: u64,
    /// The least that has been left at any time.
    least_left: u64,
}

impl Budget {
    /// For a replay of which this many `bytes` have been read.
    pub(crate) fn new(limits: Limits, bytes: u64) -> Self {
        let mut budget = Self { limits, bytes, earned: 0, spent: 0, least_left: u64::MAX };
        budget.earn(bytes);
        budget
    }

    /// This many `bytes` have now been read in all.
    pub(crate) fn earn(&mut self, bytes: u64) {
        let Limits { max_tick_work, max_work_per_byte, max_work, .. } = self.limits;
        let head_start = max_tick_work.saturating_mul(HEAD_START_TICKS);
        let by_size = head_start.saturating_add(max_work_per_byte.saturating_mul(bytes));
        (self.bytes, self.earned) = (bytes, by_size.min(max_work));
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Does the `job` of loading `what`.
    pub(crate) fn load<T>(&mut self, what: &str, job: impl FnOnce() -> T) -> Result<T, ReadError> {
        let by_size = (self.limits.max_work_per_byte / LOADING_SHARE).saturating_mul(self.bytes);
        let most = by_size.saturating_add(self.limits.max_tick_work);
        self.run(most, || format!("loading {what}"), job)
    }

    /// Does the `job` of simulating `tick`.
    #[inline(always)]
    pub(crate) fn tick(&mut self, tick: Tick, job: impl FnOnce()) -> Result<(), ReadError> {
        self.run(self.limits.max_tick_work, move || format!("tick {tick}"), job)
    }

    /// Ours after the work of one that started afresh at this point, if all of that fits.
    pub(super) fn followed_by(&self, later: &Self) -> Option<Self> {
        let least_left = self.least_left.min(later.least_left.checked_sub(self.spent)?);
        Some(Self { spent: self.spent + later.spent, least_left, ..*later })
    }

    #[inline(always)]
    fn run<T>(
        &mut self,
        most: u64,
        name: impl FnOnce() -> String,
        job: impl FnOnce() -> T,
    ) -> Result<T, ReadError> {
        let allowance = most.min(self.left());
        let Ok((result, spent)) = work::metered(allowance, job) else {
            self.spent += allowance;
            return Err(self.refusal(&name(), (allowance == most).then_some(most)));
        };
        self.spent += spent;
        self.least_left = self.least_left.min(self.left());
        Ok(result)
    }

    fn left(&self) -> u64 {
        self.earned - self.spent
    }

    #[cold]
    fn refusal(&self, job: &str, own_limit: Option<u64>) -> ReadError {
        let Self { limits, bytes, earned, .. } = *self;
        let limit = match own_limit {
            Some(most) if most == limits.max_tick_work => format!("{most} units of work in a tick"),
            None if earned == limits.max_work => format!("{earned} units of work in all"),
            _ => format!("{} units of work for {bytes} bytes", own_limit.unwrap_or(earned)),
        };
        ReadError::over_limit(0, format!("{job} goes past the limit of {limit}"))
    }
}
