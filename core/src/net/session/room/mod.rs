//! A room, which outlives its matches and owns their transport.

pub(crate) mod circle;
mod closing;
mod controls;
pub(crate) mod host;
mod inbox;
pub(crate) mod matches;
pub(crate) mod news;
pub(crate) mod post;
mod presence;
pub(crate) mod settings;
pub(crate) mod sheet;
pub(crate) mod succession;
mod upkeep;
mod view;

use std::cmp::Reverse;
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use super::end::End;
use super::local::{Local, Seating};
use super::options::{MatchOptions, StartError};
use super::peer::{Match, MatchPhase};
use crate::game::Game;
use crate::net::stream::record::Writer;
use crate::net::transport::{Address, Transport};
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::message::{Authority, Presence, RoomStage, Row, Sheet};
use crate::net::wire::set::Set;
use crate::replay::{RecordError, RecordOptions};
use circle::Circle;
use host::Host;
use host::seating::refusal;
use matches::Matches;
use news::RoomEvent;
use post::Post;
use settings::RoomSettings;
use succession::Role;

/// One program's place among friends: a lobby, the matches that start from it, and messages.
///
/// Call [`update`](Self::update) on every frame, in the lobby and at the results too, until there is
/// an [`end`](Self::end). If the host goes, another member hosts. A plain [`Match`] can join a room
/// for one match, and a room can join a plain match. It is `Send + Sync` with the `sync-send`
/// feature.
///
/// ```
/// use std::time::Instant;
///
/// use foothold::Game;
/// use foothold::net::{MatchOptions, Room, RoomPhase, RoomSettings, UdpTransport};
///
/// fn host<G: Game>(game: G) -> Result<(), Box<dyn std::error::Error>> {
///     let (socket, options) = (UdpTransport::bind("127.0.0.1:7777")?, MatchOptions::default());
///     let mut room = Room::host(game, socket, &options.with_names(["Red"]), RoomSettings::default())?;
///     let clock = Instant::now();
///     while room.end().is_none() {
///         room.update(clock.elapsed(), &[G::Input::default()]);
///         match room.phase() {
///             RoomPhase::Playing => {} // Draw `room.current()`.
///             _ => room.set_ready(true), // Draw `room.seats()`, and `room.previous()`'s outcome.
///         }
///     }
///     Ok(room.finish()?)
/// }
/// ```
pub struct Room<G: Game> {
    matches: Matches<G>,
    role: Role,
    /// The host's, or our newest copy of it.
    sheet: Option<Sheet>,
    circle: Circle,
    post: Post,
    wishes: Wishes,
    /// What we last told the host, and when.
    presence: Option<Presence>,
    presence_at: Option<Duration>,
    /// The members that our events have told of, and the countdown that we last saw begin.
    told_of: Vec<(PeerId, String)>,
    countdown: Option<(u32, Duration)>,
    events: Vec<RoomEvent>,
    /// Events of calls between updates, which come with the next.
    own_events: Vec<RoomEvent>,
    /// Why we are going, and since when.
    leaving: Option<(End, Duration)>,
    end: Option<End>,
}

/// What our user wants, and what a host has granted.
pub(crate) struct Wishes {
    wants_seat: bool,
    is_ready: bool,
    /// The setup that readiness is about.
    setup: Option<u32>,
    rank: Option<u32>,
    slots: Set,
}

impl<G: Game> Room<G> {
    /// Opens a room in which `game` is played, with a seat for each of its players. Every choice is
    /// [checked](Game::check_choice) and [applied](Game::apply_choice) by the game. The `options`'
    /// last tick ends each match.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or the game refuses a local player's choice.
    pub fn host(
        game: G,
        transport: impl Transport,
        options: &MatchOptions,
        settings: RoomSettings,
    ) -> Result<Self, StartError> {
        if let Some(reason) = options.players().iter().find_map(|player| refusal(&game, player)) {
            return Err(StartError::Choice { reason });
        }
        let local = Local::new(transport, options.checked(game.players())?, Seating::Watch)?;
        let (id, number) = (local.endpoint.id, local.endpoint.fresh_number());
        let mut room = Self::new(Match::new(MatchPhase::Idle, local), true);
        let (game_id, slots) = room.matches.set_game(game);
        let players = options.players();
        let row = Row {
            id,
            rank: 0,
            is_plain: false,
            slots: Set::EMPTY,
            players,
            is_ready: false,
            ping_ms: 0,
        };
        room.sheet = Some(Sheet {
            version: 0,
            rules: settings.0,
            last_tick: options.last_tick,
            is_locked: false,
            banned: Vec::new(),
            setup: number,
            game: game_id,
            slots,
            match_id: MatchId(number),
            played: 0,
            stage: RoomStage::Lobby,
            next_rank: 1,
            rows: vec![row],
            addresses: Vec::new(),
        });
        let authority = Authority { term: 0, is_followed: true, rank: Reverse(0), id };
        room.role = Role::Host(Host::new(authority, Duration::ZERO));
        Ok(room)
    }

    /// Joins the room of the member at `address`, and takes a seat: in the lobby, or in a match
    /// that is under way.
    ///
    /// # Errors
    ///
    /// If an option is out of range. A refusal comes later, as the [`end`](Self::end).
    pub fn join(
        address: impl Into<Address>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        Ok(Self::new(Match::join(address, transport, options)?, true))
    }

    /// Joins it as a spectator, who can [take a seat](Self::take_seat) later.
    ///
    /// # Errors
    ///
    /// If an option is out of range. A refusal comes later, as the [`end`](Self::end).
    pub fn watch(
        address: impl Into<Address>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        Ok(Self::new(Match::watch(address, transport, options)?, false))
    }

    fn new(peer: Match<G>, wants_seat: bool) -> Self {
        Self {
            matches: Matches::new(peer),
            role: Role::Caller,
            sheet: None,
            circle: Circle::default(),
            post: Post::new(),
            wishes: Wishes {
                wants_seat,
                is_ready: false,
                setup: None,
                rank: None,
                slots: Set::EMPTY,
            },
            presence: None,
            presence_at: None,
            told_of: Vec::new(),
            countdown: None,
            events: Vec::new(),
            own_events: Vec::new(),
            leaving: None,
            end: None,
        }
    }

    /// Records each match that starts from now on. `open` gets its number, counted from 1 by this
    /// program, and gives its file. [`Match::finish`] on the [previous](Self::take_previous) match
    /// tells whether it was written, and [`finish`](Self::finish) for any that was not taken.
    pub fn record_with<W: Write + Send + Sync + 'static>(
        &mut self,
        mut open: impl FnMut(u32) -> io::Result<W> + Send + Sync + 'static,
        options: &RecordOptions,
    ) {
        let open = move |number| open(number).map(|out| Box::new(out) as Writer);
        self.matches.recording = Some((Box::new(open), options.clone()));
    }

    /// Receives, does what is due by `now`, and sends. In a match, it is [`Match::update`].
    pub fn update(&mut self, now: Duration, inputs: &[G::Input]) {
        self.events.clear();
        self.matches.current.clear_events();
        if self.end.is_some() {
            return;
        }
        self.events.append(&mut self.own_events);
        self.matches.current.set_clock(now);
        self.retire_match();
        self.receive_all();
        self.mind_host();
        self.follow_sheet();
        self.events.extend(self.matches.run(inputs).then_some(RoomEvent::MatchStarted));
        // After the match, so that no message goes ahead of an input.
        self.report_presence();
        self.keep_in_touch();
        self.close();
    }

    /// Starts to leave. Keep updating until the [`end`](Self::end), at most four seconds later, so
    /// that the others hear the goodbye.
    pub fn leave(&mut self) {
        self.leave_with(End::Left);
    }

    /// Leaves now if it has not ended, and tells whether the replays were written, but for those of
    /// matches that were [taken](Self::take_previous).
    ///
    /// # Errors
    ///
    /// The first failure to write one. That never disturbs the room.
    pub fn finish(mut self) -> Result<(), RecordError> {
        if self.end.is_none() {
            self.matches.current.end_now();
            self.say_farewell();
        }
        self.matches.finish()
    }
}

impl<G: Game> fmt::Debug for Room<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room")
            .field("phase", &self.phase())
            .field("is_host", &self.is_host())
            .field("members", &self.members().len())
            .field("current", self.current())
            .finish_non_exhaustive()
    }
}
