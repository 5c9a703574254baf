//! Simulates a replay as it is read, and holds it to its claims.

use super::parser::{Body, Item};
use crate::game::{self, Checksum, Checksummer, Game, Tick};
use crate::replay::format::{Choice, End, Ending, Header, Note, check_byte};
use crate::replay::value::fields::{FieldDiff, diff_fields, diff_outcomes};
use crate::replay::{Divergence, ReadError};

const WRONG_STATE: &str = "the simulated state is not the recorded one";

/// [`step`](Self::step) it until that returns `false`, then let it [`take`](Self::take) the next
/// item. It goes on after a [`divergence`](Self::divergence).
#[derive(Debug)]
pub(crate) struct Follower<G: Game> {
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
}

impl<G: Game> Follower<G> {
    /// Stands at the header's first tick. `game` is what [`Header::load`] gave.
    pub(crate) fn new(game: &G, header: &Header) -> Result<Self, ReadError> {
        let state = header.start(game)?;
        let mut checksummer = Checksummer::new();
        let checksum = checksummer.checksum(game, &state);
        let mut follower = Self {
            state,
            tick: header.first_tick,
            events: Vec::new(),
            checksummer,
            checksum,
            players: header.manifest.players(),
            input_bytes: header.manifest.input_bytes(),
            rows: Vec::new(),
            check_bytes: Vec::new(),
            last_checksum: checksum,
            done: 0,
            choices: Vec::new(),
            no_majority_from: None,
            divergence: None,
            ending: None,
        };
        follower.check_keyframe(game, &header.first_state);
        Ok(follower)
    }

    /// Takes the next item, when no tick is [`waiting`](Self::waiting).
    pub(crate) fn take(&mut self, game: &G, item: &Item<'_>) -> Result<(), ReadError> {
        debug_assert_eq!(self.waiting(), 0, "the ticks in hand come first");
        match &item.body {
            Body::Ticks(ticks) => {
                self.done = 0;
                self.check_bytes.clear();
                ticks.read_inputs(self.players, self.input_bytes, &mut self.rows).ok_or_else(
                    || ReadError::corrupt(item.offset, "the runs of inputs do not add up"),
                )?;
                self.check_bytes.extend_from_slice(ticks.check_bytes);
                self.last_checksum = ticks.last_checksum;
            }
            Body::Keyframe(recorded) => self.check_keyframe(game, recorded),
            Body::Note(Note::Choice(choice)) => {
                let slot = choice.slot();
                if slot >= self.players || self.choices.iter().any(|other| other.slot() == slot) {
                    let message = format!("player {slot} has no choice to make here");
                    return Err(ReadError::corrupt(item.offset, message));
                }
                self.choices.push(choice.clone());
            }
            &Body::Note(Note::NoMajority { from }) => {
                self.no_majority_from.get_or_insert(from);
            }
            Body::Note(Note::Name { .. }) => {}
            Body::End(end) => self.check_end(game, end, item.offset)?,
        }
        Ok(())
    }

    /// Simulates and checks one tick, if one is waiting.
    #[inline]
    pub(crate) fn step(&mut self, game: &G) -> bool {
        let Some(&recorded) = self.check_bytes.get(self.done) else { return false };
        self.tick += 1;
        if game.is_over(&self.state) {
            self.diverge("the replay goes on after the match is over");
        }
        self.events.clear();
        if !self.choices.is_empty() {
            self.choices.drain(..).for_each(|choice| choice.apply(game, &mut self.state));
        }
        let inputs = &self.rows[self.done * self.players..][..self.players];
        game.step(&mut self.state, inputs, &mut self.events);
        self.done += 1;
        self.checksum = self.checksummer.checksum(game, &self.state);
        if check_byte(self.checksum) != recorded
            || (self.waiting() == 0 && self.checksum != self.last_checksum)
        {
            self.diverge(WRONG_STATE);
        }
        true
    }

    /// How many ticks have been taken and not yet simulated.
    pub(crate) fn waiting(&self) -> usize {
        self.check_bytes.len() - self.done
    }

    pub(crate) fn tick(&self) -> Tick {
        self.tick
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub(crate) fn encoded_state(&self) -> &[u8] {
        self.checksummer.encoded()
    }

    /// The inputs of the tick that [`step`](Self::step) has just simulated.
    pub(crate) fn inputs(&self) -> &[Option<G::Input>] {
        &self.rows[self.done.saturating_sub(1) * self.players..self.done * self.players]
    }

    /// The events of the tick that [`step`](Self::step) has just simulated.
    pub(crate) fn events(&self) -> &[G::Event] {
        &self.events
    }

    pub(crate) fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    pub(crate) fn no_majority_from(&self) -> Option<Tick> {
        self.no_majority_from
    }

    /// Why the replay ended, once its end has been taken.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    #[cold]
    fn diverge(&mut self, false_claim: &'static str) -> &mut Divergence {
        let tick = self.tick;
        let first = Divergence { tick, fields_tick: None, fields: Vec::new(), false_claim };
        self.divergence.get_or_insert(first)
    }

    fn check_keyframe(&mut self, game: &G, recorded: &[u8]) {
        if recorded == self.checksummer.encoded() || self.diverge(WRONG_STATE).fields_tick.is_some()
        {
            return;
        }
        if let Ok(recorded) = game::decode_state(game, recorded) {
            let fields =
                diff_fields(&game.describe_state(&recorded), &game.describe_state(&self.state));
            self.diverge_in(WRONG_STATE, fields);
        }
    }

    fn check_end(&mut self, game: &G, end: &End, offset: u64) -> Result<(), ReadError> {
        let claimed: G::Outcome = serde_json::from_str(&end.outcome_json).map_err(|error| {
            ReadError::corrupt(offset, format!("the outcome is not one of this game: {error}"))
        })?;
        let outcome = game.outcome(&self.state);
        if self.divergence.is_none() && claimed != outcome {
            let fields = diff_outcomes(&claimed, &outcome);
            self.diverge_in("the simulated outcome is not the recorded one", fields);
        }
        if end.ending == Ending::MatchOver && !game.is_over(&self.state) {
            self.diverge("the replay says that the match is over, and it is not");
        }
        self.ending = Some(end.ending);
        Ok(())
    }

    fn diverge_in(&mut self, false_claim: &'static str, fields: Vec<FieldDiff>) {
        let tick = self.tick;
        let divergence = self.diverge(false_claim);
        (divergence.fields_tick, divergence.fields) = (Some(tick), fields);
    }
}
