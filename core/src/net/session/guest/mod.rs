//! A peer that is in no round: a spectator, a joiner, or a player that was dropped.
//!
//! It follows the replay stream of one member, its *server*, and turns to another if that one goes.
//! To play, it first catches up and makes sure that it reaches every member, so the match does not
//! wait for either.

mod bid;
mod inbox;
pub(crate) mod server;

use std::time::Duration;

use super::end::End;
use super::local::{GOODBYE_COPIES, Local, Next, Seating};
use super::refusal::Refusal;
use super::status::Status;
use crate::game::{Game, Tick};
use crate::net::play::pacing::Pacer;
use crate::net::stream::feed::Feed;
use crate::net::stream::history::History;
use crate::net::transport::Address;
use crate::net::wire::contact::Tie;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Build, Hello, Hold, Message, Roster, Wish};
use bid::Bid;
use server::Server;

const HELLO_INTERVAL: Duration = Duration::from_millis(80);

pub(crate) struct Guest<G: Game> {
    phase: Phase,
    server: Server,
    bid: Bid,
    feed: Feed<G>,
    pacer: Pacer,
    /// The newest tick that a player has offered, and the hold that it stands at.
    live: Tick,
    hold: Option<Hold>,
    is_catching_up: bool,
    is_starved: bool,
    hello_at: Option<Duration>,
}

pub(crate) enum Phase {
    Calling,
    /// The host is in its lobby. It has the game for us, unless that is still to be built.
    Lobby {
        missing: usize,
        has_game: bool,
    },
    /// The newest round that we know of.
    Following(Roster),
    Refused(Refusal),
}

impl<G: Game> Guest<G> {
    pub(crate) fn new(server: Server, has_game: bool, now: Duration) -> Self {
        Self {
            phase: Phase::Calling,
            server,
            bid: Bid::default(),
            feed: Feed::new(has_game, now),
            pacer: Pacer::new(),
            live: 0,
            hold: None,
            is_catching_up: false,
            is_starved: true,
            hello_at: None,
        }
    }

    /// A player that is out of `roster`, or has said goodbye to it.
    pub(crate) fn dropped(roster: Roster, local: &mut Local, history: &mut History<G>) -> Self {
        history.simulation.timeline.rewind(0);
        if local.seating == Seating::Watch {
            local.slots.clear();
        }
        let address = roster.ids(roster.everyone()).find_map(|id| local.endpoint.address_of(id));
        let server = Server::at(address.cloned().unwrap_or(Address::from(0)), local.now());
        let (bid, live) = (Bid::after(&roster, local, history), roster.start);
        Self { phase: Phase::Following(roster), bid, live, ..Self::new(server, true, local.now()) }
    }

    pub(crate) fn roster(&self) -> Option<&Roster> {
        if let Phase::Following(roster) = &self.phase { Some(roster) } else { None }
    }

    pub(crate) fn server(&self) -> Option<PeerId> {
        self.server.id
    }

    /// For a room, which knows whom to ask until there is a round.
    pub(crate) fn turn_to(&mut self, server: PeerId, now: Duration) {
        if self.server.id.replace(server) != Some(server) {
            (self.server.answered_at, self.feed.fed_at, self.hello_at) = (now, now, None);
        }
    }

    pub(crate) fn status(&self, local: &Local, committed: Tick) -> Status {
        match (&self.phase, self.feed.loading_percent(), self.hold) {
            (Phase::Calling | Phase::Refused(_), ..) => Status::Connecting,
            (&Phase::Lobby { missing, has_game: false }, ..)
            | (&Phase::Lobby { missing, .. }, None, _) => Status::Waiting { missing },
            _ if local.seating != Seating::Watch && self.bid.is_resting(local.now()) => {
                Status::TooSlow
            }
            (_, Some(percent), _) => Status::Loading { percent },
            _ if local.seating != Seating::Watch || self.is_catching_up => Status::CatchingUp,
            (.., Some(hold)) if hold.tick == committed => {
                Status::Paused { by: hold.slot.into(), left: None }
            }
            _ => Status::Watching,
        }
    }

    pub(crate) fn blend(&self) -> f32 {
        if self.is_starved { 1.0 } else { self.pacer.blend() }
    }

    pub(crate) fn update(
        &mut self,
        local: &mut Local,
        history: &mut Option<History<G>>,
    ) -> Result<Option<Next>, End> {
        if let Phase::Refused(refusal) = &self.phase {
            return Err(End::Refused(refusal.clone()));
        }
        match history {
            Some(history) => {
                self.follow(local, history)?;
                if let Some(roster) = self.seat(local, history)? {
                    return Ok(Some(Next::Play(roster)));
                }
            }
            // It is followed from the next update, once the match has equipped it.
            None => *history = self.feed.load(local.options.limits)?,
        }
        if let Some(history) = history {
            // The lobby may have named our slots before we knew the game.
            local.slots.retain(|&slot| slot < history.game().players());
        }
        self.check_patience(local)?;
        self.greet(local, history.as_ref());
        let can_fetch =
            matches!(self.phase, Phase::Following(_) | Phase::Lobby { has_game: true, .. });
        if let Some(server) = self.server.id.filter(|_| can_fetch) {
            let is_awaited = self.roster().is_some_and(|roster| self.bid.is_seated(roster, local));
            self.feed.ask(&mut local.endpoint, server, is_awaited);
        }
        Ok(None)
    }

    fn follow(&mut self, local: &Local, history: &mut History<G>) -> Result<(), End> {
        let Phase::Following(roster) = &self.phase else { return Ok(()) };
        history.simulation.timeline.last_tick = local.options.last_tick.min(roster.terms.last_tick);
        let (rate, most) = (history.game().tick_rate(), local.options.catch_up_ticks);
        // A spectator keeps this far back, so that late pieces do not make it stutter.
        let margin = rate / 3;
        let behind = self.live.saturating_sub(history.committed());
        self.is_catching_up = behind > if self.is_catching_up { margin } else { margin + rate };

        let ahead_milliticks = (i64::from(margin) - i64::from(behind)) * 250;
        let due = self.pacer.due(local.endpoint.clock.elapsed, rate, ahead_milliticks);
        let (budget, limit) = match local.seating {
            _ if self.bid.is_seated(roster, local) => (most, roster.start),
            Seating::Watch if self.is_catching_up => (most, self.live - margin),
            Seating::Watch => (due, Tick::MAX),
            _ => (most, Tick::MAX),
        };
        let followed = self.feed.follow(history, budget, limit, local.options.limits)?;
        if budget > 0 {
            self.is_starved = followed == 0;
        }
        End::of(&history.simulation, roster.terms.last_tick).map_or(Ok(()), Err)
    }

    /// The round to play in, once it has a seat for us and we have reached its start.
    fn seat(&mut self, local: &Local, history: &History<G>) -> Result<Option<Roster>, End> {
        let Phase::Following(roster) = &self.phase else { return Ok(None) };
        let is_there = history.committed() == roster.start
            && roster.is_valid(history.game().players(), history.simulation.max_lead());
        if is_there && self.bid.is_seated(roster, local) {
            return Ok(Some(roster.clone()));
        }
        let margin = history.game().tick_rate().div_ceil(2);
        let is_caught_up =
            self.feed.loading_percent().is_none() && history.committed() + margin >= self.live;
        if self.bid.update(roster, is_caught_up, local, history)? {
            self.hello_at = None;
        }
        Ok(None)
    }

    /// Whether to turn to another member: ours has gone or is silent, or lacks what we need.
    fn has_lost_server(&self, local: &Local) -> bool {
        let timeout = local.options.silence_timeout;
        self.server.is_lost(self.feed.stream_bytes(), timeout, local.now())
            || local.now() > self.feed.fed_at + timeout
    }

    fn check_patience(&mut self, local: &Local) -> Result<(), End> {
        let (now, options, server) = (local.now(), &local.options, &self.server);
        self.feed.note_rest(now);
        let mut members = self.roster().into_iter().flat_map(|roster| &roster.members);
        let nobody_is_left = members.all(|it| {
            it.id == local.endpoint.id || server.is_drained(it.id, self.feed.stream_bytes())
        });
        let nobody_answers = now > server.answered_at + options.silence_timeout;
        if !self.is_starved {
            Ok(())
        } else if server.id.is_some_and(|id| server.has_gone(id))
            && self.has_lost_server(local)
            && (nobody_is_left || nobody_answers)
        {
            Err(End::Abandoned)
        } else if now > server.answered_at.min(self.feed.fed_at) + options.patience {
            Err(End::NoAnswer { address: server.address.clone() })
        } else {
            Ok(())
        }
    }

    /// Says hello to the server, and to every member while we need one or want to play.
    fn greet(&mut self, local: &mut Local, history: Option<&History<G>>) {
        if !local.endpoint.clock.is_due(&mut self.hello_at, HELLO_INTERVAL) {
            return;
        }
        let wants_to_play = local.seating != Seating::Watch;
        let wish = wants_to_play.then(|| Wish {
            players: local.options.players(),
            first_slot: local.options.first_slot(),
            has_game: history.is_some(),
            claim: self.bid.claim,
        });
        let hello =
            Message::Hello(Hello { build: Build::of::<G>(), wish, is_in_room: local.is_in_room });
        if local.endpoint.dialling.is_some() {
            return local.endpoint.dial(&hello);
        }
        let greets_all = wants_to_play || self.has_lost_server(local);
        let members = self.roster().into_iter().flat_map(|roster| roster.ids(roster.everyone()));
        for id in
            members.filter(|&id| greets_all && Some(id) != self.server.id).chain(self.server.id)
        {
            local.endpoint.keep_in_touch(id, if wants_to_play { Tie::Mesh } else { Tie::Feed });
            local.endpoint.send(id, &hello);
        }
    }

    pub(crate) fn say_goodbye(&self, endpoint: &mut Endpoint) {
        for server in [self.server.id; GOODBYE_COPIES].into_iter().flatten() {
            endpoint.send(server, &Message::Bye { stream_bytes: 0 });
        }
    }
}
