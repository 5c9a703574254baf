//! A game that makes the calls which came after the first release. Like the workshop, whose state
//! and events it shares, it must go on compiling and verifying with no change here.

mod rules;

use foothold::Game;
use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Stored, Version};
use foothold::level::RULES;
use foothold::sim::Input;

use crate::workshop::{Event, State, Workshop};

/// The game. It takes all but its step from the workshop.
#[derive(Debug)]
pub struct Armoury(pub Workshop);

impl Game for Armoury {
    const ID: &'static str = "armoury";
    const VERSIONS: &'static [Version] = &[RULES];
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = u64;

    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        rules::step(&self.0.0, state, inputs, events);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        Workshop::decode(stored).map(Self)
    }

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

    fn start(&self) -> State {
        self.0.start()
    }

    fn encode_state(&self, state: &State, out: &mut Encoder) {
        self.0.encode_state(state, out);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<State, DecodeError> {
        self.0.decode_state(sections)
    }

    fn outcome(&self, state: &State) -> u64 {
        state.answers
    }

    fn is_over(&self, _: &State) -> bool {
        false
    }
}
