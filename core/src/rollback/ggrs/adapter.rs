//! Fulfils a session's requests.

use std::fmt::{self, Debug};
use std::time::Duration;

use ggrs::{Config, DesyncDetection, GgrsRequest, InputStatus, P2PSession};

use super::config::WireInput;
use crate::game::{Checksummer, Game, MAX_PLAYERS, Tick};
use crate::replay::Recent;
use crate::rollback::Notice;
use crate::rollback::timeline::Timeline;

/// A tick that no rollback will change.
#[derive(Debug)]
#[non_exhaustive]
pub struct Confirmed<'a, G: Game> {
    /// The game.
    pub game: &'a G,
    /// The tick.
    pub tick: Tick,
    /// Its inputs by slot, `None` for a disconnected player.
    pub inputs: &'a [Option<G::Input>],
    /// The state that they led to.
    pub state: &'a G::State,
}

/// Why a session's requests could not be fulfilled. The adapter is of no further use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdapterError {
    /// The session and the game differ in their number of players.
    #[error("the session has {session} players, but the game has {game}")]
    #[non_exhaustive]
    Players {
        /// How many the session has.
        session: usize,
        /// How many the game has.
        game: usize,
    },
    /// The session went back into ticks that it had confirmed.
    #[error(
        "ggrs rolled back to tick {tick} after confirming tick {confirmed}, as it does with sparse \
         saving or when peers disagree on when a player left"
    )]
    #[non_exhaustive]
    ConfirmedTickUndone {
        /// Where it went.
        tick: Tick,
        /// The last tick that it had confirmed.
        confirmed: Tick,
    },
}

/// Fulfils a session's requests from a ring of reused states, and finds the confirmed ticks.
///
/// A player's handle is their slot. Leave the session's sparse saving off.
pub struct Adapter<G: Game> {
    timeline: Timeline<G>,
    checksummer: Checksummer,
}

impl<G: Game> Adapter<G> {
    /// An adapter in state 0, for a session that has not advanced yet.
    pub fn new(game: G) -> Self {
        Self { timeline: Timeline::new(game), checksummer: Checksummer::new() }
    }

    /// Sets its ledger's [tolerance](crate::rollback::EventLedger::set_tolerance).
    #[must_use]
    pub fn with_event_tolerance(mut self, ticks: Tick) -> Self {
        self.timeline.ledger.set_tolerance(ticks);
        self
    }

    /// Keeps this `span` of the [`recent`](Self::recent) past.
    #[must_use]
    pub fn with_recent(mut self, span: Duration) -> Self {
        self.timeline.keep_recent(span);
        self
    }

    /// The last confirmed ticks, if they are [kept](Self::with_recent).
    pub fn recent(&self) -> Option<&Recent<G>> {
        self.timeline.recent.as_ref()
    }

    /// Fulfils the `requests` that `session.advance_frame()` has just returned, and hands each
    /// newly confirmed tick to `confirmed`, in order: these are the ticks to record.
    ///
    /// Do not poll the session in between, or it confirms inputs that have not been simulated.
    ///
    /// # Errors
    ///
    /// If the session has another number of players, or undoes a confirmed tick.
    pub fn fulfil<C: Config<Input = WireInput<G::Input>>>(
        &mut self,
        session: &P2PSession<C>,
        requests: Vec<GgrsRequest<C>>,
        mut confirmed: impl FnMut(Confirmed<'_, G>),
    ) -> Result<(), AdapterError> {
        let players = self.game().players();
        if session.num_players() != players {
            return Err(AdapterError::Players { session: session.num_players(), game: players });
        }
        self.timeline.ledger.clear_notices();
        let hashes = session.desync_detection() != DesyncDetection::Off;
        requests.into_iter().try_for_each(|request| self.obey(request, hashes))?;

        let limit = (session.confirmed_frame() + 1).min(session.current_frame()).unsigned_abs();
        while self.timeline.confirm_next(limit) {
            let (game, tick, frame) =
                (self.game(), self.confirmed_tick(), self.timeline.confirmed());
            confirmed(Confirmed {
                game,
                tick,
                inputs: &frame.inputs[..players],
                state: &frame.state,
            });
        }
        if self.is_finished() {
            self.timeline.ledger.cancel_all();
        }
        Ok(())
    }

    fn obey<C: Config<Input = WireInput<G::Input>>>(
        &mut self,
        request: GgrsRequest<C>,
        hashes: bool,
    ) -> Result<(), AdapterError> {
        let timeline = &mut self.timeline;
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum =
                    hashes.then(|| self.checksummer.checksum(&timeline.game, timeline.state()));
                cell.save(frame, None, checksum.map(|checksum| checksum.to_bits().into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                let (tick, confirmed) = (frame.unsigned_abs(), timeline.confirmed_tick());
                if tick < confirmed {
                    return Err(AdapterError::ConfirmedTickUndone { tick, confirmed });
                }
                timeline.rewind(tick);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let mut by_slot = [None; MAX_PLAYERS];
                for (slot, (input, status)) in by_slot.iter_mut().zip(inputs) {
                    *slot = (status != InputStatus::Disconnected).then(|| input.get());
                }
                timeline.advance(&by_slot);
            }
        }
        Ok(())
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.timeline.game
    }

    /// The newest state, which may rest on predictions.
    pub fn state(&self) -> &G::State {
        self.timeline.state()
    }

    /// The state one tick before [`state`](Self::state), to interpolate from.
    pub fn previous_state(&self) -> &G::State {
        self.timeline.previous_state()
    }

    /// The tick of [`state`](Self::state).
    pub fn tick(&self) -> Tick {
        self.timeline.tick()
    }

    /// The last confirmed tick.
    pub fn confirmed_tick(&self) -> Tick {
        self.timeline.confirmed_tick()
    }

    /// The state of the last confirmed tick.
    pub fn confirmed_state(&self) -> &G::State {
        &self.timeline.confirmed().state
    }

    /// Whether a confirmed tick has ended the match. The state then stays as it is; keep the
    /// session going for a moment, so that the other peers get there too.
    pub fn is_finished(&self) -> bool {
        self.timeline.is_finished()
    }

    /// The news of events from the last [`fulfil`](Self::fulfil).
    pub fn events(&self) -> &[Notice<G::Event>] {
        self.timeline.ledger.notices()
    }
}

impl<G: Game> Debug for Adapter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter")
            .field("tick", &self.tick())
            .field("confirmed_tick", &self.confirmed_tick())
            .finish_non_exhaustive()
    }
}
