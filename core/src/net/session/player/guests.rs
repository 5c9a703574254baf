//! What a player does for its guests.

use super::closing::Exit;
use super::{Phase, Player};
use crate::game::Game;
use crate::net::membership::applicants::Applicant;
use crate::net::session::end::End;
use crate::net::session::local::Local;
use crate::net::stream::history::History;
use crate::net::stream::snapshot::Facts;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Blob, Fetch, Hello, Member, Message, Rejection, Verdict, Welcome, Wish, require,
};
use crate::net::wire::set::Set;

impl<G: Game> Player<G> {
    pub(super) fn take_hello(
        &mut self,
        id: PeerId,
        hello: Hello,
        local: &mut Local,
        history: &History<G>,
    ) -> Verdict {
        let game_slots = Set::below(history.game().players());
        require(hello.wish.as_ref().is_none_or(|Wish { players, claim, .. }| {
            claim.is_empty() || (claim.len() == players.len() && game_slots.covers(*claim))
        }))?;
        if !self.audience.admit(&mut local.endpoint, id, &hello)? {
            return Ok(());
        }
        let roster = &self.round.roster;
        let missing = if self.liveness.is_cut_off() { self.silent(local) } else { Set::EMPTY };
        let vacant = hello.wish.as_ref().map_or(Set::EMPTY, |wish| {
            let is_heir =
                |member: &Member| could_be(member, (id, wish), &local.endpoint, &history.facts);
            roster.slots_of(missing & roster.those(is_heir))
        });
        if !vacant.is_empty() {
            self.liveness.hope(local.now());
        }
        let (offer, hold) = (history.offer(), self.round.hold());
        local.endpoint.send(
            id,
            &Message::Welcome(Welcome { roster: roster.clone(), offer, missing, vacant, hold }),
        );
        local.endpoint.share_addresses(id);
        if let Some(Wish { players, claim: slots, .. }) = hello.wish
            && !slots.is_empty()
            && roster.place_of(id).is_none()
        {
            self.applicants.add(Applicant { id, slots, players }, local.now());
        }
        Ok(())
    }

    pub(super) fn serve(
        &mut self,
        from: PeerId,
        fetch: &Fetch,
        endpoint: &mut Endpoint,
        history: &History<G>,
    ) -> Verdict {
        if matches!(fetch.blob, Blob::Fingerprints | Blob::State(_)) {
            return self.disputes.serve(endpoint, from, fetch);
        }
        let blob = history.extent(fetch.blob).ok_or(Rejection::Stale)?;
        // The match waits for a member, so spectators must not use up its share.
        if fetch.blob != Blob::Past && self.round.roster.place_of(from).is_some() {
            blob.answer(endpoint, from, fetch, |_| true)
        } else {
            self.audience.serve(endpoint, from, fetch, blob)
        }
    }

    /// Once we go, tells our guests where our stream ends. At the end of the match that waits for
    /// the last chunk to be agreed, since nobody else will have it for them.
    pub(super) fn dismiss_guests(&self, local: &mut Local, history: &History<G>) {
        let stream_bytes = history.offer().stream_bytes;
        let is_final = match &self.phase {
            Phase::Playing => false,
            Phase::Closing(closing) if closing.exit == Exit::End(End::Finished) => {
                stream_bytes == history.tape.end().offset
            }
            Phase::Closing(_) | Phase::Desynced => true,
        };
        if is_final {
            self.audience.say_goodbye(&mut local.endpoint, stream_bytes);
        }
    }
}

/// Whether a guest could be `member`'s program, started afresh: it names the slot, has the name, or
/// calls from the same machine. A stranger must not stand in for a player who may only be cut off.
fn could_be(
    member: &Member,
    (id, wish): (PeerId, &Wish),
    endpoint: &Endpoint,
    facts: &Facts,
) -> bool {
    let is_named = |slot: usize| {
        let name = &facts.names[slot];
        !name.is_empty() && wish.players.iter().any(|player| player.name == *name)
    };
    let addresses = endpoint.address_of(id).zip(endpoint.address_of(member.id));
    match wish.first_slot {
        Some(first) => member.slots.iter().any(|slot| slot == usize::from(first)),
        None => {
            member.slots.iter().any(is_named)
                || addresses.is_some_and(|(new, old)| new.shares_host_with(old))
        }
    }
}
