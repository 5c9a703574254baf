//! Bots in every slot.

use foothold::game::MAX_PLAYERS;
use foothold::sim::{Bot, Input, Platformer, State};

/// Chooses the next input for a slot.
pub(crate) fn bots(seed: u64) -> impl FnMut(&Platformer, &State, usize) -> Input {
    let mut bots: [_; MAX_PLAYERS] = std::array::from_fn(|slot| Bot::new(slot, seed));
    move |game, state, slot| bots[slot].input(game.view(state))
}
