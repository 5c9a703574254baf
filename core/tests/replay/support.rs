//! Matches to record, a patched game, and the means to take a replay apart.

use std::cell::Cell;

use foothold::codec::{DecodeError, Decoder, Encoder};
use foothold::game::{Game, GameInput, Tick, Version};
use foothold::math::Random;
use foothold::replay::{
    self, Ending, Limits, RecordOptions, Recorder, Replay, Verdict, VerifyOptions,
};
use serde::Serialize;

use crate::common::{Pressed, Tally, TallyState, forward_to_tally};

/// A row for each tick.
pub(crate) type Inputs<I> = Vec<Vec<Option<I>>>;

/// Each player changes input every eight ticks or so, and is now and then absent.
pub(crate) fn inputs<I: GameInput>(players: usize, ticks: Tick, seed: u64) -> Inputs<I> {
    let mut random = Random::new(seed);
    let mut row = vec![Some(I::default()); players];
    let next_row = |_| {
        for input in &mut row {
            if random.chance(1, 8) {
                let bytes = random.next_u64().to_le_bytes();
                *input = random.chance(49, 50).then(|| I::read(&bytes[..I::BYTES]));
            }
        }
        row.clone()
    };
    (0..ticks).map(next_row).collect()
}

/// The state after each tick, from 0.
pub(crate) fn states<G: Game>(game: &G, inputs: &Inputs<G::Input>) -> Vec<G::State> {
    let mut states = vec![game.start()];
    for row in inputs {
        let mut state = states[states.len() - 1].clone();
        game.step(&mut state, row, &mut Vec::new());
        states.push(state);
    }
    states
}

/// Records from tick `first`, and lets `meddle` change the state after each tick.
pub(crate) fn record_with<G: Game>(
    game: &G,
    inputs: &Inputs<G::Input>,
    first: Tick,
    meddle: impl Fn(Tick, &mut G::State),
) -> Vec<u8> {
    let (skipped, recorded) = inputs.split_at(first as usize);
    let mut state = states(game, &skipped.to_vec()).pop().unwrap();
    meddle(first, &mut state);
    let options = RecordOptions::default();
    let mut recorder = Recorder::resume(game, Vec::new(), &options, first, &state).unwrap();
    for row in recorded {
        if game.is_over(&state) {
            break;
        }
        game.step(&mut state, row, &mut Vec::new());
        meddle(recorder.tick() + 1, &mut state);
        recorder.record(game, row, &state).unwrap();
    }
    let ending = if game.is_over(&state) { Ending::MatchOver } else { Ending::Stopped };
    recorder.finish(game, &state, ending).unwrap()
}

pub(crate) fn record<G: Game>(game: &G, inputs: &Inputs<G::Input>) -> Vec<u8> {
    record_with(game, inputs, 0, |_, _| {})
}

/// Two players of [`Tally`].
pub(crate) fn duel(ticks: Tick) -> Vec<u8> {
    record(&Tally::endless(2), &inputs(2, ticks, 1))
}

/// The [`duel`] of a peer whose second score gains 1,000 at `bad_tick`.
pub(crate) fn desynced_duel(ticks: Tick, bad_tick: Tick) -> Vec<u8> {
    record_with(&Tally::endless(2), &inputs(2, ticks, 1), 0, |tick, state| {
        state.scores[1] += if tick == bad_tick { 1000 } else { 0 };
    })
}

/// The [`duel`] of a spectator who came at tick `first`.
pub(crate) fn partial_duel(ticks: Tick, first: Tick) -> Vec<u8> {
    record_with(&Tally::endless(2), &inputs(2, ticks, 1), first, |_, _| {})
}

pub(crate) fn verify(bytes: &[u8]) -> Verdict<Vec<u64>> {
    replay::verify::<Tally>(bytes, &VerifyOptions::default()).unwrap()
}

pub(crate) fn open(bytes: &[u8]) -> Replay<Tally> {
    Replay::open(bytes, Limits::default()).unwrap()
}

pub(crate) fn trace(bytes: &[u8], ticks: impl std::ops::RangeBounds<Tick>) -> String {
    let mut text = Vec::new();
    open(bytes).trace(ticks, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

pub(crate) const PREAMBLE_BYTES: usize = 14;
pub(crate) const FRAME_BYTES: usize = 13;

/// The kind and body of each chunk.
pub(crate) type Chunks = Vec<(u8, Vec<u8>)>;

pub(crate) fn split(replay: &[u8]) -> Chunks {
    let (mut chunks, mut rest) = (Vec::new(), &replay[PREAMBLE_BYTES..]);
    while let [kind, a, b, c, d, _, _, _, _, tail @ ..] = rest {
        let length = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
        chunks.push((*kind, tail[..length].to_vec()));
        rest = &tail[length + 4..];
    }
    chunks
}

/// Follows each piece with the running CRC.
pub(crate) fn seal(pieces: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let (mut bytes, mut crc) = (Vec::new(), crc32fast::Hasher::new());
    for piece in pieces {
        crc.update(&piece);
        bytes.extend(piece.into_iter().chain(crc.clone().finalize().to_le_bytes()));
    }
    bytes
}

pub(crate) fn preamble(format: u16) -> Vec<u8> {
    [&b"\x89FHR\r\n\x1a\n"[..], &format.to_le_bytes()].concat()
}

pub(crate) fn head(kind: u8, length: u32) -> Vec<u8> {
    [&[kind][..], &length.to_le_bytes()].concat()
}

/// Changes the chunks of a replay, and makes its CRCs right again.
pub(crate) fn forge(replay: &[u8], change: impl FnOnce(&mut Chunks)) -> Vec<u8> {
    let mut chunks = split(replay);
    change(&mut chunks);
    let pieces = chunks.into_iter().flat_map(|(kind, body)| [head(kind, body.len() as u32), body]);
    seal([preamble(1)].into_iter().chain(pieces))
}

/// The input of [`Patched`]: the old buttons, and a new byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Wide {
    buttons: u8,
    bonus: u8,
}

impl GameInput for Wide {
    const BYTES: usize = 2;

    fn write(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&[self.buttons, self.bonus]);
    }

    fn read(bytes: &[u8]) -> Self {
        Self { buttons: bytes[0], bonus: bytes[1] }
    }

    fn latch(self, _earlier: Self) -> Self {
        self
    }
}

thread_local! {
    /// How many steps [`Patched`] has taken on this thread.
    pub(crate) static STEPS: Cell<u32> = const { Cell::new(0) };
}

/// The next generation of [`Tally`], whose input has grown. Its ballast pads the states that
/// become keyframes and snapshots; padding every state would only make tests slow.
#[derive(Debug)]
pub(crate) struct Patched(pub(crate) Tally);

impl Game for Patched {
    const ID: &'static str = Tally::ID;
    const VERSIONS: &'static [Version] = &[Version::new("tally", 2)];
    type State = TallyState;
    type Input = Wide;
    type Event = Pressed;
    type Outcome = Vec<u64>;

    forward_to_tally!();

    fn step(&self, state: &mut TallyState, inputs: &[Option<Wide>], events: &mut Vec<Pressed>) {
        STEPS.set(STEPS.get() + 1);
        let mut buttons = [None; 8];
        for (player, input) in inputs.iter().enumerate() {
            buttons[player] = input.map(|input| input.buttons);
            state.scores[player] += input.map_or(0, |input| u64::from(input.bonus));
        }
        self.0.step(state, &buttons[..inputs.len()], events);
    }

    fn encode_state(&self, state: &TallyState, out: &mut Encoder) {
        self.0.encode_state(state, out);
        let is_kept = state.tick.is_multiple_of(600) || state.tick.is_multiple_of(256);
        if is_kept && !self.0.ballast.is_empty() {
            out.section(2, str::from_utf8(&self.0.ballast).unwrap());
        }
    }

    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<TallyState, DecodeError> {
        let state = self.0.decode_state(sections)?;
        sections.optional::<String>(2).map(|_| state)
    }

    /// The first score as a fixed-point number, in a field that does not sort first.
    fn describe_state<'a>(&'a self, state: &'a TallyState) -> impl Serialize + 'a {
        #[derive(Serialize)]
        struct Described {
            x: foothold::math::Fx,
            age: Tick,
        }
        Described { x: foothold::math::Fx::from_bits(state.scores[0] as i64), age: state.tick }
    }
}
