//! What the brawl adds to the platformer's state, input and events.

use foothold::Tick;
use foothold::game::SerdeInput;
use foothold::math::Angle;
use foothold::sim::BodyId;
use serde::{Deserialize, Serialize};

/// The rounds, and what the archers carry. Times are ticks of the match.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State {
    /// How many rounds are over.
    pub round: u16,
    /// Where this one is.
    pub phase: Phase,
    /// When that phase began.
    pub since: Tick,
    /// When the last archer fell.
    pub last_fall: Tick,
    /// By slot, the rounds won.
    pub wins: [u8; 4],
    /// By slot.
    pub archers: [Archer; 4],
    /// The arrows that can kill. Any other is spent, and can be picked up.
    pub flights: Vec<Flight>,
}

foothold::clone_by_field!(State { round, phase, since, last_fall, wins, archers, flights });

/// A part of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Nobody can move yet.
    #[default]
    Ready,
    /// Two or more stand.
    Fight,
    /// One stands at most, and an arrow may still come down on them.
    Aftermath,
    /// The round is decided, and waits while each screen shows how. It holds the winner.
    KillCam(Option<usize>),
    /// The match is over.
    Over,
}

/// One player, in one round.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Archer {
    /// In the quiver.
    pub arrows: u8,
    /// Where the bow points, while it is drawn.
    pub aim: Option<Angle>,
    /// Whether a bubble will take the next blow.
    pub has_bubble: bool,
    /// Ticks left of a dodge.
    pub dodge_ticks: u8,
    pub(crate) dodge_heading: Angle,
    pub(crate) rest_ticks: u8,
    pub(crate) empty_ticks: u16,
    pub(crate) held_dodge: bool,
}

/// An arrow in the air.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flight {
    /// Its body.
    pub arrow: BodyId,
    /// Who shot it.
    pub shooter: usize,
    pub(crate) ticks: u8,
}

/// The buttons besides running and jumping. The pad's directions aim both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hands {
    /// Draws the bow. Letting go shoots.
    pub shoot: bool,
    /// A dash, which catches arrows.
    pub dodge: bool,
}

impl SerdeInput for Hands {
    fn keep_presses(self, earlier: Self) -> Self {
        Self { shoot: self.shoot || earlier.shoot, dodge: self.dodge || earlier.dodge }
    }
}

/// Something that happened in the brawl. A `player`, `by` or `winner` is a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Event {
    Shot { player: usize },
    Dodged { player: usize },
    Caught { player: usize },
    PickedUp { player: usize },
    BubblePopped { player: usize },
    Killed { player: usize, by: usize },
    RoundOver { winner: Option<usize> },
}
