//! Simulates a replay as it is read, and holds it to its claims.

mod claims;

use std::io::Read;

use super::budget::Budget;
use super::parser::{Body, Item};
use super::reader::Reader;
use crate::game::{Checksum, Checksummer, Game, Manifest, Tick, work};
use crate::replay::format::{Choice, Ending, Header, Note, check_byte};
use crate::replay::{Divergence, ReadError};

/// Encoding and hashing this much of a state is a unit of work.
const BYTES_PER_UNIT: usize = 16;
const WRONG_STATE: &str = "the simulated state is not the recorded one";

/// [`step`](Self::step) it until that returns `false`, then let it [`take`](Self::take) the next
/// item. It goes on after a [`divergence`](Self::divergence).
#[derive(Debug)]
pub(super) struct Follower<G: Game> {
    state: G::State,
    tick: Tick,
    events: Vec<G::Event>,
    checksummer: Checksummer,
    checksum: Checksum,
    players: usize,
    input_bytes: usize,
    // The chunk of ticks in hand, and how many of them are done.
    rows: Vec<Option<G::Input>>,
    check_bytes: Vec<u8>,
    last_checksum: Checksum,
    done: usize,
    /// For the next tick.
    choices: Vec<Choice>,
    no_majority_from: Option<Tick>,
    divergence: Option<Divergence>,
    ending: Option<Ending>,
    budget: Budget,
    /// A tick was given up midway, so the state means nothing.
    is_spoilt: bool,
}

impl<G: Game> Follower<G> {
    /// Rebuilds the game, and stands at the header's first tick.
    pub(super) fn load(header: &Header, budget: &mut Budget) -> Result<(G, Self), ReadError> {
        let game: G = budget.load("the game", || header.load())??;
        let state = budget.load("the first state", || header.start(&game))??;
        let mut follower = Self::new(&game, &header.manifest, header.first_tick, state, *budget);
        follower.check_keyframe(&game, &header.first_state)?;
        Ok((game, follower))
    }

    /// Stands at `tick`, in a `state` that nothing has checked.
    pub(super) fn new(
        game: &G,
        manifest: &Manifest,
        tick: Tick,
        state: G::State,
        budget: Budget,
    ) -> Self {
        let mut checksummer = Checksummer::new();
        let checksum = checksummer.checksum(game, &state);
        Self {
            state,
            tick,
            events: Vec::new(),
            checksummer,
            checksum,
            players: manifest.players(),
            input_bytes: manifest.input_bytes(),
            rows: Vec::new(),
            check_bytes: Vec::new(),
            last_checksum: checksum,
            done: 0,
            choices: Vec::new(),
            no_majority_from: None,
            divergence: None,
            ending: None,
            budget,
            is_spoilt: false,
        }
    }

    /// Simulates what `reader` has before the offset `end`, for as long as `goes_on` says so.
    pub(super) fn follow(
        &mut self,
        game: &G,
        reader: &mut Reader<impl Read>,
        end: u64,
        mut goes_on: impl FnMut(&Self) -> bool,
        mut on_event: impl FnMut(Tick, &G::Event),
    ) -> Result<(), ReadError> {
        while goes_on(self) {
            if self.step(game)? {
                self.events.iter().for_each(|event| on_event(self.tick, event));
            } else if reader.offset() < end
                && let Some(item) = reader.item()?
            {
                self.take(game, &item)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Checks the form of all that `reader` has left, and simulates none of it.
    pub(super) fn skim(
        &mut self,
        game: &G,
        reader: &mut Reader<impl Read>,
    ) -> Result<(), ReadError> {
        loop {
            if self.waiting() > 0 {
                self.done = self.check_bytes.len();
                self.choices.clear();
            }
            match reader.item()? {
                Some(Item { body: Body::Keyframe(_), .. }) => {}
                Some(item) => self.take(game, &item)?,
                None => return Ok(()),
            }
        }
    }

    /// Takes the place of a sound follower that began at the keyframe which this one has just
    /// checked, unless simulating on would have given anything else.
    pub(super) fn skip_to(&mut self, later: Self) -> bool {
        let budget = self.budget.followed_by(&later.budget).filter(|_| self.choices.is_empty());
        let no_majority_from = self.no_majority_from.or(later.no_majority_from);
        budget.map(|budget| *self = Self { budget, no_majority_from, ..later }).is_some()
    }

    /// Takes the next item, when no tick is [`waiting`](Self::waiting).
    pub(super) fn take(&mut self, game: &G, item: &Item<'_>) -> Result<(), ReadError> {
        debug_assert_eq!(self.waiting(), 0, "the ticks in hand come first");
        let offset = item.start.offset;
        self.budget.earn(item.end);
        match &item.body {
            Body::Ticks(ticks) => {
                self.done = 0;
                self.check_bytes.clear();
                ticks.read_inputs(self.players, self.input_bytes, &mut self.rows).ok_or_else(
                    || ReadError::corrupt(offset, "the runs of inputs do not add up"),
                )?;
                self.check_bytes.extend_from_slice(ticks.check_bytes);
                self.last_checksum = ticks.last_checksum;
            }
            Body::Keyframe(recorded) => self.check_keyframe(game, recorded)?,
            Body::Note(Note::Choice(choice)) => {
                let slot = choice.slot();
                if slot >= self.players || self.choices.iter().any(|other| other.slot() == slot) {
                    let message = format!("player {slot} has no choice to make here");
                    return Err(ReadError::corrupt(offset, message));
                }
                self.choices.push(choice.clone());
            }
            &Body::Note(Note::NoMajority { from }) => {
                self.no_majority_from.get_or_insert(from);
            }
            Body::Note(Note::Name { .. }) => {}
            Body::End(end) => self.check_end(game, end, offset)?,
        }
        Ok(())
    }

    /// Simulates and checks one tick, if one is waiting.
    #[inline(always)]
    pub(super) fn step(&mut self, game: &G) -> Result<bool, ReadError> {
        let Some(&recorded) = self.check_bytes.get(self.done) else { return Ok(false) };
        let was_over = game.is_over(&self.state);
        let Self { state, events, choices, checksummer, .. } = self;
        let inputs = &self.rows[self.done * self.players..][..self.players];
        events.clear();
        let simulate = || {
            work::spend(1 + checksummer.encoded().len() / BYTES_PER_UNIT);
            if !choices.is_empty() {
                choices.drain(..).for_each(|choice| choice.apply(game, state));
            }
            game.step(state, inputs, events);
        };
        self.budget.tick(self.tick + 1, simulate).inspect_err(|_| self.is_spoilt = true)?;
        (self.tick, self.done) = (self.tick + 1, self.done + 1);
        if was_over {
            self.diverge("the replay goes on after the match is over");
        }
        self.checksum = self.checksummer.checksum(game, &self.state);
        if check_byte(self.checksum) != recorded
            || (self.waiting() == 0 && self.checksum != self.last_checksum)
        {
            self.diverge(WRONG_STATE);
        }
        Ok(true)
    }

    /// How many ticks have been taken and not yet simulated.
    pub(super) fn waiting(&self) -> usize {
        self.check_bytes.len() - self.done
    }

    pub(super) fn tick(&self) -> Tick {
        self.tick
    }

    pub(super) fn state(&self) -> &G::State {
        &self.state
    }

    /// The state, unless its tick was given up.
    pub(super) fn sound_state(&self) -> Option<&G::State> {
        (!self.is_spoilt).then_some(&self.state)
    }

    pub(super) fn work(&self) -> u64 {
        self.budget.spent()
    }

    pub(super) fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub(super) fn encoded_state(&self) -> &[u8] {
        self.checksummer.encoded()
    }

    /// The inputs of the tick that [`step`](Self::step) has just simulated.
    pub(super) fn inputs(&self) -> &[Option<G::Input>] {
        &self.rows[self.done.saturating_sub(1) * self.players..self.done * self.players]
    }

    /// What was recorded of the checksum of that tick.
    pub(super) fn check_byte(&self) -> Option<u8> {
        Some(self.check_bytes[self.done.checked_sub(1)?])
    }

    /// The events of the tick that [`step`](Self::step) has just simulated.
    pub(super) fn events(&self) -> &[G::Event] {
        &self.events
    }

    pub(super) fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.divergence.is_none()
    }

    pub(super) fn no_majority_from(&self) -> Option<Tick> {
        self.no_majority_from
    }

    /// Why the replay ended, once its end has been taken.
    pub(super) fn ending(&self) -> Option<Ending> {
        self.ending
    }
}
