//! Who plays in a round. A match is a series of rounds, and any change of players starts a new one.

use super::applicants::Applicant;
use crate::game::{MAX_PLAYERS, Tick};
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Entrant, Member, Roster, RoundId, Terms};
use crate::net::wire::set::Set;

/// Far enough below the range of a tick that sums of ticks and limits cannot overflow.
pub(crate) const LAST_TICK: Tick = 1 << 30;

impl Roster {
    /// The round with which a match starts.
    pub(crate) fn first(terms: Terms, seated: &[Applicant]) -> Self {
        let id = RoundId { number: 0, branch: 0 };
        let (members, arrivals) = (Vec::new(), Vec::new());
        let mut roster = Self {
            id,
            start: 0,
            idle_until: 0,
            terms,
            no_majority_from: None,
            has_carried_on: false,
            members,
            arrivals,
        };
        seated.iter().for_each(|applicant| roster.admit(applicant));
        roster
    }

    /// Seats an applicant, if its slots are free.
    pub(crate) fn admit(&mut self, &Applicant { id, slots, ref players }: &Applicant) {
        if (slots & self.slots()).is_empty() && self.place_of(id).is_none() {
            self.members.push(Member { id, slots, since: self.id.number });
            self.arrivals.extend(slots.iter().map(|slot| slot as u8).zip(players.iter().cloned()));
        }
    }

    pub(crate) fn everyone(&self) -> Set {
        Set::below(self.members.len())
    }

    pub(crate) fn place_of(&self, id: PeerId) -> Option<usize> {
        self.members.iter().position(|member| member.id == id)
    }

    pub(crate) fn is_new(&self, place: usize) -> bool {
        self.members[place].since == self.id.number
    }

    pub(crate) fn slots(&self) -> Set {
        self.slots_of(self.everyone())
    }

    /// The slots of the members at these `places`.
    pub(crate) fn slots_of(&self, places: Set) -> Set {
        places.iter().fold(Set::EMPTY, |slots, place| slots | self.members[place].slots)
    }

    /// The places of the members of whom `holds`.
    pub(crate) fn those(&self, holds: impl Fn(&Member) -> bool) -> Set {
        self.everyone().iter().filter(|&place| holds(&self.members[place])).collect()
    }

    pub(crate) fn ids(&self, places: Set) -> impl Iterator<Item = PeerId> {
        places.iter().map(|place| self.members[place].id)
    }

    /// Whether it could be a round of a game with this many `players`.
    pub(crate) fn is_valid(&self, players: usize, max_idle_ticks: Tick) -> bool {
        let has_own_place = |(place, member): (usize, &Member)| {
            !member.slots.is_empty() && self.place_of(member.id) == Some(place)
        };
        let seats: usize = self.members.iter().map(|member| member.slots.len()).sum();
        let is_arrival = |(slot, player): &(u8, Entrant)| {
            self.slots().iter().any(|taken| taken == usize::from(*slot)) && player.is_valid()
        };
        (1..=MAX_PLAYERS).contains(&self.members.len())
            && self.arrivals.len() <= seats
            && self.arrivals.iter().all(is_arrival)
            && self.members.iter().enumerate().all(has_own_place)
            && seats == self.slots().len()
            && Set::below(players).covers(self.slots())
            && self.id.number < u32::MAX
            && self
                .no_majority_from
                .is_none_or(|tick| (1..=self.start.saturating_add(1)).contains(&tick))
            && self.start.max(self.terms.last_tick) <= LAST_TICK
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
