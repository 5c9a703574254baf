use std::fmt;

use super::{Event, Input, PlatformerGame, PlatformerRules};
use crate::sim::{Player, World};

/// What [`PlatformerRules`] read and change during one tick.
#[non_exhaustive]
pub struct Turn<'a, R: PlatformerRules> {
    /// The levels, the setup and the version.
    pub game: &'a PlatformerGame<R>,
    /// The platformer's state.
    pub world: World<'a, Event<R::Event>>,
    /// One for each slot, `None` while that player is absent.
    pub inputs: &'a [Option<Input<R::Input>>],
}

impl<R: PlatformerRules> Turn<'_, R> {
    /// The slots of the match.
    pub fn slots(&self) -> std::ops::Range<usize> {
        0..self.inputs.len()
    }

    /// What a player holds. An absent one holds nothing.
    pub fn input(&self, slot: usize) -> Input<R::Input> {
        self.inputs.get(slot).copied().flatten().unwrap_or_default()
    }

    /// A copy of the player in one of the [`slots`](Self::slots), as they are now.
    pub fn player(&self, slot: usize) -> Player {
        self.world.state().players()[slot]
    }

    /// Announces an event of the game's own.
    pub fn emit(&mut self, event: R::Event) {
        self.world.emit(Event::Own(event));
    }

    /// Moves the platforms and bodies by one tick, with the players' pads. Call it where your rules
    /// need the result; a step that does not call it is followed by it.
    pub fn move_world(&mut self) {
        self.world.step(self.inputs.iter().map(|input| input.map(|input| input.pad)));
    }
}

impl<R: PlatformerRules> fmt::Debug for Turn<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
