//! The state, input, events and outcome of a [`PlatformerGame`](super::PlatformerGame): each is the
//! platformer's, and the game's own.

use serde::{Deserialize, Serialize};

use crate::game::{GameInput, Tick};
use crate::sim;

/// All that changes in a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct State<S> {
    /// Bodies, platforms and the stage.
    pub world: sim::State,
    /// The game's own.
    pub own: S,
    /// By slot, what was chosen since state 0. Tick 1 lays the stage out again with them.
    #[serde(skip)]
    pub(super) first_choices: Vec<(u8, Vec<u8>)>,
}

/// What one player holds during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Input<I> {
    /// Running, jumping and the hook.
    pub pad: sim::Input,
    /// The game's own.
    pub own: I,
}

impl<I: Default> From<sim::Input> for Input<I> {
    fn from(pad: sim::Input) -> Self {
        Self { pad, own: I::default() }
    }
}

impl<I: GameInput> GameInput for Input<I> {
    const BYTES: usize = sim::Input::BYTES + I::BYTES;

    fn write(self, bytes: &mut [u8]) {
        let (pad, own) = bytes.split_at_mut(sim::Input::BYTES);
        self.pad.write(pad);
        self.own.write(own);
    }

    fn read(bytes: &[u8]) -> Self {
        let (pad, own) = bytes.split_at(sim::Input::BYTES);
        Self { pad: sim::Input::read(pad), own: I::read(own) }
    }

    fn latch(self, earlier: Self) -> Self {
        Self { pad: self.pad.latch(earlier.pad), own: self.own.latch(earlier.own) }
    }

    fn predict(self) -> Self {
        Self { pad: self.pad.predict(), own: self.own.predict() }
    }
}

/// Something that happened. It serialises as what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Event<E> {
    /// A jump, a death, a new stage or anything else that the platformer reports.
    World(sim::Event),
    /// The game's own.
    Own(E),
}

impl<E> From<sim::Event> for Event<E> {
    fn from(event: sim::Event) -> Self {
        Self::World(event)
    }
}

/// How far a match has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The last stage that was reached.
    pub stage: usize,
    /// For each slot, the tick of the match on which the player reached that stage's goal.
    pub finished: Vec<Option<Tick>>,
    /// The game's [scores](super::PlatformerRules::scores).
    pub scores: Vec<i64>,
}
