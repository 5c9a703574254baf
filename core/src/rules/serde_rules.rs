use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};

use super::{Data, SerdeGame};
use crate::game::{GameInput, MAX_PLAYERS};

/// A game without the platformer, whose types derive serde. A [`SerdeGame`] supplies the rest.
///
/// A value of this type is the game's content, such as its tuning and maps. It is stored in
/// replays, handed to joiners, and covered by the digest. A unit struct will do.
pub trait SerdeRules: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Tells this game's replays and matches from those of others.
    const ID: &'static str;

    /// The newest version of these rules. Raise it with each [patch](super#patching).
    const VERSION: u32 = 1;

    /// Ticks in a second, from 1 to [`MAX_TICK_RATE`](crate::game::MAX_TICK_RATE).
    const TICK_RATE: u32 = 60;

    /// How many may play.
    const PLAYERS: RangeInclusive<usize> = 1..=MAX_PLAYERS;

    /// What changes during a match. If it holds a `Vec`, give it
    /// [`clone_by_field!`](crate::clone_by_field), or each rollback allocates.
    type State: Data;

    /// What one player holds: a `bool`, an `i8`, eight bits in a `u8`, or a
    /// [`SerdeInput`](crate::game::SerdeInput).
    type Input: GameInput;

    /// What happens, or `()`. As [`Game::Event`](crate::Game::Event), one holds only its kind and
    /// subjects.
    type Event: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static;

    /// The result so far, which a replay claims and verification computes. It is stored as JSON, so
    /// give fields that you add later a serde default.
    type Outcome: Data + PartialEq;

    /// State 0. The seed is in the game's setup; keep a [`Random`](crate::math::Random) in the state.
    fn start(game: &SerdeGame<Self>) -> Self::State;

    /// One tick, as [`Game::step`](crate::Game::step).
    fn step(
        game: &SerdeGame<Self>,
        state: &mut Self::State,
        inputs: &[Option<Self::Input>],
        events: &mut Vec<Self::Event>,
    );

    /// The result so far.
    fn outcome(game: &SerdeGame<Self>, state: &Self::State) -> Self::Outcome;

    /// Whether the match ends with this state.
    fn is_over(_game: &SerdeGame<Self>, _state: &Self::State) -> bool {
        false
    }

    /// Refuses rules or a setup that [`step`](Self::step) cannot run. They may come from anyone.
    ///
    /// # Errors
    ///
    /// The reason, for a person.
    fn check(_game: &SerdeGame<Self>) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a stored state that [`step`](Self::step) cannot advance, say because it holds an
    /// index that is out of range. It may come from anyone.
    ///
    /// # Errors
    ///
    /// The reason, for a person.
    fn check_state(_game: &SerdeGame<Self>, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// As [`Game::check_choice`](crate::Game::check_choice), for a player's choice in a room and
    /// for each profile of the setup.
    ///
    /// # Errors
    ///
    /// The reason to tell the player.
    fn check_choice(_game: &SerdeGame<Self>, _choice: &[u8]) -> Result<(), String> {
        Ok(())
    }

    /// As [`Game::apply_choice`](crate::Game::apply_choice). Each profile of the setup comes here
    /// too. All come after [`start`](Self::start), and the setup does not show a room's choices.
    fn apply_choice(
        _game: &SerdeGame<Self>,
        _state: &mut Self::State,
        _slot: usize,
        _choice: &[u8],
    ) {
    }
}
