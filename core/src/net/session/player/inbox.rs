//! What a player does with each message.

use super::Player;
use crate::game::Game;
use crate::net::session::local::Local;
use crate::net::stream::history::History;
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Announcement, Blob, Fetch, Hello, Member, Message, Rejection, Report, Verdict, Vote, require,
};
use crate::net::wire::set::Set;
use crate::net::wire::transfer::answer;

impl<G: Game> Player<G> {
    pub(crate) fn receive(
        &mut self,
        Letter { from, message, is_newest }: Letter,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Verdict {
        match message {
            Message::Report(report) => self.take_report(from, &report, is_newest, local, history),
            Message::Vote { round, vote } => self.take_vote(from, round, vote, local, history),
            Message::Round(announcement) => self.take_round(from, announcement, local, history),
            Message::Hello(hello) => self.take_hello(from, hello, local, history),
            Message::Fetch(fetch) => self.serve(from, &fetch, local, history),
            Message::Piece(piece) => {
                self.inquest.as_mut().ok_or(Rejection::Stale)?.take(from, piece, local.now())
            }
            Message::Bye { .. } => {
                local.audience.dismiss(from);
                Ok(())
            }
            Message::Challenge(_)
            | Message::Welcome(_)
            | Message::Refused(_)
            | Message::Lobby { .. } => Err(Rejection::Stale),
        }
    }

    fn place_of(&self, id: PeerId) -> Result<usize, Rejection> {
        self.round.roster.place_of(id).ok_or(Rejection::Stale)
    }

    fn take_report(
        &mut self,
        from: PeerId,
        report: &Report,
        is_newest: bool,
        local: &mut Local<G>,
        history: &History<G>,
    ) -> Verdict {
        let (number, place) = (self.round.roster.number, self.place_of(from));
        if report.round < number && place.is_err() {
            let round = self.round.roster.announce(&local.endpoint, history.committed());
            local.endpoint.send(from, &Message::Round(round));
        }
        let place = place?;
        if report.round == number {
            self.round.take(place, report, is_newest, local.now())?;
        }
        // A peer that has found a desync stays in its round, and we must learn of it all the same.
        if report.committed <= self.round.confirmed() {
            let claim = &mut self.round.links[place].claim;
            *claim = (*claim).max(Some((report.committed, report.fingerprint)));
        }
        if report.round == number { Ok(()) } else { Err(Rejection::Stale) }
    }

    fn take_vote(
        &mut self,
        from: PeerId,
        round: u32,
        vote: Vote,
        local: &mut Local<G>,
        history: &History<G>,
    ) -> Verdict {
        let place = self.place_of(from)?;
        if round != self.round.roster.number || self.has_left() || self.inquest.is_some() {
            return Err(Rejection::Stale);
        }
        self.round.check_vote(place, &vote, &history.simulation)?;
        let view = self.view(local, history);
        if let Some(vote) = self.election.receive(place, vote, &view) {
            local.endpoint.send(from, &Message::Vote { round, vote });
        }
        Ok(())
    }

    fn take_round(
        &mut self,
        from: PeerId,
        announcement: Announcement,
        local: &mut Local<G>,
        history: &History<G>,
    ) -> Verdict {
        let (ours, theirs) = (&self.round.roster, &announcement.roster);
        if theirs.number <= ours.number {
            return if theirs == ours { Ok(()) } else { Err(Rejection::Stale) };
        }
        self.place_of(from)?;
        if theirs.place_of(local.endpoint.id).is_some() {
            self.round.check_successor(theirs, &history.simulation)?;
        } else {
            require(theirs.is_valid(history.game().players(), history.simulation.max_lead()))?;
        }
        local.meet(&announcement);
        self.successor = Some(announcement.roster);
        Ok(())
    }

    fn take_hello(
        &mut self,
        id: PeerId,
        hello: Hello,
        local: &mut Local<G>,
        history: &History<G>,
    ) -> Verdict {
        let roster = &self.round.roster;
        let (players, slots) =
            hello.wish.as_ref().map_or((0, Set::EMPTY), |wish| (wish.choices.len(), wish.claim));
        let game_slots = Set::below(history.game().players());
        require(slots.is_empty() || (slots.len() == players && game_slots.covers(slots)))?;
        if !local.audience.admit(&mut local.endpoint, id, &hello)? {
            return Ok(());
        }
        local
            .endpoint
            .send(id, &Message::Welcome(roster.announce(&local.endpoint, history.committed())));
        if !slots.is_empty() && (slots & roster.slots()).is_empty() && roster.place_of(id).is_none()
        {
            self.applicant = Some((Member { id, slots, since: roster.number + 1 }, local.now()));
        }
        Ok(())
    }

    fn serve(
        &mut self,
        from: PeerId,
        fetch: &Fetch,
        local: &mut Local<G>,
        history: &mut History<G>,
    ) -> Verdict {
        let (endpoint, is_member) = (&mut local.endpoint, self.place_of(from).is_ok());
        match (fetch.blob, &mut self.inquest) {
            // The match waits for a member, so spectators must not use up its share.
            (Blob::Stream, _) if is_member => {
                answer(endpoint, from, fetch, history.stream(), |_| true)
            }
            (Blob::Stream, _) => local.audience.serve(endpoint, from, fetch, history.stream()),
            (_, Some(inquest)) if is_member => {
                inquest.serve(endpoint, from, fetch, &history.simulation)
            }
            _ => Err(Rejection::Stale),
        }
    }
}
