use std::ops::RangeInclusive;

use serde::Serialize;

use super::shared::{check_players, choices, stored_version};
use super::{InvalidGame, SerdeRules};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::{Game, MAX_PLAYERS, MAX_TICK_RATE, Stored, Version};
use crate::present::Presentable;
use crate::sim::Setup;

/// The only section of the content and of a state.
const OWN: u8 = 1;
// The sections of the setup.
const SEED: u8 = 1;
const PROFILES: u8 = 2;

/// The [`Game`] of some [`SerdeRules`].
#[derive(Clone, Debug)]
pub struct SerdeGame<R> {
    rules: R,
    setup: Setup,
    version: u32,
}

impl<R: SerdeRules> SerdeGame<R> {
    /// A match of the newest version of `rules`.
    ///
    /// # Errors
    ///
    /// If the number of players is out of range, or the rules' [`check`](SerdeRules::check) refuses.
    pub fn new(rules: R, setup: Setup) -> Result<Self, InvalidGame> {
        Self { rules, setup, version: R::VERSION }.checked()
    }

    fn checked(self) -> Result<Self, InvalidGame> {
        const { assert!(R::TICK_RATE >= 1 && R::TICK_RATE <= MAX_TICK_RATE) };
        check_players(R::ID, R::PLAYERS, self.setup.players())?;
        choices(&self.setup).try_for_each(|(_, it)| self.check_choice(it)).map_err(InvalidGame)?;
        R::check(&self).map(|()| self).map_err(InvalidGame)
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The players, the seed and the profiles.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The [version](SerdeRules::VERSION) that this match runs under: the newest, unless it comes
    /// from an old replay.
    pub fn version(&self) -> u32 {
        self.version
    }
}

impl<R: SerdeRules> Game for SerdeGame<R> {
    const ID: &'static str = R::ID;
    const VERSIONS: &'static [Version] = &[Version::new(R::ID, R::VERSION)];
    type State = R::State;
    type Input = R::Input;
    type Event = R::Event;
    type Outcome = R::Outcome;

    fn players(&self) -> usize {
        self.setup.players()
    }

    fn tick_rate(&self) -> u32 {
        R::TICK_RATE
    }

    fn versions(&self) -> Vec<Version> {
        vec![Version::new(R::ID, self.version)]
    }

    fn encode_content(&self, out: &mut Encoder) {
        out.extensible(OWN, &self.rules);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        let profiles: [_; MAX_PLAYERS] = std::array::from_fn(|slot| self.setup.profile(slot));
        out.section(SEED, &self.setup.seed());
        out.unless_default(PROFILES, &profiles);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let version = stored_version(stored, R::ID)?;
        let setup = Setup::new(stored.players).with_seed(stored.setup.section(SEED)?);
        let profiles: [Option<String>; MAX_PLAYERS] = stored.setup.or_default(PROFILES)?;
        let chosen =
            profiles.into_iter().enumerate().filter_map(|(slot, name)| Some((slot, name?)));
        let setup = chosen.fold(setup, |setup, (slot, name)| setup.with_profile(slot, name));
        Ok(Self { rules: stored.content.extensible(OWN)?, setup, version }.checked()?)
    }

    fn start(&self) -> R::State {
        let mut state = R::start(self);
        choices(&self.setup).for_each(|(slot, it)| self.apply_choice(&mut state, slot, it));
        state
    }

    fn step(&self, state: &mut R::State, inputs: &[Option<R::Input>], events: &mut Vec<R::Event>) {
        R::step(self, state, inputs, events);
    }

    fn encode_state(&self, state: &R::State, out: &mut Encoder) {
        out.extensible(OWN, state);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<R::State, DecodeError> {
        let state = sections.extensible(OWN)?;
        R::check_state(self, &state).map(|()| state).map_err(DecodeError::invalid)
    }

    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        R::check_choice(self, choice)
    }

    fn apply_choice(&self, state: &mut Self::State, slot: usize, choice: &[u8]) {
        if slot < self.players() {
            R::apply_choice(self, state, slot, choice);
        }
    }

    fn outcome(&self, state: &R::State) -> R::Outcome {
        R::outcome(self, state)
    }

    fn is_over(&self, state: &R::State) -> bool {
        R::is_over(self, state)
    }

    fn describe_setup(&self) -> impl Serialize + '_ {
        &self.setup
    }
}

impl<R: SerdeRules> Presentable for SerdeGame<R> {
    const PLAYERS: RangeInclusive<usize> = R::PLAYERS;

    fn setup(&self) -> Setup {
        self.setup.clone()
    }
}
