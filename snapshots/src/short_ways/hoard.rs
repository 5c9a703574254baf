use foothold::Tick;
use foothold::game::SerdeInput;
use foothold::math::Vec2;
use foothold::rules::{PlatformerGame, PlatformerRules, State, Turn};
use serde::{Deserialize, Serialize};

/// Players put gems down, and pick up any that they touch.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hoard {
    /// What a gem is worth.
    pub worth: u16,
    /// It is left at 0, which is not stored.
    pub tax: u16,
}

/// What a player does with gems.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grab {
    /// Whether to put one down.
    pub drops: bool,
    /// How far to the right.
    pub reach: i16,
}

impl SerdeInput for Grab {
    fn keep_presses(self, earlier: Self) -> Self {
        Self { drops: self.drops || earlier.drops, ..self }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gems {
    stage_began: Option<Tick>,
    lying: Vec<Vec2>,
    held: [i64; 8],
}

impl PlatformerRules for Hoard {
    const ID: &str = "hoard";
    type State = Gems;
    type Input = Grab;
    type Event = ();

    fn begin_stage(&self, gems: &mut Gems, turn: &mut Turn<'_, Self>) {
        gems.stage_began = Some(turn.world.state().tick());
        gems.lying.clear();
    }

    fn step(&self, gems: &mut Gems, turn: &mut Turn<'_, Self>) {
        for slot in turn.slots() {
            let (rect, grab) = (turn.player(slot).body().rect(), turn.input(slot).own);
            let found = gems.lying.extract_if(.., |gem| rect.contains_point(*gem)).count() as i64;
            gems.held[slot] += found * (i64::from(self.worth) - i64::from(self.tax));
            if grab.drops {
                gems.lying.push(rect.centre() + Vec2::int(grab.reach.into(), 0));
            }
        }
    }

    fn scores(_: &PlatformerGame<Self>, state: &State<Gems>) -> Vec<i64> {
        state.own.held.to_vec()
    }
}
