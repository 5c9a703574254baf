//! What a player does with each message.

use super::Player;
use crate::game::Game;
use crate::net::play::round::announce;
use crate::net::session::local::Local;
use crate::net::stream::history::History;
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Message, Rejection, Report, Roster, RoundId, Verdict, Vote, require,
};

impl<G: Game> Player<G> {
    pub(crate) fn receive(
        &mut self,
        Letter { from, message, is_newest, .. }: Letter,
        local: &mut Local,
        history: &History<G>,
    ) -> Verdict {
        match message {
            Message::Report(report) => self.take_report(from, &report, is_newest, local),
            Message::Vote { round, vote } => self.take_vote(from, round, vote, local, history),
            Message::Round(roster) => self.take_round(from, roster, local, history),
            Message::Hello(hello) => self.take_hello(from, hello, local, history),
            Message::Fetch(fetch) => self.serve(from, &fetch, &mut local.endpoint, history),
            Message::Piece(piece) => self.disputes.take(from, piece, local.now()),
            Message::Bye { .. } => {
                self.audience.dismiss(from);
                Ok(())
            }
            _ => Err(Rejection::Stale),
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
        local: &mut Local,
    ) -> Verdict {
        let (ours, place) = (self.round.roster.id, self.place_of(from));
        if report.round.number < ours.number && place.is_err() {
            announce(&mut local.endpoint, from, &self.round.roster);
        }
        let place = place?;
        if report.round == ours {
            self.round.take(place, report, is_newest, local.now())?;
        }
        self.round.take_claim(place, report);
        if report.round == ours { Ok(()) } else { Err(Rejection::Stale) }
    }

    fn take_vote(
        &mut self,
        from: PeerId,
        round: RoundId,
        vote: Vote,
        local: &mut Local,
        history: &History<G>,
    ) -> Verdict {
        let place = self.place_of(from)?;
        if round != self.round.roster.id || !self.may_vote() {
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
        theirs: Roster,
        local: &Local,
        history: &History<G>,
    ) -> Verdict {
        let ours = &self.round.roster;
        if theirs.id.number <= ours.id.number {
            return if theirs == *ours { Ok(()) } else { Err(Rejection::Stale) };
        }
        self.place_of(from)?;
        let is_fork = theirs.id.branch != ours.id.branch;
        if theirs.place_of(local.endpoint.id).is_some() {
            let checked = self.round.check_successor(&theirs, &history.simulation);
            // It may follow a rival of our round, and be honest all the same.
            checked.map_err(|rejection| if is_fork { Rejection::Stale } else { rejection })?;
        } else {
            require(theirs.is_valid(history.game().players(), history.simulation.max_lead()))?;
            // A minority cannot put out those who have a majority, or who would not carry on.
            let would_follow =
                self.liveness.is_cut_off() && (local.options.carry_on || !theirs.has_carried_on);
            if is_fork && theirs.no_majority_from.is_some() && !would_follow {
                return Err(Rejection::Stale);
            }
        }
        self.successor = Some(theirs);
        Ok(())
    }
}
