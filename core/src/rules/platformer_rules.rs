use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};

use super::{Data, PlatformerGame, State, Turn};
use crate::game::{Game, GameInput, MAX_PLAYERS};

/// What a game adds to the platformer. A [`PlatformerGame`] supplies the rest.
///
/// A value of this type is the game's content besides its levels, such as its tuning. It is stored
/// in replays, handed to joiners, and covered by the digest. A unit struct will do.
pub trait PlatformerRules: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Tells this game's replays and matches from those of others.
    const ID: &'static str;

    /// The newest version of these rules. Raise it with each [patch](super#patching).
    const VERSION: u32 = 1;

    /// How many may play.
    const PLAYERS: RangeInclusive<usize> = 1..=MAX_PLAYERS;

    /// Whether the next stage begins when all who are present have reached a goal, and the match is
    /// over after the last. Otherwise stages and the end are up to the rules.
    const IS_RACE: bool = true;

    /// What the game adds to the state. It starts as its default. If it holds a `Vec`, give it
    /// [`clone_by_field!`](crate::clone_by_field), or each rollback allocates.
    type State: Data + Default;

    /// What it adds to a player's pad: `()`, a `bool`, an `i8`, eight bits in a `u8`, or a
    /// [`SerdeInput`](crate::game::SerdeInput).
    type Input: GameInput;

    /// Its own events, or `()`. As [`Game::Event`], one holds only its kind and subjects.
    type Event: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static;

    /// One tick. The result may depend on nothing but its arguments.
    fn step(&self, state: &mut Self::State, turn: &mut Turn<'_, Self>);

    /// Lays out a stage: before tick 1, and at the end of each tick in which one was entered. The
    /// level's entities are in `turn.world.view().level()`. Before tick 1 no event is heard.
    ///
    /// It follows the [choices](Self::apply_choice) of all who start the match, in a room too: there
    /// the lobby's state 0 is thrown away, and made again with them.
    fn begin_stage(&self, _state: &mut Self::State, _turn: &mut Turn<'_, Self>) {}

    /// The numbers that a replay claims and verification computes, by slot or by team.
    fn scores(_game: &PlatformerGame<Self>, _state: &State<Self::State>) -> Vec<i64> {
        Vec::new()
    }

    /// Whether the match ends with this state.
    fn is_over(game: &PlatformerGame<Self>, state: &State<Self::State>) -> bool {
        Self::IS_RACE && game.platformer().is_over(&state.world)
    }

    /// Refuses rules, levels or a setup that [`step`](Self::step) cannot run. They may come from
    /// anyone.
    ///
    /// # Errors
    ///
    /// The reason, for a person.
    fn check(_game: &PlatformerGame<Self>) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a stored state that [`step`](Self::step) cannot advance, say because it holds an
    /// index that is out of range. It may come from anyone.
    ///
    /// # Errors
    ///
    /// The reason, for a person.
    fn check_state(
        _game: &PlatformerGame<Self>,
        _state: &State<Self::State>,
    ) -> Result<(), String> {
        Ok(())
    }

    /// As [`Game::check_choice`], for a player's choice in a room and
    /// for each profile of the setup. By default it must name a profile of the levels.
    ///
    /// # Errors
    ///
    /// The reason to tell the player.
    fn check_choice(game: &PlatformerGame<Self>, choice: &[u8]) -> Result<(), String> {
        game.platformer().check_choice(choice)
    }

    /// As [`Game::apply_choice`]. Each profile of the setup comes here too, in state 0. The choices
    /// of those who start the match come before [`begin_stage`](Self::begin_stage), and a
    /// latecomer's in the middle of a stage. By default it gives the player that profile.
    fn apply_choice(
        game: &PlatformerGame<Self>,
        state: &mut State<Self::State>,
        slot: usize,
        choice: &[u8],
    ) {
        game.platformer().apply_choice(&mut state.world, slot, choice);
    }
}
