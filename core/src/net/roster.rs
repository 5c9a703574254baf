//! Who plays in a round. A match is a series of rounds, and any change of players starts a new one.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::envelope::PeerId;
use crate::game::{MAX_PLAYERS, Tick};

/// Far enough below the range of a tick that sums of ticks and limits cannot overflow.
pub(super) const LAST_TICK: Tick = 1 << 30;

/// A set of slots, or of members by their place in a roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Set(u8);

impl Set {
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn of(index: usize) -> Self {
        Self(1 << index)
    }

    pub(super) fn below(count: usize) -> Self {
        (0..count).collect()
    }

    pub(super) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(super) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(move |&index| self.has(index))
    }

    /// Every subset, those with the earliest elements first.
    pub(super) fn subsets(self) -> impl Iterator<Item = Self> {
        let all = (0..=u8::MAX).rev().map(|bits| Self(bits.reverse_bits()));
        all.filter(move |&subset| self.covers(subset))
    }

    /// The lowest `count` of these slots, or the lowest that start at exactly `first`.
    pub(super) fn pick(self, count: usize, first: Option<u8>) -> Option<Self> {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) id: PeerId,
    pub(super) slots: Set,
    /// The round in which it came in.
    pub(super) since: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Roster {
    pub(super) number: u32,
    /// The last tick of the round before.
    pub(super) start: Tick,
    /// Members that are new in this round hold nothing up to here, so nobody waits for them.
    pub(super) idle_until: Tick,
    /// The host's limit on the length of the match.
    pub(super) last_tick: Tick,
    /// Those who have been in longest come first.
    pub(super) members: Vec<Member>,
}

impl Roster {
    pub(super) fn everyone(&self) -> Set {
        Set::below(self.members.len())
    }

    pub(super) fn place_of(&self, id: PeerId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    pub(super) fn is_new(&self, place: usize) -> bool {
        self.members[place].since == self.number
    }

    pub(super) fn slots(&self) -> Set {
        self.members.iter().fold(Set::EMPTY, |slots, member| slots | member.slots)
    }

    /// Whether it could be a round of a game with this many `players`.
    pub(super) fn is_valid(&self, players: usize, max_idle_ticks: Tick) -> bool {
        let has_own_place = |(place, member): (usize, &Member)| {
            !member.slots.is_empty() && self.place_of(member.id) == Some(place)
        };
        let seats: usize = self.members.iter().map(|member| member.slots.len()).sum();
        !self.members.is_empty()
            && self.members.iter().enumerate().all(has_own_place)
            && seats == self.slots().len()
            && Set::below(players).covers(self.slots())
            && self.number < u32::MAX
            && self.start.max(self.last_tick) <= LAST_TICK
            && (self.start..=self.start + max_idle_ticks).contains(&self.idle_until)
    }
}

/// Whether `side` is more than half of `voters`, or half with the first of them. Any two such sides
/// share a member, even if one of them has not heard that some voters said goodbye.
pub(super) fn is_majority(side: Set, voters: Set) -> bool {
    let (ayes, noes) = (side & voters, voters - side);
    let first = |set: Set| set.iter().next();
    ayes.len() > noes.len() || (ayes.len() == noes.len() && first(ayes) < first(noes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_majorities_always_share_a_member_whichever_goodbyes_each_has_heard() {
        let everyone = Set::below(6);
        for gone in everyone.subsets() {
            let is_majority_for_someone =
                |side: &Set| gone.subsets().any(|heard| is_majority(*side, everyone - heard));
            let sides: Vec<_> =
                (everyone - gone).subsets().filter(is_majority_for_someone).collect();
            assert_eq!(sides.is_empty(), gone == everyone);
            for (a, b) in sides.iter().flat_map(|a| sides.iter().map(move |b| (*a, *b))) {
                assert!(!(a & b).is_empty(), "{a:?} and {b:?}, with {gone:?} gone");
            }
        }
    }
}
