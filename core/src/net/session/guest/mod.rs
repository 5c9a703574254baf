//! A peer that is in no round: a spectator, a joiner, or a player that was dropped.
//!
//! It follows the replay stream of one member, its *server*, and turns to another if that one goes.
//! To play, it first catches up and makes sure that it reaches every member, so the match does not
//! wait for either.

mod inbox;
mod seat;

use std::time::Duration;

use super::local::{GOODBYE_COPIES, Local, Next};
use super::status::{End, Status};
use crate::game::{Game, Tick};
use crate::net::play::pacing::Pacer;
use crate::net::stream::feed::Feed;
use crate::net::stream::history::History;
use crate::net::transport::Address;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Build, Hello, Message, Roster};
use crate::net::wire::set::Set;

const HELLO_INTERVAL: Duration = Duration::from_millis(80);

pub(crate) struct Guest<G: Game> {
    wants_to_play: bool,
    /// Whom to blame for silence.
    address: Address,
    server: Option<PeerId>,
    /// When a server last answered, and when the stream last had nothing more or brought more.
    answered_at: Duration,
    fed_at: Duration,
    hello_at: Option<Duration>,
    /// Members that have said goodbye, and the lengths of their streams.
    gone: Vec<(PeerId, u32)>,
    /// When each member last answered a hello.
    welcomes: Vec<(PeerId, Duration)>,
    /// While the host is in its lobby: the players missing, and whether the game can be fetched.
    lobby: Option<(usize, bool)>,
    roster: Option<Roster>,
    /// The newest committed tick that we have heard of.
    live: Tick,
    feed: Feed<G>,
    pacer: Pacer,
    is_catching_up: bool,
    is_starved: bool,
    /// Since when there has been no free slot, and since when we have been ready for one.
    full_since: Option<Duration>,
    ready_since: Option<Duration>,
    refusal: Option<End>,
}

impl<G: Game> Guest<G> {
    /// A guest that calls `address`.
    pub(crate) fn new(address: Address, wants_to_play: bool, now: Duration) -> Self {
        Self {
            wants_to_play,
            address,
            server: None,
            answered_at: now,
            fed_at: now,
            hello_at: None,
            gone: Vec::new(),
            welcomes: Vec::new(),
            lobby: None,
            roster: None,
            live: 0,
            feed: Feed::new(&[]),
            pacer: Pacer::new(),
            is_catching_up: false,
            is_starved: true,
            full_since: None,
            ready_since: None,
            refusal: None,
        }
    }

    /// A player that `roster` leaves out.
    pub(crate) fn dropped(roster: Roster, local: &Local<G>, history: &mut History<G>) -> Self {
        history.simulation.timeline.rewind(0);
        let mut contacts = roster.members.iter().filter_map(|m| local.endpoint.contact(m.id));
        let address = contacts.next().map_or(Address::from(0), |contact| contact.address.clone());
        let (live, feed) = (roster.start, Feed::new(history.stream()));
        Self { roster: Some(roster), live, feed, ..Self::new(address, true, local.now()) }
    }

    pub(crate) fn status(&self) -> Status {
        let download = &self.feed.download;
        match (self.lobby, self.feed.tick()) {
            (None, _) if self.roster.is_none() => Status::Connecting,
            (Some((missing, false)), _) | (Some((missing, _)), Some(_)) => {
                Status::Waiting { missing }
            }
            (_, None) => {
                let percent = u64::from(download.received) * 100 / u64::from(download.total.max(1));
                Status::Loading { percent: percent as u8 }
            }
            _ if self.wants_to_play || self.is_catching_up => Status::CatchingUp,
            _ => Status::Watching,
        }
    }

    pub(crate) fn blend(&self) -> f32 {
        if self.status() == Status::Watching && !self.is_starved { self.pacer.blend() } else { 1.0 }
    }

    pub(crate) fn update(
        &mut self,
        local: &mut Local<G>,
        history: &mut Option<History<G>>,
    ) -> Result<Option<Next>, End> {
        self.refusal.take().map_or(Ok(()), Err)?;
        self.feed.read(|game| local.begin(game), history)?;
        if let Some(history) = history {
            // The lobby may have named our slots before we knew the game.
            local.slots.retain(|&slot| slot < history.game().players());
            self.follow(local, history)?;
            if let Some(roster) = self.seat(local, history)? {
                return Ok(Some(Next::Play(roster)));
            }
        }
        self.check_patience(local)?;
        self.greet(local, history.as_ref());
        let can_fetch = self.roster.is_some() || matches!(self.lobby, Some((_, true)));
        if let Some(server) = self.server.filter(|_| can_fetch)
            && let Some(fetch) = self.feed.download.fetch(local.now())
        {
            local.endpoint.send(server, &Message::Fetch(fetch));
        }
        Ok(None)
    }

    fn follow(&mut self, local: &Local<G>, history: &mut History<G>) -> Result<(), End> {
        let Some(roster) = &self.roster else { return Ok(()) };
        history.simulation.timeline.last_tick = local.options.last_tick.min(roster.last_tick);
        let rate = history.game().tick_rate();
        // A spectator keeps this far back, so that late pieces do not make it stutter.
        let margin = rate / 3;
        let behind = self.live.saturating_sub(history.committed());
        self.is_catching_up = behind > if self.is_catching_up { margin } else { margin + rate };

        let ahead_milliticks = (i64::from(margin) - i64::from(behind)) * 250;
        let due = self.pacer.due(local.elapsed, rate, ahead_milliticks);
        let (budget, limit) = match roster.place_of(local.endpoint.id) {
            Some(_) => (local.options.catch_up_ticks, roster.start),
            None if self.wants_to_play => (local.options.catch_up_ticks, Tick::MAX),
            None if self.is_catching_up => (local.options.catch_up_ticks, self.live - margin),
            None => (due, Tick::MAX),
        };
        let followed = self.feed.follow(history, budget, limit)?;
        if budget > 0 {
            self.is_starved = followed == 0;
        }
        End::of(&history.simulation, roster.last_tick).map_or(Ok(()), Err)
    }

    fn has_lost_server(&self, local: &Local<G>) -> bool {
        let is_drained = |&(id, stream_bytes): &(PeerId, u32)| {
            Some(id) == self.server && self.feed.download.received >= stream_bytes
        };
        self.server.is_none()
            || self.gone.iter().any(is_drained)
            || local.now() > self.answered_at + local.options.silence_timeout
    }

    fn check_patience(&mut self, local: &Local<G>) -> Result<(), End> {
        let (now, options) = (local.now(), &local.options);
        if self.feed.download.received == self.feed.download.total {
            self.fed_at = now;
        }
        let has_gone = |id| self.gone.iter().any(|&(gone, _)| gone == id);
        let nobody_is_left = self.roster.iter().flat_map(|r| &r.members).all(|m| has_gone(m.id));
        let nobody_answers = now > self.answered_at + options.silence_timeout;
        if !self.is_starved {
            Ok(())
        } else if self.server.is_some_and(has_gone)
            && self.has_lost_server(local)
            && (nobody_is_left || nobody_answers)
        {
            Err(End::Abandoned)
        } else if now > self.answered_at.min(self.fed_at) + options.patience {
            Err(End::NoAnswer { address: self.address.clone() })
        } else {
            Ok(())
        }
    }

    /// Says hello to the server, and to every member while we need one or are about to play.
    fn greet(&mut self, local: &mut Local<G>, history: Option<&History<G>>) {
        if self.hello_at.is_some_and(|at| local.now() < at + HELLO_INTERVAL) {
            return;
        }
        self.hello_at = Some(local.now());
        let claim = history.and_then(|history| self.claim(local, history)).unwrap_or_default();
        let hello = |cookie, claim, local: &Local<G>| {
            let wish = self.wants_to_play.then(|| self.wish(claim, local));
            Message::Hello(Hello { cookie, build: Build::of::<G>(), wish })
        };
        if local.endpoint.dialling.is_some() {
            return local.endpoint.dial(&hello(Default::default(), Set::EMPTY, local));
        }
        let greets_all = self.ready_since.is_some() || self.has_lost_server(local);
        let members = self.roster.iter().flat_map(|roster| &roster.members).map(|member| member.id);
        for id in members.filter(|&id| greets_all && Some(id) != self.server).chain(self.server) {
            let Some(cookie) = local.endpoint.contact(id).map(|c| c.cookie) else { continue };
            let claim = if Some(id) == self.server { claim } else { Set::EMPTY };
            local.endpoint.send(id, &hello(cookie, claim, local));
        }
    }

    pub(crate) fn say_goodbye(&self, local: &mut Local<G>) {
        for server in [self.server; GOODBYE_COPIES].into_iter().flatten() {
            local.endpoint.send(server, &Message::Bye { stream_bytes: 0 });
        }
    }
}
