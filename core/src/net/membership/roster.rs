//! Who plays in a round. A match is a series of rounds, and any change of players starts a new one.

use crate::game::Tick;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Announcement, Member, Roster};
use crate::net::wire::set::Set;

/// Far enough below the range of a tick that sums of ticks and limits cannot overflow.
pub(crate) const LAST_TICK: Tick = 1 << 30;

impl Roster {
    pub(crate) fn everyone(&self) -> Set {
        Set::below(self.members.len())
    }

    pub(crate) fn place_of(&self, id: PeerId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    pub(crate) fn is_new(&self, place: usize) -> bool {
        self.members[place].since == self.number
    }

    pub(crate) fn slots(&self) -> Set {
        self.members.iter().fold(Set::EMPTY, |slots, member| slots | member.slots)
    }

    pub(crate) fn announce(&self, endpoint: &Endpoint, committed: Tick) -> Announcement {
        let contacts = self.members.iter().map(|member| endpoint.contact(member.id));
        let addresses = contacts.map(|contact| Some(contact?.address.clone())).collect();
        Announcement { roster: self.clone(), addresses, committed }
    }

    /// Whether it could be a round of a game with this many `players`.
    pub(crate) fn is_valid(&self, players: usize, max_idle_ticks: Tick) -> bool {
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
pub(crate) fn is_majority(side: Set, voters: Set) -> bool {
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
