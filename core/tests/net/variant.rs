use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Game, Version};

use crate::common::{Pressed, Tally, TallyState, forward_to_tally};

pub(crate) const OTHER_GAME: u8 = 0;
pub(crate) const NEWER: u8 = 1;
/// It claims to be the same game, and scores a bonus on tick 50.
pub(crate) const UNDECLARED_PATCH: u8 = 2;
/// Its state takes many datagrams.
pub(crate) const BULKY: u8 = 3;

/// [`Tally`] with one difference.
pub(crate) struct Variant<const KIND: u8>(pub(crate) Tally);

impl<const KIND: u8> Game for Variant<KIND> {
    const ID: &'static str = if KIND == OTHER_GAME { "other" } else { Tally::ID };
    const VERSIONS: &'static [Version] =
        &[Version::new("tally", if KIND == NEWER { 2 } else { 1 })];
    type State = TallyState;
    type Input = u8;
    type Event = Pressed;
    type Outcome = Vec<u64>;

    forward_to_tally!();

    fn step(&self, state: &mut TallyState, inputs: &[Option<u8>], events: &mut Vec<Pressed>) {
        self.0.step(state, inputs, events);
        state.scores[0] += u64::from(KIND == UNDECLARED_PATCH && state.tick == 50);
    }

    fn encode_state(&self, state: &TallyState, out: &mut Encoder) {
        self.0.encode_state(state, out);
        if KIND == BULKY {
            out.section(2, &"ballast".repeat(10_000));
        }
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<TallyState, DecodeError> {
        let state = self.0.decode_state(sections)?;
        sections.optional::<String>(2)?;
        Ok(state)
    }
}
