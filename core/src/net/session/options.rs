use std::fmt;
use std::time::Duration;

use crate::game::{MAX_PLAYERS, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::play::simulation::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW};
use crate::net::wire::envelope::Key;
use crate::net::wire::message::{Entrant, MAX_CHOICE_BYTES, MAX_NAME_BYTES, Terms};
use crate::replay::Limits;

const MAX_SPECTATORS: usize = 256;
pub(crate) const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 60 * 60);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// How one peer takes part in a match. Peers need agree on nothing here but the key.
#[derive(Clone)]
#[must_use]
pub struct MatchOptions {
    pub(crate) key: Key,
    /// One for each local player.
    pub(crate) choices: Vec<Vec<u8>>,
    pub(crate) names: Vec<String>,
    pub(crate) first_slot: Option<usize>,
    pub(crate) input_delay: Tick,
    pub(crate) is_delay_automatic: bool,
    pub(crate) prediction_window: Tick,
    pub(crate) last_tick: Tick,
    pub(crate) silence_timeout: Duration,
    pub(crate) patience: Duration,
    pub(crate) lobby_timeout: Duration,
    pub(crate) max_spectators: usize,
    pub(crate) catch_up_ticks: Tick,
    pub(crate) carry_on: bool,
    pub(crate) longest_pause: Duration,
    pub(crate) recent: Option<Duration>,
    pub(crate) event_tolerance: Tick,
    pub(crate) limits: Limits,
    /// Stands in for the system's random numbers, so that a simulation repeats exactly.
    pub(crate) seed: Option<u64>,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            key: Key::new(b""),
            choices: vec![Vec::new()],
            first_slot: None,
            input_delay: 2,
            prediction_window: 12,
            last_tick: LAST_TICK,
            silence_timeout: Duration::from_millis(1500),
            patience: Duration::from_secs(10),
            lobby_timeout: Duration::from_secs(30 * 60),
            max_spectators: 16,
            catch_up_ticks: 600,
            names: Vec::new(),
            is_delay_automatic: false,
            carry_on: false,
            longest_pause: Duration::ZERO,
            recent: None,
            event_tolerance: 0,
            limits: Limits::default(),
            seed: None,
        }
    }
}

impl MatchOptions {
    /// The secret that authenticates every datagram; nothing is encrypted. Make it long and random.
    ///
    /// Without one, anyone who can reach a player can join or watch, and anyone who can see the
    /// traffic can forge it.
    pub fn with_key(self, key: impl AsRef<[u8]>) -> Self {
        Self { key: Key::new(key.as_ref()), ..self }
    }

    /// How many players share this peer. Default: 1.
    pub fn with_local_players(mut self, count: usize) -> Self {
        self.choices.resize(count.min(MAX_PLAYERS + 1), Vec::new());
        self
    }

    /// A few bytes from each local player, such as a character. It also sets the number of local
    /// players. [`Match::host_with`](crate::net::Match::host_with) builds its game from them; any
    /// other is [applied](crate::Game::apply_choice) when its player takes a seat.
    pub fn with_choices(self, choices: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        Self { choices: choices.into_iter().map(Into::into).collect(), ..self }
    }

    /// What the local players are called, in their order. Names are recorded in replays.
    pub fn with_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// The slot of the first local player, as after a crash. Default: the lowest free one.
    pub fn with_slot(self, slot: usize) -> Self {
        Self { first_slot: Some(slot), ..self }
    }

    /// How many ticks pass before a local input takes effect. Each spares the other peers one tick
    /// of rollback. Default: 2.
    pub fn with_input_delay(self, ticks: Tick) -> Self {
        Self { input_delay: ticks, is_delay_automatic: false, ..self }
    }

    /// Lets the input delay follow the ping: none on a fast link, and enough to avoid stalls on a
    /// slow one.
    pub fn with_auto_input_delay(self) -> Self {
        Self { input_delay: 0, is_delay_automatic: true, ..self }
    }

    /// How many ticks this peer may run ahead of the others' inputs before it stalls. 0 is
    /// lockstep. Default: 12.
    pub fn with_prediction_window(self, ticks: Tick) -> Self {
        Self { prediction_window: ticks, ..self }
    }

    /// Finishes after this tick. The host's limit ends the match for all; anyone else just leaves.
    pub fn with_last_tick(self, tick: Tick) -> Self {
        Self { last_tick: tick.min(LAST_TICK), ..self }
    }

    /// How long a peer may be silent before the others go on without it. Default: 1.5 seconds.
    pub fn with_silence_timeout(self, timeout: Duration) -> Self {
        Self { silence_timeout: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// How long this peer waits for an answer, a majority or a seat before it gives up. Default: 10
    /// seconds, and never less than three silence timeouts.
    pub fn with_patience(self, timeout: Duration) -> Self {
        Self { patience: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// How long a host waits for its players. Default: 30 minutes.
    pub fn with_lobby_timeout(self, timeout: Duration) -> Self {
        Self { lobby_timeout: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// How many spectators this peer feeds, up to 256. Default: 16.
    pub fn with_max_spectators(self, count: usize) -> Self {
        Self { max_spectators: count, ..self }
    }

    /// How many ticks a latecomer may catch up on in one update. Lower it if a tick is costly.
    /// Default: 600.
    pub fn with_catch_up_ticks(self, ticks: Tick) -> Self {
        Self { catch_up_ticks: ticks, ..self }
    }

    /// Whether this peer plays on when it has lost the majority of the players, with those that it
    /// still reaches and that are as willing. The others may be playing on too, so the
    /// [status](crate::net::Status::CarryingOn) and the replay say so. Default: no.
    pub fn with_carry_on(self, carry_on: bool) -> Self {
        Self { carry_on, ..self }
    }

    /// For how long a [pause](crate::net::Match::pause) may last, up to a day. The host's counts.
    /// Default: zero, which allows none.
    pub fn with_longest_pause(self, longest: Duration) -> Self {
        Self { longest_pause: longest.min(LONGEST_PAUSE), ..self }
    }

    /// Keeps this `span` of the [recent](crate::net::Match::recent) past. Default: none.
    pub fn with_recent(self, span: Duration) -> Self {
        Self { recent: Some(span), ..self }
    }

    /// Takes an event that a rollback moved by up to this many `ticks` for the
    /// [same event](crate::rollback::EventLedger::set_tolerance). Default: 0.
    pub fn with_event_tolerance(self, ticks: Tick) -> Self {
        Self { event_tolerance: ticks, ..self }
    }

    /// How large and how costly the game and the states that this peer is sent may be, and how
    /// costly a tick. `max_ticks` does not count. Default: those of a replay.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Draws this peer's id and secrets from `seed`, so that a test on a simulated network repeats
    /// exactly. Give each peer another. Never use it on a real network.
    pub fn with_test_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    pub(crate) fn players(&self) -> Vec<Entrant> {
        let names = self.names.iter().cloned().chain(std::iter::repeat(String::new()));
        names
            .zip(self.choices.iter().cloned())
            .map(|(name, choice)| Entrant { name, choice })
            .collect()
    }

    pub(crate) fn first_slot(&self) -> Option<u8> {
        self.first_slot.map(|slot| slot as u8)
    }

    pub(crate) fn terms(&self) -> Terms {
        Terms { last_tick: self.last_tick, longest_pause_ms: self.longest_pause.as_millis() as u32 }
    }

    /// Checks the options for a game of at most this many `players`.
    pub(crate) fn checked(&self, players: usize) -> Result<Self, StartError> {
        let (local, longest) = (self.choices.len(), self.choices.iter().map(Vec::len).max());
        let ranges = [
            ("number of players", players, 1, MAX_PLAYERS),
            ("number of local players", local, 1, players),
            ("slot", self.first_slot.unwrap_or(0), 0, players.saturating_sub(local)),
            ("size of a choice", longest.unwrap_or(0), 0, MAX_CHOICE_BYTES),
            ("number of names", self.names.len(), 0, local),
            (
                "size of a name",
                self.names.iter().map(String::len).max().unwrap_or(0),
                0,
                MAX_NAME_BYTES,
            ),
            ("input delay", self.input_delay as usize, 0, MAX_INPUT_DELAY as usize),
            (
                "prediction window",
                self.prediction_window as usize,
                0,
                MAX_PREDICTION_WINDOW as usize,
            ),
            ("number of spectators", self.max_spectators, 0, MAX_SPECTATORS),
            ("number of catch-up ticks", self.catch_up_ticks as usize, 2, LAST_TICK as usize),
        ];
        match ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((what, value, least, most)) => {
                Err(StartError::OutOfRange { what, value, least, most })
            }
            None => Ok(self.clone().with_patience(self.patience.max(3 * self.silence_timeout))),
        }
    }
}

/// It leaves out the key.
impl fmt::Debug for MatchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MatchOptions")
            .field("local_players", &self.choices.len())
            .field("input_delay", &self.input_delay)
            .field("prediction_window", &self.prediction_window)
            .finish_non_exhaustive()
    }
}

/// Why a [`Match`](crate::net::Match) or a [`Room`](crate::net::Room) could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum StartError {
    /// The option called `what` has a `value` that is not from `least` to `most`.
    #[error("the {what} is {value}; it must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange { what: &'static str, value: usize, least: usize, most: usize },
    /// The game refuses a local player's choice, for this `reason`.
    #[error("{reason}")]
    #[non_exhaustive]
    Choice { reason: String },
    /// The system gave no random numbers, for this `reason`.
    #[error("the system gave no random numbers: {reason}")]
    #[non_exhaustive]
    NoRandomness { reason: String },
}
