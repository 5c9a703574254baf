//! What changes during a race, what happens in it, and how it comes out.

use foothold::Tick;
use foothold::game::MAX_PLAYERS;
use foothold::level::Facing;
use foothold::sim::{self, BodyId};
use serde::{Deserialize, Serialize};

/// All that a tick may change.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    /// The platformer's part: bodies, platforms and the stage.
    pub world: sim::State,
    /// One for each player.
    pub racers: Vec<Racer>,
    /// For each coin of this stage, whether it is gone.
    pub coins_taken: Vec<bool>,
    /// This stage's living beetles.
    pub beetles: Vec<Beetle>,
    /// By slot, since generation 2. It is not in [`Racer`], whose stored form is released, and not a
    /// `Vec`, because it must equal its default for as long as it is unused.
    pub streaks: [Streak; MAX_PLAYERS],
}

/// What the race adds to a player.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Racer {
    /// Points from all stages so far.
    pub score: u32,
    /// How much of a dash is left.
    pub dash_ticks: u8,
    /// How long until the next dash may start.
    pub cooldown_ticks: u8,
}

/// Coins that one player has taken in quick succession.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    /// How many. The next is worth this much extra.
    pub coins: u8,
    /// How long there is to take the next.
    pub ticks_left: u8,
}

/// An enemy. The platformer moves its body, and the race steers it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beetle {
    /// Its body in the world.
    pub body: BodyId,
    /// Which of the stage's patrols it walks.
    pub patrol: usize,
    /// The way that it is going.
    pub facing: Facing,
}

/// Something to play a sound for. It names its subjects and no more, so that it is still the same
/// event after a rollback has moved it by a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A dash began.
    Dashed {
        /// Whose.
        player: usize,
    },
    /// A coin was picked up.
    CoinTaken {
        /// By whom.
        player: usize,
        /// Which of the stage's coins.
        coin: usize,
    },
    /// A dash hit a beetle. Since generation 2.
    Squashed {
        /// Whose dash.
        player: usize,
        /// Which of the stage's patrols the beetle walked.
        patrol: usize,
    },
    /// A jump, a death, a new stage or anything else that the platformer reports.
    #[serde(untagged)]
    World(sim::Event),
}

impl From<sim::Event> for Event {
    fn from(event: sim::Event) -> Self {
        Self::World(event)
    }
}

/// What a replay claims, and verification computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Each player's points.
    pub scores: Vec<u32>,
    /// The stage that the race has reached, from 0.
    pub stage: usize,
    /// The tick on which each player reached that stage's goal.
    pub finished: Vec<Option<Tick>>,
}

impl Racer {
    pub(crate) fn earn(&mut self, points: u32) {
        // A stored state may hold any score, and overflow differs between debug and release.
        self.score = self.score.saturating_add(points);
    }
}
