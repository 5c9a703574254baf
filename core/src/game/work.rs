//! Counts work, so that a stranger's level or state cannot cost more than you allow.
//!
//! Building a level, stepping a [`World`](crate::sim::World), and each call and query on one all
//! [`spend`] as they go, so a game on the platformer is covered as it is. A game calls `spend` itself
//! only where a stranger's content decides how long its own loops run.
//!
//! A unit is a few nanoseconds, and takes a few bytes at most. The count depends only on the game,
//! the state and the inputs, so it is the same on every machine. It may change between releases.
//!
//! ```
//! use foothold::game::work;
//!
//! let count_to = |end| (0..end).take_while(|_| work::spend(1)).count();
//! assert_eq!(work::metered(100, || count_to(60)), Ok((60, 60)));
//! assert!(work::metered(100, || count_to(u64::MAX)).is_err());
//! ```

use std::cell::Cell;

/// Centuries of work.
const UNLIMITED: i64 = i64::MAX;

thread_local! {
    /// Negative once it is overspent. A parameter could not reach through a game's own code.
    static LEFT: Cell<i64> = const { Cell::new(UNLIMITED) };
}

/// A task needed more work than it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it takes more work than is allowed")]
#[non_exhaustive]
pub struct Overspent;

/// Runs `task`, and returns its result and the work that it spent on this thread. Inside another
/// such task, that work counts for both.
///
/// # Errors
///
/// If it needs more than `allowance`. It has then given up partway, so throw away any state that it
/// has changed. An allowance that suffices changes nothing.
#[inline]
pub fn metered<T>(allowance: u64, task: impl FnOnce() -> T) -> Result<(T, u64), Overspent> {
    let outer = LEFT.get();
    let allowed = i64::try_from(allowance).unwrap_or(UNLIMITED).min(outer);
    let _withheld = Withheld { outer, allowed };
    LEFT.set(allowed);
    let result = task();
    match LEFT.get() {
        ..0 => Err(Overspent),
        left => Ok((result, allowed.abs_diff(left))),
    }
}

/// Gives the outer task its allowance back, even after a panic.
struct Withheld {
    outer: i64,
    allowed: i64,
}

impl Drop for Withheld {
    #[inline]
    fn drop(&mut self) {
        // What was refused was not done.
        LEFT.set(self.outer - self.allowed + LEFT.get().max(-1));
    }
}

/// Counts work that is about to be done. Returns `false` once the task is overspent: skip the work
/// then, since no result of the task will be used. Outside [`metered`] it returns `true`.
#[inline]
pub fn spend(units: usize) -> bool {
    // The cap makes a 32-bit machine count as any other does.
    let left = LEFT.get().wrapping_sub(units.min(u32::MAX as usize) as i64);
    LEFT.set(left);
    left >= 0
}

/// Like [`spend`], for `count` things at `price` each.
#[inline]
pub(crate) fn spend_on(count: usize, price: usize) -> bool {
    spend(count.saturating_mul(price))
}
