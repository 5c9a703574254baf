//! A small game that is not the platformer, to show that replays, rollback and netplay serve any.

#![allow(dead_code, unused_macros, reason = "each test binary uses its own part")]

use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Game, Stored, Tick, Version, work};
use serde::{Deserialize, Serialize};

pub(crate) const HEAD_START: u64 = 1_000_000;

/// Each player adds their input to a score. Bit 0 is a button, and pressing it is an event.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) title: String,
    /// The match is over when a score reaches this.
    pub(crate) target: u64,
    /// Content that only takes up room.
    pub(crate) ballast: Vec<u8>,
    /// The work of adding one to a score, and a thousandth of that of loading.
    pub(crate) toll: usize,
    pub(crate) players: usize,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TallyState {
    pub(crate) tick: Tick,
    pub(crate) scores: Vec<u64>,
    pub(crate) held: Vec<Option<u8>>,
    /// Depends on every input and absence so far.
    pub(crate) history: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Pressed {
    pub(crate) player: usize,
}

impl Tally {
    pub(crate) fn endless(players: usize) -> Self {
        let (title, ballast) = ("Tally".into(), Vec::new());
        Self { title, target: u64::MAX, ballast, toll: 0, players, seed: 1 }
    }
}

impl Game for Tally {
    const ID: &'static str = "tally";
    const VERSIONS: &'static [Version] = &[Version::new("tally", 1)];
    type State = TallyState;
    type Input = u8;
    type Event = Pressed;
    type Outcome = Vec<u64>;

    fn players(&self) -> usize {
        self.players
    }

    fn tick_rate(&self) -> u32 {
        60
    }

    fn encode_content(&self, out: &mut Encoder) {
        out.label(1, &self.title);
        out.section(2, &(self.target, &self.ballast));
        out.unless_default(3, &self.toll);
    }

    fn encode_setup(&self, out: &mut Encoder) {
        out.section(1, &self.seed);
    }

    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError> {
        let title = stored.content.section(1)?;
        let (target, ballast) = stored.content.section(2)?;
        let (toll, seed) = (stored.content.or_default::<usize>(3)?, stored.setup.section(1)?);
        work::spend(toll.saturating_mul(1000));
        Ok(Self { title, target, ballast, toll, players: stored.players, seed })
    }

    fn start(&self) -> TallyState {
        let (scores, held) = (vec![0; self.players], vec![Some(0); self.players]);
        TallyState { tick: 0, scores, held, history: self.seed }
    }

    fn step(&self, state: &mut TallyState, inputs: &[Option<u8>], events: &mut Vec<Pressed>) {
        state.tick = state.tick.wrapping_add(1);
        for (player, &input) in inputs.iter().enumerate() {
            let buttons = input.unwrap_or(0);
            if buttons & !state.held[player].unwrap_or(0) & 1 == 1 {
                events.push(Pressed { player });
            }
            work::spend(self.toll.saturating_mul(buttons.into()));
            state.held[player] = input;
            state.scores[player] = state.scores[player].saturating_add(buttons.into());
            let seen = input.map_or(256, u64::from);
            state.history =
                state.history.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(seen);
        }
    }

    fn encode_state(&self, state: &TallyState, out: &mut Encoder) {
        out.section(1, state);
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<TallyState, DecodeError> {
        let state: TallyState = sections.section(1)?;
        if state.scores.len() != self.players || state.held.len() != self.players {
            return Err(DecodeError::invalid("the state has another number of players"));
        }
        Ok(state)
    }

    /// A choice is a head start, of at most the target.
    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        let is_fair = u64::from(choice[0]) * HEAD_START < self.target && choice.len() == 1;
        if is_fair { Ok(()) } else { Err("that head start is too large".to_owned()) }
    }

    fn apply_choice(&self, state: &mut TallyState, slot: usize, choice: &[u8]) {
        state.scores[slot] = u64::from(choice[0]) * HEAD_START;
    }

    fn outcome(&self, state: &TallyState) -> Vec<u64> {
        state.scores.clone()
    }

    fn is_over(&self, state: &TallyState) -> bool {
        state.scores.iter().any(|&score| score >= self.target)
    }
}

/// The methods of [`Game`] in which a newtype of [`Tally`] does not differ from it.
macro_rules! forward_to_tally {
    () => {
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

        fn decode(stored: &mut foothold::game::Stored<'_>) -> Result<Self, DecodeError> {
            Tally::decode(stored).map(Self)
        }

        fn start(&self) -> TallyState {
            self.0.start()
        }

        fn outcome(&self, state: &TallyState) -> Vec<u64> {
            self.0.outcome(state)
        }

        fn is_over(&self, state: &TallyState) -> bool {
            self.0.is_over(state)
        }
    };
}
#[allow(unused_imports, reason = "each test binary uses its own part")]
pub(crate) use forward_to_tally;
