//! The meddling as a game.

use foothold::Game;
use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Stored, Version};
use foothold::sim::{Event, Input, Platformer, State};

use super::generate::{Lens, meddle};

pub(super) struct Meddled(pub(super) Platformer);

impl Game for Meddled {
    const ID: &'static str = "meddled";
    const VERSIONS: &'static [Version] = Platformer::VERSIONS;
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = ();

    /// The calls come last, so that what they leave for the next step is saved and encoded.
    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        let mut world = self.0.world(state, events);
        world.step(inputs);
        meddle(&mut world, self.0.setup().seed(), Lens::default());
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

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        Platformer::decode(stored).map(Self)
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

    fn outcome(&self, _: &State) {}

    fn is_over(&self, _: &State) -> bool {
        false
    }
}
