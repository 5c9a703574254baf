use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use crate::game::MAX_PLAYERS;

/// A set of slots, or of members by their place in a roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Set(u8);

impl Set {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn of(index: usize) -> Self {
        Self(1 << index)
    }

    pub(crate) fn below(count: usize) -> Self {
        (0..count).collect()
    }

    pub(crate) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(move |&index| self.has(index))
    }

    /// Every subset, those with the earliest elements first.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        let all = (0..=u8::MAX).rev().map(|bits| Self(bits.reverse_bits()));
        all.filter(move |&subset| self.covers(subset))
    }

    /// The lowest `count` of these slots, or the lowest that start at exactly `first`.
    pub(crate) fn pick(self, count: usize, first: Option<u8>) -> Option<Self> {
        let first = first.map(usize::from);
        let picked: Self = self.iter().filter(|&slot| Some(slot) >= first).take(count).collect();
        let starts_right = first.is_none() || picked.iter().next() == first;
        (picked.len() == count && starts_right).then_some(picked)
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        indices.into_iter().fold(Self::EMPTY, |set, index| set | Self::of(index))
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
