//! What a guest does with each message.

use super::{Guest, Phase};
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::session::local::Local;
use crate::net::session::refusal::Refusal;
use crate::net::stream::history::History;
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Message, Rejection, Roster, Verdict, Welcome, require};
use crate::net::wire::set::Set;

/// A looser bound than a game's own, for rosters that come before the game does.
const MAX_IDLE_TICKS: Tick = 1 << 16;

impl<G: Game> Guest<G> {
    pub(crate) fn receive(
        &mut self,
        Letter { from, message, .. }: Letter,
        local: &mut Local,
        history: Option<&History<G>>,
    ) -> Verdict {
        let (is_server, now) = (self.server.id == Some(from), local.now());
        let is_in = |roster: &Roster| roster.place_of(from).is_some();
        let is_known = is_server || self.roster().is_some_and(is_in);
        match message {
            Message::Refused(denial) if is_server => self.refuse(Refusal::of_denial::<G>(denial)),
            Message::Lobby { missing, slots, has_game } if is_server && self.roster().is_none() => {
                let players = local.options.choices.len();
                require(
                    usize::from(missing) <= MAX_PLAYERS && [0, players].contains(&slots.len()),
                )?;
                local.take_slots(slots);
                self.server.answered_at = now;
                self.set_phase(Phase::Lobby { missing: missing.into(), has_game });
            }
            // The host may have gone just after it told the others of the first round.
            Message::Round(roster) if is_known || (self.roster().is_none() && is_in(&roster)) => {
                self.take_round(from, roster, local)?;
            }
            Message::Welcome(welcome) if is_known => {
                self.take_welcome(from, welcome, local, history)?;
            }
            Message::Piece(piece) if is_known => self.feed.take(piece, now)?,
            Message::Bye { stream_bytes } if is_known => {
                self.server.take_goodbye(from, stream_bytes);
            }
            _ => return Err(Rejection::Stale),
        }
        Ok(())
    }

    /// Peer `id` has just come to know us.
    pub(crate) fn meet(&mut self, id: PeerId) {
        if matches!(self.phase, Phase::Calling) {
            self.server.id.get_or_insert(id);
        }
        self.hello_at = None;
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.phase = Phase::Refused(refusal);
    }

    fn set_phase(&mut self, phase: Phase) {
        if !matches!(self.phase, Phase::Refused(_)) {
            self.phase = phase;
        }
    }

    fn take_welcome(
        &mut self,
        from: PeerId,
        welcome: Welcome,
        local: &mut Local,
        history: Option<&History<G>>,
    ) -> Verdict {
        let Welcome { roster, offer, missing, vacant, hold } = welcome;
        require(
            offer.tick <= LAST_TICK && hold.is_none_or(|it| usize::from(it.slot) < MAX_PLAYERS),
        )?;
        self.take_round(from, roster, local)?;
        self.bid.take_welcome(from, local.now());
        if self.server.id == Some(from) {
            self.feed.take_offer(offer, history, local.options.last_tick, local.now())?;
            self.bid.take_vacancies(missing, vacant);
            (self.live, self.hold) = (self.live.max(offer.tick), hold);
        }
        Ok(())
    }

    pub(crate) fn take_round(&mut self, from: PeerId, news: Roster, local: &Local) -> Verdict {
        if self.roster() != Some(&news) {
            let is_newer = self.roster().is_none_or(|ours| news.id.number > ours.id.number);
            let own_place = news.place_of(local.endpoint.id);
            // We gave up on a round that went on to count us in; it will drop us for our silence.
            if !is_newer || own_place.is_some_and(|place| !news.is_new(place)) {
                return Err(Rejection::Stale);
            }
            let fits =
                |place: usize| news.members[place].slots.len() == local.options.choices.len();
            require(news.is_valid(MAX_PLAYERS, MAX_IDLE_TICKS) && own_place.is_none_or(fits))?;
            self.bid.take_vacancies(Set::EMPTY, Set::EMPTY);
            self.hello_at = None;
        }
        let need = (self.has_lost_server(local), self.feed.stream_bytes());
        self.server.take_news(from, &news, need, local.now());
        self.live = self.live.max(news.start);
        self.set_phase(Phase::Following(news));
        Ok(())
    }
}
