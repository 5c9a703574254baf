pub(crate) mod phases;
mod view;

use std::fmt;
use std::io::Write;
use std::time::Duration;

use super::end::End;
use super::guest::Guest;
use super::guest::server::Server;
use super::lobby::{Builder, Lobby};
use super::local::{Local, Seating};
use super::options::{MatchOptions, StartError};
use super::player::Player;
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::stream::history::History;
use crate::net::stream::record::{Sink, Writer};
use crate::net::transport::{Address, Transport};
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::replay::{RecordError, RecordOptions};
use crate::rollback::timeline::Corruption;

/// One peer of a match: a host, a player who joins, or a spectator.
///
/// Call [`update`](Self::update) on every frame until there is an [`end`](Self::end), then
/// [`finish`](Self::finish). It is `Send + Sync` with the `sync-send` feature.
///
/// ```
/// use std::time::Instant;
///
/// use foothold::Game;
/// use foothold::net::{Match, MatchOptions, UdpTransport};
///
/// fn host<G: Game>(game: G) -> Result<(), Box<dyn std::error::Error>> {
///     let socket = UdpTransport::bind("127.0.0.1:7777")?;
///     let mut peer = Match::host(game, socket, &MatchOptions::default())?;
///     let clock = Instant::now();
///     while peer.end().is_none() {
///         peer.update(clock.elapsed(), &[G::Input::default()]);
///         // Play `peer.events()`, and draw `peer.state()`.
///     }
///     Ok(peer.finish()?)
/// }
/// ```
pub struct Match<G: Game> {
    pub(crate) local: Local,
    pub(crate) history: Option<History<G>>,
    pub(crate) phase: MatchPhase<G>,
    /// These two wait here until the game is known.
    pub(crate) sink: Option<Sink>,
    pub(crate) corruption: Option<Corruption<G>>,
    left_at: Option<Duration>,
    /// Those of the last round that we knew, while we need the past from them.
    members: Vec<PeerId>,
    pub(crate) recorded: Result<(), RecordError>,
}

pub(crate) enum MatchPhase<G: Game> {
    Lobby(Lobby<G>),
    /// It holds the game and the endpoint for a room, which does the talking.
    Idle,
    Guest(Box<Guest<G>>),
    Player(Box<Player<G>>),
    /// It is over, but for a part of the replay that is still arriving.
    Finishing(End),
    Ended(End),
}

impl<G: Game> Match<G> {
    /// Hosts `game`. It starts when every slot is taken, and the host is then a player like any
    /// other.
    ///
    /// # Errors
    ///
    /// If an option is out of range.
    pub fn host(
        game: G,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let mut host = Self::open_lobby(game.players(), None, transport, options)?;
        host.history = Some(History::new(game));
        host.equip();
        Ok(host)
    }

    /// Hosts a game for this many `players`, which `build` makes once all have come, from each
    /// slot's [choice](MatchOptions::with_choices). Choices may come from anyone. If it fails, or
    /// makes a game for another number of players, the host ends with [`End::NoGame`].
    ///
    /// # Errors
    ///
    /// If the number of players or an option is out of range.
    pub fn host_with<E: fmt::Display>(
        players: usize,
        build: impl FnOnce(&[Vec<u8>]) -> Result<G, E> + Send + Sync + 'static,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let build = move |choices: &[Vec<u8>]| match build(choices) {
            Ok(game) if game.players() == players => Ok(game),
            Ok(game) => Err(format!("it has {} players, not {players}", game.players())),
            Err(error) => Err(error.to_string()),
        };
        Self::open_lobby(players, Some(Box::new(build)), transport, options)
    }

    /// Joins the match at `address`: the host's, or once it has started any player's. A latecomer
    /// takes the slot of a player who has gone.
    ///
    /// # Errors
    ///
    /// If an option is out of range. A refusal comes later, as the [`end`](Self::end).
    pub fn join(
        address: impl Into<Address>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        Self::call(address.into(), Seating::Any, transport, options)
    }

    /// Watches the match at `address`, a fraction of a second behind the players.
    ///
    /// # Errors
    ///
    /// If an option is out of range. A refusal comes later, as the [`end`](Self::end).
    pub fn watch(
        address: impl Into<Address>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        Self::call(address.into(), Seating::Watch, transport, options)
    }

    fn open_lobby(
        players: usize,
        builder: Option<Builder<G>>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let mut local = Local::new(transport, options.checked(players)?, Seating::Any)?;
        local.endpoint.match_id = MatchId::ONLY;
        Ok(Self::new(MatchPhase::Lobby(Lobby::new(players, builder, &mut local)), local))
    }

    fn call(
        address: Address,
        seating: Seating,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let mut local = Local::new(transport, options.checked(MAX_PLAYERS)?, seating)?;
        local.endpoint.dialling = Some(address.clone());
        let guest = Guest::new(Server::at(address, local.now()), false, local.now());
        Ok(Self::new(MatchPhase::Guest(guest.into()), local))
    }

    pub(crate) fn new(phase: MatchPhase<G>, local: Local) -> Self {
        Self {
            local,
            history: None,
            phase,
            sink: None,
            corruption: None,
            left_at: None,
            members: Vec::new(),
            recorded: Ok(()),
        }
    }

    /// Writes a replay of the committed ticks to `out`, a second at a time. Call it once, before
    /// the first update: the replay is then whole, however late this peer comes in.
    pub fn record_to(&mut self, out: impl Write + Send + Sync + 'static, options: &RecordOptions) {
        let open = Box::new(move || Ok(Box::new(out) as Writer));
        self.sink = Some(Sink { open, options: options.clone() });
        self.hand_over();
    }

    /// Receives, simulates the ticks that are due by `now`, and sends.
    ///
    /// `now` is the time since any fixed moment. `inputs` is what each local player holds, in the
    /// order of [`local_slots`](Self::local_slots); a missing one holds nothing. A press that no
    /// tick has used yet is [latched](crate::game::GameInput::latch).
    pub fn update(&mut self, now: Duration, inputs: &[G::Input]) {
        self.clear_events();
        if self.end().is_none() {
            self.set_clock(now);
            self.receive_all();
            self.run(inputs);
        }
    }

    /// Changes the [input delay](MatchOptions::with_input_delay). That waits for a tick on which no
    /// button changes, so no press is lost or doubled.
    ///
    /// # Errors
    ///
    /// If it is out of range.
    pub fn set_input_delay(&mut self, ticks: Tick) -> Result<(), StartError> {
        self.local.options =
            self.local.options.clone().with_input_delay(ticks).checked(MAX_PLAYERS)?;
        Ok(())
    }

    /// Lets the input delay [follow the ping](MatchOptions::with_auto_input_delay) from now on.
    pub fn set_auto_input_delay(&mut self) {
        self.local.options.is_delay_automatic = true;
    }

    /// Pauses the match for all, on one tick about a quarter of a second ahead. Returns `false` if
    /// this peer is not playing, or the host [allows](MatchOptions::with_longest_pause) no pause.
    pub fn pause(&mut self) -> bool {
        match (&mut self.phase, &self.history) {
            (MatchPhase::Player(player), Some(history)) => player.pause(history),
            _ => false,
        }
    }

    /// Ends a pause, whichever player asked for it.
    pub fn resume(&mut self) {
        if let MatchPhase::Player(player) = &mut self.phase {
            player.resume();
        }
    }

    /// Starts to leave. Keep updating until the [`end`](Self::end), at most three seconds later, so
    /// that the others hear the goodbye and play on at once.
    pub fn leave(&mut self) {
        self.left_at.get_or_insert(self.local.now());
    }

    /// Ends the match now if it has not ended, and tells whether its replay was written. Without
    /// this or an [`end`](Self::end), the replay stays unfinished and the others see a crash.
    ///
    /// # Errors
    ///
    /// If writing the replay failed at any time. That never disturbs the match.
    pub fn finish(mut self) -> Result<(), RecordError> {
        self.end_now();
        self.recorded
    }
}

impl<G: Game> fmt::Debug for Match<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("status", &self.status())
            .field("slots", &self.local_slots())
            .field("tick", &self.tick())
            .field("committed_tick", &self.committed_tick())
            .finish_non_exhaustive()
    }
}
