use std::fmt;
use std::io::Write;
use std::time::Duration;

use super::guest::Guest;
use super::lobby::{Builder, Lobby};
use super::local::{Local, Next};
use super::options::{MatchOptions, StartError};
use super::player::Player;
use super::stats::Stats;
use super::status::{End, Refusal, Status};
use crate::game::{Checksum, Game, MAX_PLAYERS, Tick};
use crate::net::stream::history::History;
use crate::net::transport::{Address, Transport};
use crate::net::wire::endpoint::{Arrival, Letter};
use crate::net::wire::message::{Rejection, Verdict};
use crate::replay::{Ending, RecordError, RecordOptions};
use crate::rollback::Notice;

/// A longer gap between updates counts as this long, so that a hitch here times nobody out.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A flood cannot keep an update from returning.
const MAX_DATAGRAMS_PER_UPDATE: usize = 4096;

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
    pub(crate) local: Local<G>,
    pub(crate) history: Option<History<G>>,
    phase: Phase<G>,
    updated_at: Option<Duration>,
    is_leaving: bool,
    recorded: Result<(), RecordError>,
}

enum Phase<G: Game> {
    Lobby(Lobby<G>),
    Guest(Box<Guest<G>>),
    Player(Box<Player<G>>),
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
        host.history = Some(host.local.begin(game));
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
        Self::call(address.into(), true, transport, options)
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
        Self::call(address.into(), false, transport, options)
    }

    fn open_lobby(
        players: usize,
        builder: Option<Builder<G>>,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let mut local = Local::new(transport, options.checked(players)?)?;
        Ok(Self::new(Phase::Lobby(Lobby::new(players, builder, &mut local)), local))
    }

    fn call(
        address: Address,
        wants_to_play: bool,
        transport: impl Transport,
        options: &MatchOptions,
    ) -> Result<Self, StartError> {
        let mut local = Local::new(transport, options.checked(MAX_PLAYERS)?)?;
        local.endpoint.dialling = Some(address.clone());
        Ok(Self::new(Phase::Guest(Guest::new(address, wants_to_play, local.now()).into()), local))
    }

    fn new(phase: Phase<G>, local: Local<G>) -> Self {
        Self { local, history: None, phase, updated_at: None, is_leaving: false, recorded: Ok(()) }
    }

    /// Writes a replay of the committed ticks to `out`, a second at a time. Call it once, before
    /// the first update: the replay is then whole, however late this peer comes in.
    pub fn record_to(&mut self, out: impl Write + Send + Sync + 'static, options: &RecordOptions) {
        self.local.sink = Some((Box::new(out), options.clone()));
        if let Some(history) = &mut self.history {
            self.local.equip(history);
        }
    }

    /// Receives, simulates the ticks that are due by `now`, and sends.
    ///
    /// `now` is the time since any fixed moment. `inputs` is what each local player holds, in the
    /// order of [`local_slots`](Self::local_slots); a missing one holds nothing. A press that no
    /// tick has used yet is [latched](crate::game::GameInput::latch).
    pub fn update(&mut self, now: Duration, inputs: &[G::Input]) {
        if let Some(history) = &mut self.history {
            history.simulation.timeline.ledger.clear_notices();
        }
        if self.end().is_some() {
            return;
        }
        let since = self.updated_at.replace(now).unwrap_or(now);
        self.local.pass_time(now.saturating_sub(since).min(LONGEST_FRAME));
        if !matches!(self.phase, Phase::Player(_)) {
            self.local.latch.take();
        }
        self.local.latch.offer(inputs);
        self.receive_all();
        self.local.forget_silent();
        if let Some(next) = self.run_phase() {
            self.begin_phase(next);
        }
        self.local.stats.take_traffic(self.local.endpoint.traffic);
    }

    fn receive_all(&mut self) {
        for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
            let Some(arrival) = self.local.endpoint.receive() else { break };
            let verdict = arrival.and_then(|arrival| match (arrival, &mut self.phase) {
                (Arrival::Letter(letter), _) => self.deliver(letter),
                (Arrival::Rebuffed { protocol }, Phase::Guest(guest)) => {
                    guest.refuse(Refusal::of_protocol(protocol));
                    Ok(())
                }
                _ => Ok(()),
            });
            if let Err(rejection) = verdict {
                self.local.endpoint.traffic.rejected.count(rejection);
            }
        }
    }

    fn deliver(&mut self, letter: Letter) -> Verdict {
        match (&mut self.phase, self.history.as_mut()) {
            (Phase::Lobby(lobby), history) => lobby.receive(letter, &mut self.local, history),
            (Phase::Guest(guest), _) => guest.receive(letter, &mut self.local),
            (Phase::Player(player), Some(history)) => {
                player.receive(letter, &mut self.local, history)
            }
            _ => Err(Rejection::Stale),
        }
    }

    fn run_phase(&mut self) -> Option<Next> {
        let local = &mut self.local;
        match (&mut self.phase, &mut self.history) {
            (Phase::Player(player), Some(history)) => {
                if self.is_leaving {
                    player.leave(End::Left, local.now(), history);
                }
                player.update(local, history)
            }
            _ if self.is_leaving => Some(Next::End(End::Left)),
            (Phase::Lobby(lobby), history) => lobby.update(local, history),
            (Phase::Guest(guest), history) => {
                guest.update(local, history).unwrap_or_else(|end| Some(Next::End(end)))
            }
            _ => None,
        }
    }

    fn begin_phase(&mut self, next: Next) {
        let local = &mut self.local;
        local.stats.links.retain(|_| matches!(next, Next::End(_)));
        match (next, &mut self.history) {
            (Next::Play(roster), Some(history)) => {
                if let Some(player) = Player::new(roster, local, history) {
                    self.phase = Phase::Player(player.into());
                }
            }
            (Next::Rejoin(roster), Some(history)) => {
                self.phase = Phase::Guest(Guest::dropped(roster, local, history).into());
            }
            (Next::End(end), history) => {
                match &self.phase {
                    Phase::Guest(guest) => guest.say_goodbye(local),
                    Phase::Lobby(_) => local.close_lobby(),
                    _ => {}
                }
                self.recorded = history.as_mut().map_or(Ok(()), |history| {
                    history.close(end.ending(history.simulation.is_over()))
                });
                self.phase = Phase::Ended(end);
            }
            (_, None) => {}
        }
    }

    /// Starts to leave. Keep updating until the [`end`](Self::end), at most three seconds later, so
    /// that the others hear the goodbye and play on at once.
    pub fn leave(&mut self) {
        self.is_leaving = true;
    }

    /// Ends the match now if it has not ended, and tells whether its replay was written. Without
    /// this or an [`end`](Self::end), the replay stays unfinished and the others see a crash.
    ///
    /// # Errors
    ///
    /// If writing the replay failed at any time. That never disturbs the match.
    pub fn finish(mut self) -> Result<(), RecordError> {
        let end = match (&mut self.phase, &mut self.history) {
            (Phase::Ended(_), _) => return self.recorded,
            (Phase::Player(player), Some(history)) => player.abandon(&mut self.local, history),
            _ => End::Left,
        };
        self.begin_phase(Next::End(end));
        self.recorded
    }

    /// What this peer is doing.
    pub fn status(&self) -> Status {
        match &self.phase {
            Phase::Lobby(lobby) => lobby.status(),
            Phase::Guest(guest) => guest.status(),
            Phase::Player(player) => player.status(),
            Phase::Ended(_) => Status::Ended,
        }
    }

    /// Why the match ended for this peer, once it has.
    pub fn end(&self) -> Option<&End> {
        if let Phase::Ended(end) = &self.phase { Some(end) } else { None }
    }

    /// That end as a replay records it.
    pub fn ending(&self) -> Option<Ending> {
        Some(
            self.end()?
                .ending(self.history.as_ref().is_some_and(|history| history.simulation.is_over())),
        )
    }

    /// The game, once it is known. So are the states from then on.
    pub fn game(&self) -> Option<&G> {
        self.history.as_ref().map(History::game)
    }

    /// The state to draw, which may rest on predictions. After the end it is the committed one.
    pub fn state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| history.simulation.timeline.state())
    }

    /// The state one tick before [`state`](Self::state).
    pub fn previous_state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| history.simulation.timeline.previous_state())
    }

    /// Where to draw between the [previous state](Self::previous_state), 0, and the state, 1.
    pub fn blend(&self) -> f32 {
        match (&self.phase, &self.history) {
            (_, Some(history)) if history.simulation.timeline.is_at_end() => 1.0,
            (Phase::Player(player), _) => player.blend(),
            (Phase::Guest(guest), _) => guest.blend(),
            _ => 1.0,
        }
    }

    /// The tick of [`state`](Self::state).
    pub fn tick(&self) -> Tick {
        self.history.as_ref().map_or(0, |history| history.simulation.timeline.tick())
    }

    /// The last tick that every player holds. It is final, whoever leaves.
    pub fn committed_tick(&self) -> Tick {
        self.history.as_ref().map_or(0, History::committed)
    }

    /// The state of the committed tick: the one to take an outcome from.
    pub fn committed_state(&self) -> Option<&G::State> {
        self.history.as_ref().map(|history| &history.simulation.timeline.confirmed().state)
    }

    /// The checksum of the committed state.
    pub fn checksum(&self) -> Option<Checksum> {
        self.history.as_ref().map(|history| history.simulation.checksum())
    }

    /// The news of events from the last update. An event is confirmed when its tick is committed.
    pub fn events(&self) -> &[Notice<G::Event>] {
        self.history.as_ref().map_or(&[], |history| history.simulation.timeline.ledger.notices())
    }

    /// The slots of the local players, lowest first, once they are known. A spectator has none.
    pub fn local_slots(&self) -> &[usize] {
        &self.local.slots
    }

    /// Ping, rollbacks, stalls and traffic.
    pub fn stats(&self) -> &Stats {
        &self.local.stats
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
