use std::fmt;

use super::bounds::{add, times};
use super::picture::Offsets;
use super::{Picture, Presentable};
use crate::game::Game;
use crate::math::{Fx, Vec2};

/// A point that moves further than this in a tick is taken to have been put there.
const LONGEST_GLIDE: Fx = Fx::int(64);

/// The time between two consecutive states of any game.
pub struct Frame<'a, G: Game> {
    /// The game.
    pub game: &'a G,
    /// The earlier state.
    pub previous: &'a G::State,
    /// The later state.
    pub state: &'a G::State,
    /// How far it is from the earlier, 0, to the later, 1.
    pub blend: f64,
    offsets: &'a Offsets,
}

impl<'a, G: Game> Frame<'a, G> {
    /// A frame for a loop of your own. Only a session's frames ease corrections.
    pub fn new(game: &'a G, previous: &'a G::State, state: &'a G::State, blend: f64) -> Self {
        Self { game, previous, state, blend: blend.clamp(0.0, 1.0), offsets: &[] }
    }

    pub(crate) fn with_offsets(self, offsets: &'a Offsets) -> Self {
        Self { offsets, ..self }
    }

    /// Where to draw a point of the game's own, which `place` reads from a state. One that moved
    /// over 64 px in the tick is drawn where it arrived.
    pub fn point(&self, place: impl Fn(&G::State) -> Vec2) -> [f64; 2] {
        let now = place(self.state);
        let back = Some(place(self.previous) - now).filter(|back| back.length() <= LONGEST_GLIDE);
        add(now.to_f64(), times(back.unwrap_or_default().to_f64(), 1.0 - self.blend))
    }
}

impl<'a, G: Presentable> Frame<'a, G> {
    /// Where the bodies and platforms are, if the game is on the platformer.
    pub fn picture(&self) -> Option<Picture<'a>> {
        let (previous, state) = G::world(self.previous).zip(G::world(self.state))?;
        let picture = Picture::new(self.game.platformer()?, previous, state, self.blend);
        Some(picture.with_offsets(self.offsets))
    }
}

impl<G: Game> Clone for Frame<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Frame<'_, G> {}

impl<G: Game> fmt::Debug for Frame<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut frame = f.debug_struct("Frame");
        frame.field("state", self.state).field("blend", &self.blend).finish_non_exhaustive()
    }
}
