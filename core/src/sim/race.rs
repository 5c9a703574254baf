//! The platformer as a [`Game`].

use serde::{Deserialize, Serialize};

use super::{Event, Input, Platformer, Player, State, describe, encoding};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::{Game, Stored, Tick, Version};
use crate::level::RULES;

/// How far a match of the [`Platformer`] has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The last stage that was reached.
    pub stage: usize,
    /// For each slot, the tick of the match on which the player reached that stage's goal.
    pub finished: Vec<Option<Tick>>,
}

impl Game for Platformer {
    const ID: &'static str = "foothold";
    const VERSIONS: &'static [Version] = &[RULES];
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = Outcome;

    fn players(&self) -> usize {
        self.setup().players()
    }

    fn tick_rate(&self) -> u32 {
        self.stages()[0].def().tick_rate
    }

    fn versions(&self) -> Vec<Version> {
        let newest = self.stages().iter().map(|level| level.def().rules).fold(1, u32::max);
        vec![RULES.with_number(newest)]
    }

    fn encode_content(&self, out: &mut Encoder) {
        encoding::encode_stages(self.stages(), out);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        encoding::encode_setup(self.setup(), out);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let setup = encoding::decode_setup(stored.players, &mut stored.setup)?;
        Self::with_stages(encoding::decode_stages(&mut stored.content)?, setup)
            .map_err(|error| DecodeError::invalid(error.to_string()))
    }

    fn start(&self) -> State {
        let mut state = State::empty();
        state.players.extend((0..self.players()).map(|slot| self.new_player(0, slot, None)));
        state.changes.cycles.start(&self.stages()[0]);
        let mut events: Vec<Event> = Vec::new();
        let mut world = self.world(&mut state, &mut events);
        for slot in 0..self.players() {
            world.bring_into_play(slot);
        }
        state
    }

    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        let mut world = self.world(state, events);
        world.tick(inputs);
        world.advance_stage();
    }

    #[inline]
    fn encode_state(&self, state: &State, out: &mut Encoder) {
        encoding::encode_state(state, out);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<State, DecodeError> {
        encoding::decode_state(self, sections)
    }

    /// A choice is the name of a profile that every stage has.
    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        let name = String::from_utf8_lossy(choice);
        let Some(level) = self.stages().iter().find(|it| it.profile_named(&name).is_none()) else {
            return Ok(());
        };
        let known: Vec<_> = level.def().profiles.iter().map(|profile| &profile.name).collect();
        Err(format!("the level has no profile {name:?}; its profiles are {known:?}"))
    }

    fn apply_choice(&self, state: &mut State, slot: usize, choice: &[u8]) {
        let mut events: Vec<Event> = Vec::new();
        // An unknown name, or a size that does not fit where the player stands, changes nothing.
        let _ = self
            .world(state, &mut events)
            .set_profile(slot, Some(&String::from_utf8_lossy(choice)));
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome {
            stage: state.stage(),
            finished: state.players.iter().map(Player::finished).collect(),
        }
    }

    #[inline]
    fn is_over(&self, state: &State) -> bool {
        state.stage() + 1 == self.stages().len() && state.is_stage_cleared()
    }

    fn describe_state<'a>(&'a self, state: &'a State) -> impl Serialize + 'a {
        describe::state(self.view(state))
    }

    fn describe_setup(&self) -> impl Serialize + '_ {
        self.setup()
    }

    fn describe_event<'a>(&'a self, event: &'a Event) -> impl Serialize + 'a {
        describe::event(self.stages(), event)
    }
}
