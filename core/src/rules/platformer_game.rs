use std::ops::RangeInclusive;

use serde::Serialize;

use super::shared::{check_players, choices, stored_version};
use super::{Event, Input, InvalidGame, Outcome, PlatformerRules, State, Turn};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::{Game, MAX_PLAYERS, Stored, Version};
use crate::level::RULES;
use crate::present::Presentable;
use crate::sim::{self, EventKind, FIRST_FREE_TAG, Platformer};

/// The section of the game's own, in its content and in a state.
const OWN: u8 = FIRST_FREE_TAG;
/// A state has this section only between a choice and tick 1.
const FIRST_CHOICES: u8 = OWN + 1;

/// The [`Game`] of some [`PlatformerRules`].
#[derive(Clone, Debug)]
pub struct PlatformerGame<R> {
    rules: R,
    platformer: Platformer,
    version: u32,
}

impl<R: PlatformerRules> PlatformerGame<R> {
    /// A match of the newest version of `rules`, on the levels and setup of `platformer`.
    ///
    /// # Errors
    ///
    /// If the number of players is out of range, or the rules' [`check`](PlatformerRules::check)
    /// refuses.
    pub fn new(rules: R, platformer: Platformer) -> Result<Self, InvalidGame> {
        Self { rules, platformer, version: R::VERSION }.checked()
    }

    fn checked(self) -> Result<Self, InvalidGame> {
        check_players(R::ID, R::PLAYERS, self.players())?;
        choices(self.platformer.setup())
            .try_for_each(|(_, it)| self.check_choice(it))
            .map_err(InvalidGame)?;
        R::check(&self).map(|()| self).map_err(InvalidGame)
    }

    /// State 0, in which the stage is laid out after the setup's choices and then these.
    fn start_with(&self, later: &[(u8, Vec<u8>)]) -> State<R::State> {
        let (world, own) = (self.platformer.start(), R::State::default());
        let mut state = State { world, own, first_choices: Vec::new() };
        let later = later.iter().map(|(slot, choice)| (usize::from(*slot), &choice[..]));
        for (slot, choice) in choices(self.platformer.setup()).chain(later) {
            R::apply_choice(self, &mut state, slot, choice);
        }
        let (inputs, mut events) =
            (&[Some(Input::default()); MAX_PLAYERS][..self.players()], Vec::new());
        let world = self.platformer.world(&mut state.world, &mut events);
        self.rules.begin_stage(&mut state.own, &mut Turn { game: self, world, inputs, unheard: 0 });
        state
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The levels and the setup.
    pub fn platformer(&self) -> &Platformer {
        &self.platformer
    }

    /// The [version](PlatformerRules::VERSION) that this match runs under: the newest, unless it
    /// comes from an old replay.
    pub fn version(&self) -> u32 {
        self.version
    }
}

impl<R: PlatformerRules> Game for PlatformerGame<R> {
    const ID: &'static str = R::ID;
    const VERSIONS: &'static [Version] = &[RULES, Version::new(R::ID, R::VERSION)];
    type State = State<R::State>;
    type Input = Input<R::Input>;
    type Event = Event<R::Event>;
    type Outcome = Outcome;

    fn players(&self) -> usize {
        self.platformer.players()
    }

    fn tick_rate(&self) -> u32 {
        self.platformer.tick_rate()
    }

    fn versions(&self) -> Vec<Version> {
        [self.platformer.versions(), vec![Version::new(R::ID, self.version)]].concat()
    }

    fn encode_content(&self, out: &mut Encoder) {
        self.platformer.encode_content(out);
        out.extensible(OWN, &self.rules);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        self.platformer.encode_setup(out);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let (version, platformer) = (stored_version(stored, R::ID)?, Platformer::decode(stored)?);
        Ok(Self { rules: stored.content.extensible(OWN)?, platformer, version }.checked()?)
    }

    fn start(&self) -> Self::State {
        self.start_with(&[])
    }

    fn step(
        &self,
        state: &mut Self::State,
        inputs: &[Option<Self::Input>],
        events: &mut Vec<Self::Event>,
    ) {
        if !state.first_choices.is_empty() {
            *state = self.start_with(&state.first_choices);
        }
        let State { world, own, .. } = state;
        let (tick, old_events) = (world.tick(), events.len());
        let world = self.platformer.world(world, events);
        let mut turn = Turn { game: self, world, inputs, unheard: old_events };
        self.rules.step(own, &mut turn);
        if turn.world.state().tick() == tick {
            turn.move_world();
        }
        if R::IS_RACE {
            turn.world.advance_stage();
        }
        let mut news = turn.world.events()[old_events..].iter().filter_map(Self::world_event);
        if news.any(|event| event.kind == EventKind::StageEntered) {
            self.rules.begin_stage(own, &mut turn);
        }
    }

    fn encode_state(&self, state: &Self::State, out: &mut Encoder) {
        self.platformer.encode_state(&state.world, out);
        out.extensible(OWN, &state.own);
        out.unless_default(FIRST_CHOICES, &state.first_choices);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<Self::State, DecodeError> {
        let world = self.platformer.decode_state(sections)?;
        let own = sections.extensible(OWN)?;
        let state = State { world, own, first_choices: sections.or_default(FIRST_CHOICES)? };
        for (slot, choice) in &state.first_choices {
            if state.world.tick() > 0 || usize::from(*slot) >= self.players() || choice.is_empty() {
                return Err(DecodeError::invalid(format!(
                    "slot {slot} can have no such choice now"
                )));
            }
            self.check_choice(choice).map_err(DecodeError::invalid)?;
        }
        R::check_state(self, &state).map(|()| state).map_err(DecodeError::invalid)
    }

    fn copy_state(from: &Self::State, to: &mut Self::State) {
        to.world.clone_from(&from.world);
        to.own.clone_from(&from.own);
        to.first_choices.clone_from(&from.first_choices);
    }

    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        R::check_choice(self, choice)
    }

    fn apply_choice(&self, state: &mut Self::State, slot: usize, choice: &[u8]) {
        if slot < self.players() {
            R::apply_choice(self, state, slot, choice);
            if state.world.tick() == 0 {
                state.first_choices.push((slot as u8, choice.into()));
            }
        }
    }

    fn outcome(&self, state: &Self::State) -> Outcome {
        let sim::Outcome { stage, finished, .. } = self.platformer.outcome(&state.world);
        Outcome { stage, finished, scores: R::scores(self, state) }
    }

    fn is_over(&self, state: &Self::State) -> bool {
        R::is_over(self, state)
    }

    fn describe_state<'a>(&'a self, state: &'a Self::State) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Described<W, S> {
            #[serde(flatten)]
            world: W,
            own: S,
        }
        Described { world: self.platformer.describe_state(&state.world), own: &state.own }
    }

    fn describe_setup(&self) -> impl Serialize + '_ {
        self.platformer.describe_setup()
    }

    fn describe_event<'a>(&'a self, event: &'a Self::Event) -> impl Serialize + 'a {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Described<W, E> {
            World(W),
            Own(E),
        }
        match event {
            Event::World(event) => Described::World(self.platformer.describe_event(event)),
            Event::Own(event) => Described::Own(event),
        }
    }
}

impl<R: PlatformerRules> Presentable for PlatformerGame<R> {
    const PLAYERS: RangeInclusive<usize> = R::PLAYERS;

    fn platformer(&self) -> Option<&Platformer> {
        Some(&self.platformer)
    }

    fn world(state: &Self::State) -> Option<&sim::State> {
        Some(&state.world)
    }

    fn pad(input: &mut Self::Input) -> Option<&mut sim::Input> {
        Some(&mut input.pad)
    }

    fn world_event(event: &Self::Event) -> Option<&sim::Event> {
        if let Event::World(event) = event { Some(event) } else { None }
    }
}
