use std::fmt;

use super::{Event, Input, PlatformerGame, PlatformerRules};
use crate::sim::{self, Player, World};

/// What [`PlatformerRules`] read and change during one tick.
#[non_exhaustive]
pub struct Turn<'a, R: PlatformerRules> {
    /// The levels, the setup and the version.
    pub game: &'a PlatformerGame<R>,
    /// The platformer's state.
    pub world: World<'a, Event<R::Event>>,
    /// One for each slot, `None` while that player is absent.
    pub inputs: &'a [Option<Input<R::Input>>],
    /// The first of the world's events that is of this tick, and that the rules have not heard.
    pub(super) unheard: usize,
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
        self.move_world_with(|_, pad| pad);
    }

    /// Like [`move_world`](Self::move_world), with what `change` makes of each present player's slot
    /// and pad: nothing during a countdown, say, or no jump while stunned.
    pub fn move_world_with(&mut self, mut change: impl FnMut(usize, sim::Input) -> sim::Input) {
        let inputs = self.inputs.iter().enumerate();
        self.world.step(inputs.map(|(slot, input)| input.map(|input| change(slot, input.pad))));
    }

    /// The platformer's next event of this tick, each once. Unlike a loop over [`World::events`], a
    /// loop over this can change the world, and then hears what came of that too.
    pub fn next_world_event(&mut self) -> Option<sim::Event> {
        loop {
            let event = self.world.events().get(self.unheard)?;
            self.unheard += 1;
            if let Event::World(event) = event {
                return Some(*event);
            }
        }
    }
}

impl<R: PlatformerRules> fmt::Debug for Turn<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
