//! The race as Foothold sees it.

use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Game, Stored, Version};
use foothold::level::RULES;
use foothold::sim::{FIRST_FREE_TAG, Platformer};
use serde::Serialize;

use crate::race::GENERATION;
use crate::rules::Turn;
use crate::{Beetle, Character, CoinRace, Event, Input, Outcome, Racer, State, Streak};

// The sections of a stored state. Once released, none may change.
const RACERS: u8 = FIRST_FREE_TAG;
const COINS_TAKEN: u8 = FIRST_FREE_TAG + 1;
const BEETLES: u8 = FIRST_FREE_TAG + 2;
const STREAKS: u8 = FIRST_FREE_TAG + 3;

impl Game for CoinRace {
    const ID: &'static str = "coin-race";
    const VERSIONS: &'static [Version] = &[RULES, GENERATION];

    type State = State;
    type Input = Input;
    type Event = Event;
    type Outcome = Outcome;

    fn players(&self) -> usize {
        self.platformer.players()
    }

    fn tick_rate(&self) -> u32 {
        self.platformer.tick_rate()
    }

    fn versions(&self) -> Vec<Version> {
        [self.platformer.versions(), vec![GENERATION.with_number(self.generation)]].concat()
    }

    fn encode_content(&self, out: &mut Encoder) {
        self.platformer.encode_content(out);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        self.platformer.encode_setup(out);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let generation = stored.version(GENERATION.name());
        let generation = generation.ok_or_else(|| DecodeError::invalid("it has no generation"))?;
        Self::on(Platformer::decode(stored)?, generation).map_err(DecodeError::invalid)
    }

    fn start(&self) -> State {
        let mut state = State {
            world: self.platformer.start(),
            racers: vec![Racer::default(); self.players()],
            coins_taken: Vec::new(),
            beetles: Vec::new(),
            streaks: Default::default(),
        };
        Turn::new(self, &mut state, &mut Vec::new()).begin_stage();
        state
    }

    fn step(&self, state: &mut State, inputs: &[Option<Input>], events: &mut Vec<Event>) {
        Turn::new(self, state, events).play(inputs);
    }

    fn encode_state(&self, state: &State, out: &mut Encoder) {
        // With no `..` here, in `copy_state` or in `describe_state`, the compiler points out each
        // place that a new field must go.
        let State { world, racers, coins_taken, beetles, streaks } = state;
        self.platformer.encode_state(world, out);
        out.section(RACERS, racers);
        out.section(COINS_TAKEN, coins_taken);
        out.section(BEETLES, beetles);
        // Generation 1 never has a streak, so its checksums stand.
        out.unless_default(STREAKS, streaks);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<State, DecodeError> {
        let state = State {
            world: self.platformer.decode_state(sections)?,
            racers: sections.section(RACERS)?,
            coins_taken: sections.section(COINS_TAKEN)?,
            beetles: sections.section(BEETLES)?,
            streaks: sections.or_default(STREAKS)?,
        };
        // The bytes may come from anyone, so check all that the rules use as an index.
        let course = &self.courses[state.world.stage()];
        let fits = state.racers.len() == self.players()
            && state.coins_taken.len() == course.coins.len()
            && state.beetles.iter().all(|beetle| beetle.patrol < course.patrols.len());
        if !fits {
            return Err(DecodeError::invalid("the racers, coins or beetles do not fit the stage"));
        }
        Ok(state)
    }

    /// Field by field, so that a rollback reuses memory.
    fn copy_state(from: &State, to: &mut State) {
        let State { world, racers, coins_taken, beetles, streaks } = to;
        world.clone_from(&from.world);
        racers.clone_from(&from.racers);
        coins_taken.clone_from(&from.coins_taken);
        beetles.clone_from(&from.beetles);
        *streaks = from.streaks;
    }

    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        Character::named(choice).ok_or("a character is hare or frog")?;
        self.platformer.check_choice(choice)
    }

    fn apply_choice(&self, state: &mut State, slot: usize, choice: &[u8]) {
        if Character::named(choice).is_some() {
            self.platformer.apply_choice(&mut state.world, slot, choice);
        }
    }

    fn outcome(&self, state: &State) -> Outcome {
        let race = self.platformer.outcome(&state.world);
        let scores = state.racers.iter().map(|racer| racer.score).collect();
        Outcome { scores, stage: race.stage, finished: race.finished }
    }

    fn is_over(&self, state: &State) -> bool {
        self.platformer.is_over(&state.world)
    }

    /// The platformer's own description, with the race's fields beside it.
    fn describe_state<'a>(&'a self, state: &'a State) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Described<'a, W> {
            #[serde(flatten)]
            world: W,
            racers: &'a [Racer],
            coins_taken: &'a [bool],
            beetles: &'a [Beetle],
            streaks: &'a [Streak],
        }
        let State { world, racers, coins_taken, beetles, streaks } = state;
        let world = self.platformer.describe_state(world);
        let streaks = &streaks[..racers.len()];
        Described { world, racers, coins_taken, beetles, streaks }
    }

    fn describe_setup(&self) -> impl Serialize + '_ {
        self.platformer.describe_setup()
    }

    fn describe_event<'a>(&'a self, event: &'a Event) -> impl Serialize + 'a {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Described<'a, W> {
            World(W),
            Race(&'a Event),
        }
        match event {
            Event::World(event) => Described::World(self.platformer.describe_event(event)),
            event => Described::Race(event),
        }
    }
}
