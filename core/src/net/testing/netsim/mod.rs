//! A whole match between bots, on a simulated network and clock.

mod incident;
mod program;
mod report;
mod run;

use std::fmt;
use std::sync::Arc;

use crate::game::{Game, Tick};
use crate::net::session::options::{MatchOptions, StartError};
use crate::net::transport::Conditions;
pub use incident::Incident;
pub use report::{NetSimReport, PeerReport};

/// Why a [`NetSim`] cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum NetSimError {
    /// An option is out of range.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The peers have `seated` players between them, and the game has `players`.
    #[error("the peers have {seated} players, but the game has {players}")]
    #[non_exhaustive]
    Seats { seated: usize, players: usize },
    /// What is planned for `tick` names a `player` that is not among the game's `players`.
    #[error("there is no player {player} at tick {tick}; the {players} players count from 0")]
    #[non_exhaustive]
    NoSuchPlayer { player: usize, players: usize, tick: Tick },
    /// Something is planned for `tick`, which is not from 1 to the `last`.
    #[error("tick {tick} is not in the match, which has ticks 1 to {last}")]
    #[non_exhaustive]
    NoSuchTick { tick: Tick, last: Tick },
    /// The `player` is to rejoin at `tick`, and has not left or crashed by then.
    #[error("player {player} cannot rejoin at tick {tick} without having left")]
    #[non_exhaustive]
    NotGone { player: usize, tick: Tick },
}

pub(crate) type Corrupt<G> = Arc<dyn Fn(&G, &mut <G as Game>::State) + Send + Sync>;

/// Plays a match between real [`Match`](crate::net::Match) peers, each updated once a tick. The same
/// settings and bots give the same report.
///
/// ```
/// use std::time::Duration;
///
/// use foothold::Game;
/// use foothold::net::{Conditions, Incident, NetSim};
///
/// fn survives_a_crash<G: Game>(game: G) -> bool {
///     let link = Conditions::default().with_round_trip(Duration::from_millis(100)).with_loss_percent(10.0);
///     let report = NetSim::new(game, 600)
///         .with_conditions(link)
///         .at(200, Incident::Crash(1))
///         .at(400, Incident::Rejoin(1))
///         .run(|_game, _state, _slot| G::Input::default());
///     report.is_ok_and(|report| report.in_sync)
/// }
/// ```
#[must_use]
pub struct NetSim<G: Game> {
    game: G,
    ticks: Tick,
    /// The number of players on each peer.
    peers: Vec<usize>,
    conditions: Conditions,
    options: MatchOptions,
    seed: u64,
    incidents: Vec<(Tick, Incident)>,
    corruptions: Vec<(usize, Tick, Corrupt<G>)>,
}

impl<G: Game> NetSim<G> {
    /// A match of at most this many `ticks`, with a peer for each player, on a perfect network.
    pub fn new(game: G, ticks: Tick) -> Self {
        Self {
            peers: vec![1; game.players()],
            game,
            ticks,
            conditions: Conditions::default(),
            options: MatchOptions::default(),
            seed: 0,
            incidents: Vec::new(),
            corruptions: Vec::new(),
        }
    }

    /// How many players each peer has, in the order of their slots. The first peer hosts.
    pub fn with_peers(self, players: impl Into<Vec<usize>>) -> Self {
        Self { peers: players.into(), ..self }
    }

    /// How bad every link is.
    pub fn with_conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Every peer's options, but for its players and its last tick.
    pub fn with_options(self, options: MatchOptions) -> Self {
        Self { options, ..self }
    }

    /// Seeds the network.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plans an `incident` for when the first peer reaches `tick`.
    pub fn at(mut self, tick: Tick, incident: Incident) -> Self {
        self.incidents.push((tick, incident));
        self
    }

    /// Makes a desync: `player`'s peer alone applies `change` to its state after `tick`.
    pub fn corrupt(
        mut self,
        player: usize,
        tick: Tick,
        change: impl Fn(&G, &mut G::State) + Send + Sync + 'static,
    ) -> Self {
        self.corruptions.push((player, tick, Arc::new(change)));
        self
    }

    fn check(&self) -> Result<(), NetSimError> {
        let (seated, players) = (self.peers.iter().sum(), self.game.players());
        if seated != players {
            return Err(NetSimError::Seats { seated, players });
        }
        let corrupted = self.corruptions.iter().map(|&(player, tick, _)| (tick, player));
        let named = self.incidents.iter().map(|&(tick, incident)| (tick, incident.last_player()));
        for (tick, player) in named.chain(corrupted) {
            if player >= players {
                return Err(NetSimError::NoSuchPlayer { player, players, tick });
            } else if !(1..=self.ticks).contains(&tick) {
                return Err(NetSimError::NoSuchTick { tick, last: self.ticks });
            }
        }
        let mut is_gone = vec![false; self.peers.len()];
        for &(tick, incident) in &self.incidents {
            let is_gone = &mut is_gone[peer_of(&self.peers, incident.last_player())];
            match incident {
                Incident::Leave(_) | Incident::Crash(_) => *is_gone = true,
                Incident::Rejoin(player) if !std::mem::take(is_gone) => {
                    return Err(NetSimError::NotGone { player, tick });
                }
                Incident::InputDelay(_, ticks) => {
                    drop(self.options.clone().with_input_delay(ticks).checked(players)?);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Which of the `peers`, given by their numbers of players, has `slot`.
pub(crate) fn peer_of(peers: &[usize], slot: usize) -> usize {
    (1..peers.len()).take_while(|&peer| peers[..peer].iter().sum::<usize>() <= slot).count()
}

impl<G: Game> fmt::Debug for NetSim<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NetSim")
            .field("ticks", &self.ticks)
            .field("peers", &self.peers)
            .field("conditions", &self.conditions)
            .field("options", &self.options)
            .field("seed", &self.seed)
            .field("incidents", &self.incidents)
            .finish_non_exhaustive()
    }
}
