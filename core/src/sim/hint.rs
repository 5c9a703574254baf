//! Advice to the compiler.

/// Marks the branch that calls it as the rare one, so that the other keeps the registers.
#[cold]
#[inline(always)]
pub(super) fn seldom() {}
