//! The ring of states between the last confirmed tick and the newest predicted one.

use std::collections::VecDeque;
use std::time::Duration;

use super::EventLedger;
use crate::game::{Game, MAX_PLAYERS, Tick, work};
use crate::replay::{Choice, Recent};

/// One tick's inputs by slot. Slots past the game's players are `None`.
pub(crate) type Inputs<G> = [Option<<G as Game>::Input>; MAX_PLAYERS];

/// A change made to a state behind the rules' back, to show that desyncs are found.
pub(crate) type Corruption<G> = (Tick, Box<dyn Fn(&G, &mut <G as Game>::State) + Send + Sync>);

/// One tick as it was last simulated.
pub(crate) struct Frame<G: Game> {
    pub(crate) state: G::State,
    pub(crate) inputs: Inputs<G>,
    pub(crate) events: Vec<G::Event>,
}

pub(crate) struct Timeline<G: Game> {
    pub(crate) game: G,
    pub(crate) ledger: EventLedger<G::Event>,
    /// No tick after this one is simulated.
    pub(crate) last_tick: Tick,
    /// The most work that a tick may take, and how much all have taken.
    pub(crate) max_tick_work: u64,
    pub(crate) work: u64,
    /// A tick that took more. It changes nothing, and nothing from there on is confirmed.
    pub(crate) overspent_at: Option<Tick>,
    pub(crate) corruption: Option<Corruption<G>>,
    pub(crate) recent: Option<Recent<G>>,
    /// They are applied whenever this tick is simulated.
    pub(crate) choices: (Tick, Vec<Choice>),
    /// The tick before the confirmed one comes first, for interpolation. Frames past `current` are
    /// spare memory.
    frames: VecDeque<Frame<G>>,
    confirmed: Tick,
    current: Tick,
}

impl<G: Game> Frame<G> {
    fn holding(state: G::State) -> Self {
        Self { state, inputs: [None; MAX_PLAYERS], events: Vec::new() }
    }
}

impl<G: Game> Timeline<G> {
    pub(crate) fn new(game: G) -> Self {
        let start = game.start();
        Self {
            frames: [Frame::holding(start.clone()), Frame::holding(start)].into(),
            game,
            ledger: EventLedger::new(),
            last_tick: Tick::MAX,
            max_tick_work: u64::MAX,
            work: 0,
            overspent_at: None,
            corruption: None,
            recent: None,
            choices: (0, Vec::new()),
            confirmed: 0,
            current: 0,
        }
    }

    /// Keeps this `span` of confirmed ticks, from the present one on.
    pub(crate) fn keep_recent(&mut self, span: Duration) {
        self.recent = Some(Recent::new(&self.game, span, self.confirmed, &self.confirmed().state));
    }

    /// Goes on from the `state` after a later `tick`, and leaves out all between.
    #[cfg(feature = "net")]
    pub(crate) fn skip_to(&mut self, tick: Tick, state: G::State) {
        self.ledger.cancel_all();
        self.recent.iter_mut().for_each(|recent| recent.start_over(tick, &state));
        self.frames = [Frame::holding(state.clone()), Frame::holding(state)].into();
        (self.confirmed, self.current) = (tick, tick);
    }

    pub(crate) fn tick(&self) -> Tick {
        self.current
    }

    pub(crate) fn confirmed_tick(&self) -> Tick {
        self.confirmed
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.frames[self.newest()].state
    }

    pub(crate) fn previous_state(&self) -> &G::State {
        &self.frames[self.newest() - 1].state
    }

    pub(crate) fn confirmed(&self) -> &Frame<G> {
        &self.frames[1]
    }

    /// Whether the newest state ends the match. A rollback may undo that.
    pub(crate) fn is_at_end(&self) -> bool {
        self.current >= self.last_tick || self.game.is_over(self.state())
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.confirmed >= self.last_tick || self.game.is_over(&self.confirmed().state)
    }

    /// Whether a call that began when our [`work`](Self::work) was at `start` may simulate more.
    #[cfg(feature = "net")]
    pub(crate) fn may_go_on(&self, start: u64) -> bool {
        !self.is_finished()
            && self.overspent_at.is_none()
            && self.work.wrapping_sub(start) <= self.max_tick_work
    }

    /// Simulates one more tick, unless the match ends here.
    pub(crate) fn advance(&mut self, inputs: &Inputs<G>) {
        if self.is_at_end() {
            return;
        }
        let newest = self.newest();
        if newest + 1 == self.frames.len() {
            self.frames.push_back(Frame::holding(self.state().clone()));
        }
        let mut pair = self.frames.range_mut(newest..);
        let (Some(from), Some(to)) = (pair.next(), pair.next()) else { return };
        self.current += 1;
        G::copy_state(&from.state, &mut to.state);
        to.inputs = *inputs;
        to.events.clear();
        let allowance = if self.overspent_at.is_some() { 0 } else { self.max_tick_work };
        let simulated = work::metered(allowance, || {
            if self.choices.0 == self.current {
                self.choices.1.iter().for_each(|choice| choice.apply(&self.game, &mut to.state));
            }
            self.game.step(&mut to.state, &inputs[..self.game.players()], &mut to.events);
        });
        if let Ok(((), spent)) = simulated {
            self.work = self.work.wrapping_add(spent);
        } else {
            G::copy_state(&from.state, &mut to.state);
            to.events.clear();
            self.overspent_at = Some(self.overspent_at.unwrap_or(Tick::MAX).min(self.current));
        }
        if let Some((_, corrupt)) = self.corruption.as_ref().filter(|(at, _)| *at == self.current) {
            corrupt(&self.game, &mut to.state);
        }
        self.ledger.observe(self.current, &to.events);
    }

    /// Goes back to `tick`, but never past the confirmed one, and returns how many ticks it undid.
    pub(crate) fn rewind(&mut self, tick: Tick) -> Tick {
        let undone = self.current.saturating_sub(tick.max(self.confirmed));
        self.current -= undone;
        self.ledger.rewind(self.current);
        undone
    }

    /// Confirms the oldest predicted tick, if there is one and it is no later than `limit`.
    pub(crate) fn confirm_next(&mut self, limit: Tick) -> bool {
        let last_sound = self.overspent_at.map_or(self.current, |tick| self.current.min(tick - 1));
        if self.confirmed >= limit.min(last_sound) {
            return false;
        }
        self.confirmed += 1;
        self.frames.rotate_left(1);
        self.ledger.confirm(self.confirmed, &self.frames[1].events);
        if let Some(recent) = &mut self.recent {
            if self.choices.0 == self.confirmed {
                recent.push_choices(&self.choices.1);
            }
            recent.push(&self.frames[1].inputs, &self.frames[1].state);
        }
        true
    }

    fn newest(&self) -> usize {
        (self.current - self.confirmed) as usize + 1
    }
}
