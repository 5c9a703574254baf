//! The [`Game`] trait: all that replays, rollback and netplay know about a game.

mod clone;
mod hash;
mod input;
mod latch;
mod manifest;
mod serde_input;
mod stored;
pub mod work;

use std::fmt::Debug;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

use crate::codec::{DecodeError, Decoder, Encoder};
pub use hash::{Checksum, Checksummer, Digest};
pub(crate) use input::as_stored;
pub use input::{GameInput, MAX_INPUT_BYTES};
pub(crate) use latch::Latch;
pub use manifest::Manifest;
pub use serde_input::SerdeInput;
pub use stored::{Stored, Version};

/// A tick has the number of the state that it leads to: a match starts in state 0, and its first
/// input is tick 1.
pub type Tick = u32;

/// The most players in a match.
pub const MAX_PLAYERS: usize = 8;

/// The most ticks in a second.
pub const MAX_TICK_RATE: u32 = 1000;

/// A longer gap between two updates counts as this long, so that a hitch throws nobody ahead and
/// times nobody out.
pub const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// A deterministic game.
///
/// A value of this type is everything that is agreed before tick 0 and never changes: the
/// *content* (levels and your own data), the *setup* (seed, characters) and the versions of the
/// rules. Everything that does change is in [`State`](Self::State), and only [`step`](Self::step)
/// changes it.
pub trait Game: Sized + Send + Sync + 'static {
    /// Tells this game's replays and matches from those of others.
    const ID: &'static str;

    /// The newest version of each set of rules that this build can run. Anything newer is refused
    /// before it reaches [`decode`](Self::decode).
    const VERSIONS: &'static [Version];

    /// What changes during a match.
    type State: Clone + Debug + Serialize + Send + Sync + 'static;

    /// What one player holds during one tick.
    type Input: GameInput;

    /// Something that happened in a tick. Rollback takes two equal events of one tick for the same
    /// event, so an event should hold its kind and subjects, and no position or speed that a
    /// corrected prediction would shift.
    type Event: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static;

    /// The result of a match so far. Replays store it as JSON, so give fields that you add later a
    /// serde default.
    type Outcome: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// The number of player slots, from 1 to [`MAX_PLAYERS`].
    fn players(&self) -> usize;

    /// Ticks in a second, from 1 to [`MAX_TICK_RATE`].
    fn tick_rate(&self) -> u32;

    /// The versions that this match runs under. Override it once [`decode`](Self::decode) can build
    /// an older generation of the game.
    fn versions(&self) -> Vec<Version> {
        Self::VERSIONS.to_vec()
    }

    /// Writes the content. Its [`Digest`] covers all of it but the [labels](Encoder::label).
    fn encode_content(&self, out: &mut Encoder);

    /// Writes the setup: what varies between matches on the same content.
    fn encode_setup(&self, out: &mut Encoder);

    /// Rebuilds the game of a replay or of a host.
    ///
    /// # Errors
    ///
    /// If the stored game is not valid. The bytes may come from anyone.
    fn decode(stored: &mut Stored<'_>) -> Result<Self, DecodeError>;

    /// State 0.
    fn start(&self) -> Self::State;

    /// Advances `state` by one tick, and appends what happened to `events`, which arrives empty.
    /// `inputs` has an entry for each slot, `None` while that player is absent.
    ///
    /// The result may depend on nothing but `self`, `state` and `inputs`.
    fn step(
        &self,
        state: &mut Self::State,
        inputs: &[Option<Self::Input>],
        events: &mut Vec<Self::Event>,
    );

    /// Writes all of `state`, the same on every machine. The [`Checksum`] is taken over these bytes.
    fn encode_state(&self, state: &Self::State, out: &mut Encoder);

    /// Reads a state back.
    ///
    /// # Errors
    ///
    /// If it is not one that [`step`](Self::step) can safely advance, say because it holds an index
    /// that is out of range. The bytes may come from anyone.
    fn decode_state(&self, sections: &mut Decoder<'_>) -> Result<Self::State, DecodeError>;

    /// Makes `to` equal to `from`: both the save and the restore of rollback.
    ///
    /// A derived `Clone` allocates afresh in `clone_from`. If the state owns heap memory, use
    /// [`clone_by_field!`](crate::clone_by_field), or override this.
    fn copy_state(from: &Self::State, to: &mut Self::State) {
        to.clone_from(from);
    }

    /// Whether a player may make this `choice`, such as a character. A room asks before it seats
    /// them. The bytes may come from anyone, and are never empty: no choice is always allowed.
    ///
    /// # Errors
    ///
    /// The reason to tell the player.
    fn check_choice(&self, choice: &[u8]) -> Result<(), String> {
        let _ = choice;
        Ok(())
    }

    /// Makes `choice` that of the player in `slot`, who takes the seat with the next tick: at the
    /// start of a room's match, or later in any match. Replays record it like an input.
    ///
    /// It must be as deterministic as [`step`](Self::step), and ignore bytes that mean nothing.
    fn apply_choice(&self, state: &mut Self::State, slot: usize, choice: &[u8]) {
        let _ = (state, slot, choice);
    }

    /// The result so far.
    fn outcome(&self, state: &Self::State) -> Self::Outcome;

    /// Whether the match ends with this state. No later tick is recorded or confirmed.
    fn is_over(&self, state: &Self::State) -> bool;

    /// The state as traces, diffs and desync reports show it. It should leave nothing out.
    fn describe_state<'a>(&'a self, state: &'a Self::State) -> impl Serialize + 'a {
        state
    }

    /// The setup as a verdict shows it: the seed, and who plays as what.
    fn describe_setup(&self) -> impl Serialize + '_ {}

    /// An event as traces show it.
    fn describe_event<'a>(&'a self, event: &'a Self::Event) -> impl Serialize + 'a {
        event
    }
}

/// An event and the tick in which it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Stamped<E> {
    /// The tick of the match.
    pub tick: Tick,
    /// What happened.
    pub event: E,
}

/// Decodes a whole state, and refuses bytes that are left over.
pub(crate) fn decode_state<G: Game>(game: &G, bytes: &[u8]) -> Result<G::State, DecodeError> {
    let mut sections = Decoder::new(bytes);
    let state = game.decode_state(&mut sections)?;
    sections.finish()?;
    Ok(state)
}
