//! The platformer as a [`Game`].

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::census::Searches;
use super::{
    Body, Event, Input, Player, Setup, SetupError, State, View, World, describe, encoding,
};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::{Game, MAX_PLAYERS, Stored, Tick, Version};
use crate::level::{Level, RULES};
use crate::math::Rect;

/// The most levels in one match.
pub const MAX_STAGES: usize = 256;

/// The platformer's encodings keep to section tags below this. A game that embeds it writes its own
/// sections after the platformer's, with tags from here up.
pub const FIRST_FREE_TAG: u8 = 128;

/// One or several levels and a [`Setup`]. Clones share the levels.
///
/// As a [`Game`] it is a race: when all who are present have reached a goal, the next stage begins,
/// and after the last the match is over. A game with rules of its own holds one, and steps it
/// through a [`World`].
#[derive(Clone, Debug)]
pub struct Platformer {
    stages: Arc<[Level]>,
    setup: Setup,
}

/// How far a match of the [`Platformer`] has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The last stage that was reached.
    pub stage: usize,
    /// For each slot, the tick of the match on which the player reached that stage's goal.
    pub finished: Vec<Option<Tick>>,
}

impl Platformer {
    /// A match on one level.
    ///
    /// # Errors
    ///
    /// If the number of players is out of range, or the level lacks a chosen profile.
    pub fn new(level: Level, setup: Setup) -> Result<Self, SetupError> {
        Self::with_stages(vec![level], setup)
    }

    /// A match on several levels, which starts on the first.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if the levels' number is out of range or their tick rates differ.
    pub fn with_stages(stages: Vec<Level>, setup: Setup) -> Result<Self, SetupError> {
        Self::checked(stages.into(), setup)
    }

    /// A match on the same levels with another setup.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_setup(&self, setup: Setup) -> Result<Self, SetupError> {
        Self::checked(Arc::clone(&self.stages), setup)
    }

    fn checked(stages: Arc<[Level]>, setup: Setup) -> Result<Self, SetupError> {
        if !(1..=MAX_PLAYERS).contains(&setup.players) {
            return Err(SetupError::Players(setup.players));
        } else if !(1..=MAX_STAGES).contains(&stages.len()) {
            return Err(SetupError::Stages(stages.len()));
        } else if let Some((&slot, _)) = setup.profiles.range(setup.players..).next() {
            return Err(SetupError::Slot(slot));
        }
        for (stage, level) in stages.iter().enumerate() {
            if level.def().tick_rate != stages[0].def().tick_rate {
                return Err(SetupError::TickRate(stage));
            }
            if let Some(name) =
                setup.profiles.values().find(|name| level.profile_named(name).is_none())
            {
                let known =
                    level.def().profiles.iter().map(|profile| profile.name.clone()).collect();
                return Err(SetupError::Profile { stage, name: name.clone(), known });
            }
        }
        Ok(Self { stages, setup })
    }

    /// The levels.
    #[inline]
    pub fn stages(&self) -> &[Level] {
        &self.stages
    }

    /// The setup.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Reads and queries one of this game's states.
    #[inline]
    pub fn view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { level: &self.stages[state.stage()], state }
    }

    /// Steps and changes one of this game's states. What happens is appended to `events`, which may
    /// hold your own event type.
    #[inline]
    pub fn world<'a, E: From<Event>>(
        &'a self,
        state: &'a mut State,
        events: &'a mut Vec<E>,
    ) -> World<'a, E> {
        World {
            game: self,
            level: &self.stages[state.stage()],
            state,
            events,
            searches: Searches::NONE,
        }
    }

    /// A player who waits at their spawn, with `profile` or else that of the setup.
    pub(super) fn new_player(&self, stage: usize, slot: usize, profile: Option<u8>) -> Player {
        let level = &self.stages[stage];
        let chosen = || level.profile_named(self.setup.profile(slot)?);
        let profile = profile.or_else(chosen).unwrap_or(0);
        let spawn = level.spawns()[slot % level.spawns().len()];
        let rect = Rect::standing_on(spawn.feet, level.tuning(profile).size);
        Player::new(Body::new(rect), spawn.facing, profile)
    }
}

impl Game for Platformer {
    const ID: &'static str = "foothold";
    const VERSIONS: &'static [Version] = &[RULES];
    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = Outcome;

    fn players(&self) -> usize {
        self.setup.players
    }

    fn tick_rate(&self) -> u32 {
        self.stages[0].def().tick_rate
    }

    fn versions(&self) -> Vec<Version> {
        let newest = self.stages.iter().map(|level| level.def().rules).fold(1, u32::max);
        vec![RULES.with_number(newest)]
    }

    fn encode_content(&self, out: &mut Encoder) {
        encoding::encode_stages(&self.stages, out);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        encoding::encode_setup(&self.setup, out);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let setup = encoding::decode_setup(stored.players, &mut stored.setup)?;
        Self::with_stages(encoding::decode_stages(&mut stored.content)?, setup)
            .map_err(|error| DecodeError::invalid(error.to_string()))
    }

    fn start(&self) -> State {
        let mut state = State::empty();
        state.players.extend((0..self.players()).map(|slot| self.new_player(0, slot, None)));
        state.changes.cycles.start(&self.stages[0]);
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
        let Some(level) = self.stages.iter().find(|it| it.profile_named(&name).is_none()) else {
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
        state.stage() + 1 == self.stages.len() && state.is_stage_cleared()
    }

    fn describe_state<'a>(&'a self, state: &'a State) -> impl Serialize + 'a {
        describe::state(self.view(state))
    }

    fn describe_setup(&self) -> impl Serialize + '_ {
        &self.setup
    }

    fn describe_event<'a>(&'a self, event: &'a Event) -> impl Serialize + 'a {
        describe::event(&self.stages, event)
    }
}
