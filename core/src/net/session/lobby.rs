//! The host before tick 0: it hands out slots and the game, and starts the first round.

use super::end::End;
use super::local::{GOODBYE_COPIES, Local, Next};
use super::status::Status;
use crate::game::Game;
use crate::net::membership::applicants::Applicant;
use crate::net::stream::audience::Audience;
use crate::net::stream::history::History;
use crate::net::wire::endpoint::{Endpoint, Letter};
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Blob, Build, Denial, Message, Rejection, Roster, Verdict, Wish};
use crate::net::wire::set::Set;
use crate::net::wire::transfer::Extent;

/// Builds the game from each slot's choice.
pub(crate) type Builder<G> = Box<dyn FnOnce(&[Vec<u8>]) -> Result<G, String> + Send + Sync>;

pub(crate) struct Lobby<G> {
    players: usize,
    /// The host's comes first.
    seats: Vec<Place>,
    game: Source<G>,
    audience: Audience,
}

enum Source<G> {
    Given,
    ToBuild(Builder<G>),
    /// From the choices, so a slot that falls free can only be joined later.
    Built,
}

struct Place {
    holder: Applicant,
    has_game: bool,
}

impl<G: Game> Lobby<G> {
    pub(crate) fn new(players: usize, builder: Option<Builder<G>>, local: &mut Local) -> Self {
        let audience = Audience::new(Build::of::<G>(), local.options.max_spectators);
        let game = builder.map_or(Source::Given, Source::ToBuild);
        let mut lobby = Self { players, seats: Vec::new(), game, audience };
        let (players, first_slot) = (local.options.players(), local.options.first_slot());
        let wish = Wish { players, first_slot, has_game: true, claim: Set::EMPTY };
        local.take_slots(lobby.seat(local.endpoint.id, wish).unwrap_or_default());
        lobby
    }

    pub(crate) fn status(&self) -> Status {
        Status::Waiting { missing: self.free_slots().len() }
    }

    pub(crate) fn receive(
        &mut self,
        Letter { from, message, .. }: Letter,
        endpoint: &mut Endpoint,
        history: Option<&History<G>>,
    ) -> Verdict {
        match (message, history) {
            (Message::Hello(hello), history) => {
                if self.audience.admit(endpoint, from, &hello)? {
                    let slots = hello.wish.map_or(Some(Set::EMPTY), |wish| self.seat(from, wish));
                    let (missing, has_game) = (self.free_slots().len() as u8, history.is_some());
                    let welcome = slots.map(|slots| Message::Lobby { missing, slots, has_game });
                    endpoint.send(from, &welcome.unwrap_or(Message::Refused(Denial::Full)));
                }
                Ok(())
            }
            (Message::Fetch(fetch), Some(history))
                if fetch.blob == Blob::Header && self.audience.ids().any(|id| id == from) =>
            {
                Extent::whole(history.tape.header()).answer(endpoint, from, &fetch, |_| true)
            }
            (Message::Bye { .. }, _) => {
                self.audience.dismiss(from);
                Ok(())
            }
            _ => Err(Rejection::Stale),
        }
    }

    pub(crate) fn update(
        &mut self,
        local: &mut Local,
        history: &mut Option<History<G>>,
    ) -> Option<Next> {
        self.audience.update(&mut local.endpoint, local.options.silence_timeout);
        let is_here = |id| id == local.endpoint.id || self.audience.ids().any(|guest| guest == id);
        self.seats.retain(|seat| is_here(seat.holder.id));
        let missing = self.free_slots().len();
        if missing == 0 && history.is_none() {
            match self.build()? {
                Ok(game) => *history = Some(History::new(game)),
                Err(reason) => return Some(Next::End(End::NoGame { reason })),
            }
        } else if missing == 0 && self.seats.iter().all(|seat| seat.has_game) {
            let seated: Vec<_> = self.seats.iter().map(|seat| seat.holder.clone()).collect();
            return Some(Next::Play(Roster::first(local.options.terms(), &seated)));
        }
        (local.now() > local.options.lobby_timeout)
            .then_some(Next::End(End::LobbyTimedOut { missing }))
    }

    pub(crate) fn close(&self, endpoint: &mut Endpoint) {
        (0..GOODBYE_COPIES).for_each(|_| self.audience.say_goodbye(endpoint, 0));
    }

    /// It uses the choices up, so that they are not applied as well.
    fn build(&mut self) -> Option<Result<G, String>> {
        let Source::ToBuild(build) = std::mem::replace(&mut self.game, Source::Built) else {
            return None;
        };
        let mut choices = vec![Vec::new(); self.players];
        for Place { holder, .. } in &mut self.seats {
            for (slot, player) in holder.slots.iter().zip(&mut holder.players) {
                choices[slot] = std::mem::take(&mut player.choice);
            }
        }
        Some(build(&choices))
    }

    /// The slots of `id`, which it gets now if it has none and they are free.
    fn seat(&mut self, id: PeerId, wish: Wish) -> Option<Set> {
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.holder.id == id) {
            seat.has_game |= wish.has_game;
            return Some(seat.holder.slots);
        }
        let slots = self.free_slots().pick(wish.players.len(), wish.first_slot)?;
        let holder = Applicant { id, slots, players: wish.players };
        self.seats.push(Place { holder, has_game: wish.has_game });
        self.seats[1..].sort_by_key(|seat| seat.holder.slots.iter().next());
        Some(slots)
    }

    fn free_slots(&self) -> Set {
        let open =
            if matches!(self.game, Source::Built) { Set::EMPTY } else { Set::below(self.players) };
        self.seats.iter().fold(open, |free, seat| free - seat.holder.slots)
    }
}
