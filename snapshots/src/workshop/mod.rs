//! A small game that embeds the platformer, to reach the mechanics that no level alone can.
//!
//! It stands for a program that was written against the first release. It must go on compiling, and
//! its replay must go on verifying, with no change here.

mod rules;

use foothold::Game;
use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Stored, Version};
use foothold::level::RULES;
use foothold::sim::{self, FIRST_FREE_TAG, Input, Platformer};
use serde::Serialize;

pub use rules::dash;

/// The game.
#[derive(Debug)]
pub struct Workshop(pub Platformer);

/// What changes.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    /// The platformer's part.
    pub world: sim::State,
    /// The answers of all queries, folded together, so that the checksum covers them.
    pub answers: u64,
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    /// In the platformer.
    World(sim::Event),
    /// The call with this name had an effect, or found something.
    Called(&'static str),
}

impl From<sim::Event> for Event {
    fn from(event: sim::Event) -> Self {
        Self::World(event)
    }
}

impl Game for Workshop {
    const ID: &'static str = "workshop";
    const VERSIONS: &'static [Version] = &[RULES, Version::new("workshop", 1)];
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = u64;

    fn players(&self) -> usize {
        self.0.players()
    }

    fn tick_rate(&self) -> u32 {
        self.0.tick_rate()
    }

    fn encode_content(&self, out: &mut Encoder) {
        self.0.encode_content(out);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        self.0.encode_setup(out);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        Platformer::decode(stored).map(Self)
    }

    fn start(&self) -> State {
        State { world: self.0.start(), answers: 0 }
    }

    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        rules::step(&self.0, state, inputs, events);
    }

    fn encode_state(&self, state: &State, out: &mut Encoder) {
        self.0.encode_state(&state.world, out);
        out.section(FIRST_FREE_TAG, &state.answers);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<State, DecodeError> {
        let world = self.0.decode_state(sections)?;
        Ok(State { world, answers: sections.section(FIRST_FREE_TAG)? })
    }

    fn outcome(&self, state: &State) -> u64 {
        state.answers
    }

    fn is_over(&self, _: &State) -> bool {
        false
    }
}
