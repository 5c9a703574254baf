use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Game, GameInput, Stored, Version};
use foothold::replay::{self, RecordOptions};
use foothold::rollback::{SyncCheck, SyncFault, SyncTest};
use serde::Serialize;

use crate::common::Tally;

const NONE: u8 = 0;
const RANDOM_START: u8 = 1;
const FIRST_RUN_DIFFERS: u8 = 2;
const EVENT_ONLY_ONCE: u8 = 3;
const COPY_SKIPS_FIELD: u8 = 4;
const COPY_KEEPS_LEFTOVERS: u8 = 5;
const ENCODING_SKIPS_FIELD: u8 = 6;
const ENCODING_SKIPS_HIDDEN_FIELD: u8 = 7;
const DECODING_REFUSES: u8 = 8;
const SETUP_SKIPS_FIELD: u8 = 9;
const SETUP_IS_NOT_READ: u8 = 10;
const INPUT_SKIPS_BUTTON: u8 = 11;

/// A game with one bug, which shows on tick 20.
#[derive(Default)]
struct Buggy<const BUG: u8> {
    outside_the_state: AtomicU32,
    boost: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
struct Pad<const BUG: u8> {
    dash: bool,
}

impl<const BUG: u8> GameInput for Pad<BUG> {
    const BYTES: usize = 1;

    fn write(self, bytes: &mut [u8]) {
        bytes[0] = u8::from(self.dash && BUG != INPUT_SKIPS_BUTTON);
    }

    fn read(bytes: &[u8]) -> Self {
        Self { dash: bytes[0] != 0 }
    }

    fn latch(self, _: Self) -> Self {
        self
    }
}

#[derive(Clone, Debug, Default, Serialize)]
struct State {
    tick: u32,
    x: u32,
    dash: u32,
    shots: Vec<u32>,
    #[serde(skip)]
    hidden: u32,
}

impl<const BUG: u8> Game for Buggy<BUG> {
    const ID: &'static str = "buggy";
    const VERSIONS: &'static [Version] = &[];
    type State = State;
    type Input = Pad<BUG>;
    type Event = u32;
    type Outcome = ();

    fn players(&self) -> usize {
        1
    }

    fn tick_rate(&self) -> u32 {
        60
    }

    fn encode_content(&self, _: &mut Encoder) {}

    fn encode_setup(&self, out: &mut Encoder) {
        out.unless_default(1, &(BUG == SETUP_IS_NOT_READ));
    }

    fn decode(_: &mut Stored<'_>) -> Result<Self, DecodeError> {
        Ok(Self::default())
    }

    fn start(&self) -> State {
        let x = if BUG == RANDOM_START { self.outside_the_state.fetch_add(1, Relaxed) } else { 0 };
        State { x, ..State::default() }
    }

    fn step(&self, state: &mut State, _: &[Option<Pad<BUG>>], events: &mut Vec<u32>) {
        state.tick += 1;
        state.x += std::mem::take(&mut state.hidden);
        if state.tick == 20 {
            (state.dash, state.hidden, state.shots) = (3, 1, vec![7]);
            let is_first = self.outside_the_state.fetch_add(1, Relaxed) == 0;
            state.x += u32::from(BUG == FIRST_RUN_DIFFERS && is_first) + self.boost;
            events.extend((BUG != EVENT_ONLY_ONCE || is_first).then_some(7));
        }
    }

    fn encode_state(&self, state: &State, out: &mut Encoder) {
        let dash = if BUG == ENCODING_SKIPS_FIELD { 0 } else { state.dash };
        let hidden = if BUG == ENCODING_SKIPS_HIDDEN_FIELD { 0 } else { state.hidden };
        out.section(1, &(state.tick, state.x, dash, &state.shots, hidden));
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<State, DecodeError> {
        let (tick, x, dash, shots, hidden) = sections.section(1)?;
        if BUG == DECODING_REFUSES && dash > 0 {
            return Err(DecodeError::invalid("the dash is too long"));
        }
        Ok(State { tick, x, dash, shots, hidden })
    }

    fn copy_state(from: &State, to: &mut State) {
        let old = std::mem::replace(to, from.clone());
        match BUG {
            COPY_SKIPS_FIELD => to.dash = old.dash,
            COPY_KEEPS_LEFTOVERS if from.shots.is_empty() => to.shots = old.shots,
            _ => {}
        }
    }

    fn outcome(&self, _: &State) {}

    fn is_over(&self, _: &State) -> bool {
        false
    }
}

fn fault<const BUG: u8>() -> Option<SyncFault> {
    let game = Buggy::<BUG> { boost: (BUG == SETUP_SKIPS_FIELD).into(), ..Buggy::default() };
    let mut test = SyncTest::new(&game, 4);
    (1..=40).try_for_each(|tick| test.step(&[Some(Pad { dash: tick == 20 })])).err()
}

#[track_caller]
fn assert_found<const BUG: u8>(check: SyncCheck, tick: u32, path: &str) {
    let fault = fault::<BUG>().unwrap();
    assert_eq!((fault.check, fault.tick, fault.fields[0].path()), (check, tick, path));
    assert!(fault.to_string().contains(path));
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(fault::<NONE>(), None);
    let game = Tally::endless(2);
    let mut test = SyncTest::new(&game, 8);
    (0..=255).for_each(|n| test.step(&[Some(n), (n % 9 > 2).then_some(1)]).unwrap());
    assert_eq!((test.tick(), test.state().tick), (256, 256));
}

#[test]
fn a_start_that_varies_is_found() {
    assert_found::<RANDOM_START>(SyncCheck::Start, 0, "x");
}

#[test]
fn a_bug_that_shows_only_in_a_ticks_first_execution_is_found() {
    assert_found::<FIRST_RUN_DIFFERS>(SyncCheck::Resimulation, 20, "x");
    assert_found::<EVENT_ONLY_ONCE>(SyncCheck::Resimulation, 20, "events[0]");
}

#[test]
fn a_copy_that_skips_a_field_or_keeps_leftovers_is_found() {
    assert_found::<COPY_SKIPS_FIELD>(SyncCheck::Copy, 20, "dash");
    assert_found::<COPY_KEEPS_LEFTOVERS>(SyncCheck::Copy, 17, "shots[0]");
}

#[test]
fn an_encoding_that_loses_a_field_is_found_even_if_only_the_future_shows_it() {
    assert_found::<ENCODING_SKIPS_FIELD>(SyncCheck::Encoding, 20, "dash");
    assert_found::<ENCODING_SKIPS_HIDDEN_FIELD>(SyncCheck::Encoding, 21, "x");
    assert!(fault::<DECODING_REFUSES>().unwrap().to_string().contains("the dash is too long"));
}

#[test]
fn a_game_that_a_joiner_would_rebuild_differently_is_found() {
    assert_found::<SETUP_SKIPS_FIELD>(SyncCheck::Game, 20, "x");
    assert!(fault::<SETUP_IS_NOT_READ>().unwrap().to_string().contains("section 1 is unknown"));
}

#[test]
fn an_input_that_loses_a_button_is_found_and_is_not_recorded() {
    assert_found::<INPUT_SKIPS_BUTTON>(SyncCheck::Input, 20, "inputs[0].dash");
    let (game, dash) = (Buggy::<INPUT_SKIPS_BUTTON>::default(), Some(Pad { dash: true }));
    let error =
        replay::record(&game, Vec::new(), &RecordOptions::default(), 9, |_, _| dash).unwrap_err();
    assert!(error.to_string().starts_with("player 0's input for tick 1"), "{error}");
}
