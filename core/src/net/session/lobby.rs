//! The host before tick 0: it hands out slots and the game, and starts the first round.

use super::local::{Local, Next};
use super::status::{End, Status};
use crate::game::Game;
use crate::net::stream::history::History;
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Blob, Denial, Member, Message, Rejection, Roster, Verdict, Wish};
use crate::net::wire::set::Set;
use crate::net::wire::transfer::answer;

/// Builds the game from each slot's choice.
pub(crate) type Builder<G> = Box<dyn FnOnce(&[Vec<u8>]) -> Result<G, String> + Send + Sync>;

pub(crate) struct Lobby<G> {
    /// By slot.
    choices: Vec<Vec<u8>>,
    /// The host's comes first.
    seats: Vec<Seat>,
    builder: Option<Builder<G>>,
    /// Once the game is built from the choices, a slot that falls free can only be joined later.
    is_closed: bool,
}

struct Seat {
    member: Member,
    has_game: bool,
}

impl<G: Game> Lobby<G> {
    pub(crate) fn new(players: usize, builder: Option<Builder<G>>, local: &mut Local<G>) -> Self {
        let choices = vec![Vec::new(); players];
        let mut lobby = Self { choices, seats: Vec::new(), builder, is_closed: false };
        let first_slot = local.options.first_slot.map(|slot| slot as u8);
        let choices = local.options.choices.clone();
        let wish = Wish { choices, first_slot, has_game: true, claim: Set::EMPTY };
        local.take_slots(lobby.seat(local.endpoint.id, wish).unwrap_or_default());
        lobby
    }

    pub(crate) fn status(&self) -> Status {
        Status::Waiting { missing: self.free_slots().len() }
    }

    pub(crate) fn receive(
        &mut self,
        Letter { from, message, .. }: Letter,
        local: &mut Local<G>,
        history: Option<&mut History<G>>,
    ) -> Verdict {
        match (message, history) {
            (Message::Hello(hello), history) => {
                if local.audience.admit(&mut local.endpoint, from, &hello)? {
                    let slots = hello.wish.map_or(Some(Set::EMPTY), |wish| self.seat(from, wish));
                    let (missing, has_game) = (self.free_slots().len() as u8, history.is_some());
                    let welcome = slots.map(|slots| Message::Lobby { missing, slots, has_game });
                    local.endpoint.send(from, &welcome.unwrap_or(Message::Refused(Denial::Full)));
                }
                Ok(())
            }
            (Message::Fetch(fetch), Some(history))
                if fetch.blob == Blob::Stream && local.audience.ids().any(|id| id == from) =>
            {
                answer(&mut local.endpoint, from, &fetch, history.stream(), |_| true)
            }
            (Message::Bye { .. }, _) => {
                local.audience.dismiss(from);
                Ok(())
            }
            _ => Err(Rejection::Stale),
        }
    }

    pub(crate) fn update(
        &mut self,
        local: &mut Local<G>,
        history: &mut Option<History<G>>,
    ) -> Option<Next> {
        let is_here = |id| id == local.endpoint.id || local.audience.ids().any(|guest| guest == id);
        self.seats.retain(|seat| is_here(seat.member.id));
        let missing = self.free_slots().len();
        if missing == 0
            && let Some(build) = self.builder.take()
        {
            let game = match build(&self.choices) {
                Ok(game) => game,
                Err(reason) => return Some(Next::End(End::NoGame { reason })),
            };
            *history = Some(local.begin(game));
            self.is_closed = true;
        }
        if missing == 0 && history.is_some() && self.seats.iter().all(|seat| seat.has_game) {
            let members = self.seats.iter().map(|seat| seat.member).collect();
            let last_tick = local.options.last_tick;
            return Some(Next::Play(Roster {
                number: 0,
                start: 0,
                idle_until: 0,
                last_tick,
                members,
            }));
        }
        (local.now() > local.options.lobby_timeout)
            .then_some(Next::End(End::LobbyTimedOut { missing }))
    }

    /// The slots of `id`, which it gets now if it has none and they are free.
    fn seat(&mut self, id: PeerId, wish: Wish) -> Option<Set> {
        if let Some(seat) = self.seats.iter_mut().find(|seat| seat.member.id == id) {
            seat.has_game |= wish.has_game;
            return Some(seat.member.slots);
        }
        let slots = self.free_slots().pick(wish.choices.len(), wish.first_slot)?;
        for (slot, choice) in slots.iter().zip(wish.choices) {
            self.choices[slot] = choice;
        }
        self.seats.push(Seat { member: Member { id, slots, since: 0 }, has_game: wish.has_game });
        self.seats[1..].sort_by_key(|seat| seat.member.slots.iter().next());
        Some(slots)
    }

    fn free_slots(&self) -> Set {
        let open = if self.is_closed { Set::EMPTY } else { Set::below(self.choices.len()) };
        self.seats.iter().fold(open, |free, seat| free - seat.member.slots)
    }
}
