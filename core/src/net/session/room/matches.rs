//! A room's matches: the one that holds the endpoint, and the one before it.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crate::game::Game;
use crate::net::session::guest::Guest;
use crate::net::session::guest::server::Server;
use crate::net::session::local::{Local, Seating};
use crate::net::session::peer::{Match, MatchPhase};
use crate::net::stream::history::History;
use crate::net::stream::record::{Sink, Writer};
use crate::net::transport::Address;
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::message::{RoomStage, Sheet, blob_checksum};
use crate::replay::{Limits, RecordError, RecordOptions};

/// A guest with no round yet tries another player this often.
const CALL_TURN: Duration = Duration::from_millis(600);
/// A kicked player has this long to say goodbye, which stalls the others least.
const KICK_GRACE: Duration = Duration::from_millis(700);
const REMEMBERED_MATCHES: usize = 8;

type Open = Box<dyn FnMut(u32) -> io::Result<Writer> + Send + Sync>;

pub(crate) struct Matches<G: Game> {
    pub(crate) current: Match<G>,
    pub(crate) previous: Option<Match<G>>,
    /// Whether we have heard of a round of the current match, and how many matches that makes.
    pub(crate) has_begun: bool,
    pub(crate) count: u32,
    /// Whether the room ends with the current match.
    pub(crate) is_last: bool,
    pub(crate) recording: Option<(Open, RecordOptions)>,
    /// The stream header of the newest game that we have had.
    header: Vec<u8>,
    /// Those that we have had our part in.
    done: VecDeque<MatchId>,
    turned_at: Option<Duration>,
    turn: usize,
    /// Since when the match has had a kicked player.
    kicked_at: Option<Duration>,
    /// The first failure among replays that nobody asked about.
    failure: Option<RecordError>,
}

impl<G: Game> Matches<G> {
    pub(crate) fn new(mut current: Match<G>) -> Self {
        current.local.is_in_room = true;
        Self {
            current,
            previous: None,
            has_begun: false,
            count: 0,
            is_last: true,
            recording: None,
            header: Vec::new(),
            done: VecDeque::new(),
            turned_at: None,
            turn: 0,
            kicked_at: None,
            failure: None,
        }
    }

    pub(crate) fn id(&self) -> MatchId {
        self.current.local.endpoint.match_id
    }

    /// What a sheet says of the newest game that we have had: its checksum, and its slots.
    pub(crate) fn known_game(&self) -> Option<([u8; 8], u8)> {
        let history = self.current.history.as_ref().filter(|it| it.tape.header() == self.header);
        let players = history.map(|it| it.game().players());
        let players = players.or_else(|| Some(self.fresh_history()?.game().players()))?;
        Some((blob_checksum(&self.header), players as u8))
    }

    /// For the host, between matches.
    pub(crate) fn set_game(&mut self, game: G) -> ([u8; 8], u8) {
        let (slots, history) = (game.players() as u8, History::new(game));
        self.header = history.tape.header().to_vec();
        self.replace(MatchPhase::Idle, Some(history), self.id());
        (blob_checksum(&self.header), slots)
    }

    /// Makes an ended match the previous one, and waits for the next. Returns whether it had begun.
    pub(crate) fn retire(&mut self) -> bool {
        let (had_begun, id) = (self.has_begun, self.id());
        let ended = self.replace(MatchPhase::Idle, self.fresh_history(), id);
        if had_begun {
            self.done.truncate(REMEMBERED_MATCHES);
            self.done.push_front(id);
            let older = self.previous.replace(ended);
            self.failure = self.failure.take().or(older.and_then(|older| older.finish().err()));
        }
        had_begun
    }

    /// Moves towards the match that `sheet` names, unless we are still in another.
    pub(crate) fn follow(&mut self, sheet: &Sheet, host: PeerId) {
        let me = self.current.local.endpoint.id;
        if self.id() == MatchId::ANY {
            self.current.local.endpoint.match_id = sheet.match_id;
        }
        if self.id() == sheet.match_id {
            self.is_last = sheet.is_last_match();
        }
        if self.has_begun || self.current.end().is_some() {
            return self.bar(&sheet.banned);
        }
        let is_idle = self.done.contains(&sheet.match_id) || (host == me && !sheet.is_playing());
        let is_stale = self.id() != sheet.match_id;
        if is_stale || is_idle != matches!(self.current.phase, MatchPhase::Idle) {
            let is_known = blob_checksum(&self.header) == sheet.game;
            let history = match self.current.history.take() {
                Some(history) if is_known && history.tape.header() == self.header => Some(history),
                _ => is_known.then(|| self.fresh_history()).flatten(),
            };
            let Local { endpoint, .. } = &self.current.local;
            let server = Server::at(
                endpoint.address_of(host).cloned().unwrap_or(Address::from(0)),
                endpoint.now(),
            );
            let guest = Guest::new(server, history.is_some(), endpoint.now());
            self.replace(
                if is_idle { MatchPhase::Idle } else { MatchPhase::Guest(guest.into()) },
                history,
                sheet.match_id,
            );
        }
        let (MatchPhase::Guest(guest), local) = (&mut self.current.phase, &self.current.local)
        else {
            return;
        };
        match &sheet.stage {
            RoomStage::Playing(_, first) if first.place_of(me).is_some() => {
                let mut others = first.ids(first.everyone()).filter(|&id| id != me);
                // If it is refused, the players drop us for our silence, and we join them afresh.
                let _ = guest.take_round(others.next().unwrap_or(me), first.clone(), local);
            }
            RoomStage::Playing(..)
                if local.endpoint.clock.is_due(&mut self.turned_at, CALL_TURN) =>
            {
                let players: Vec<_> =
                    sheet.seated().map(|row| row.id).filter(|&id| id != me).collect();
                if let Some(index) = self.turn.checked_rem(players.len()) {
                    guest.turn_to(players[index], local.now());
                }
                self.turn += 1;
            }
            RoomStage::Playing(..) => {}
            _ => guest.turn_to(host, local.now()),
        }
    }

    /// Runs the current match, and returns whether it has just begun.
    pub(crate) fn run(&mut self, inputs: &[G::Input]) -> bool {
        let is_beginning = !self.has_begun && self.current.roster().is_some();
        if is_beginning {
            (self.has_begun, self.count) = (true, self.count + 1);
            if let Some((open, options)) = &mut self.recording {
                let out = open(self.count);
                self.current.sink = Some(Sink { open: Box::new(|| out), options: options.clone() });
                self.current.hand_over();
            }
        }
        let had_game = self.current.history.is_some();
        self.current.run(inputs);
        if let Some(history) = self.current.history.as_ref().filter(|_| !had_game) {
            self.header = history.tape.header().to_vec();
        }
        is_beginning
    }

    pub(crate) fn finish(self) -> Result<(), RecordError> {
        let results = [self.previous.map_or(Ok(()), Match::finish), self.current.finish()];
        self.failure.map_or(Ok(()), Err).and(results.into_iter().collect())
    }

    fn fresh_history(&self) -> Option<History<G>> {
        // The game is our own, or has passed our limits already.
        History::from_header(&self.header, Limits::NONE).ok()
    }

    fn bar(&mut self, banned: &[PeerId]) {
        let now = self.current.local.now();
        let MatchPhase::Player(player) = &mut self.current.phase else { return };
        let has_kicked = banned.iter().any(|&id| player.roster().place_of(id).is_some());
        self.kicked_at = has_kicked.then(|| self.kicked_at.unwrap_or(now));
        if self.kicked_at.is_some_and(|at| now > at + KICK_GRACE) {
            banned.clone_into(&mut player.barred);
        }
    }

    /// Moves the endpoint into a new match, and returns the old one.
    fn replace(
        &mut self,
        phase: MatchPhase<G>,
        history: Option<History<G>>,
        id: MatchId,
    ) -> Match<G> {
        let old = &mut self.current.local;
        let mut local = Local::on(old.endpoint.detach(), old.options.clone(), Seating::Watch);
        (local.endpoint.match_id, local.is_in_room) = (id, true);
        let mut next = Match::new(phase, local);
        next.history = history;
        next.equip();
        (self.has_begun, self.turned_at, self.turn) = (false, None, 0);
        std::mem::replace(&mut self.current, next)
    }
}
