use foothold::game::MAX_PLAYERS;

use super::{InputOf, StateOf, Tools};

/// Bots in every slot: chooses the next input for one.
pub(crate) fn bots<T: Tools>(seed: u64) -> impl FnMut(&T::Game, &StateOf<T>, usize) -> InputOf<T> {
    let mut bots: [_; MAX_PLAYERS] = std::array::from_fn(|slot| T::bot(slot, seed));
    move |game, state, slot| bots[slot](game, state)
}
