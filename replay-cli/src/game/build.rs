//! From a request to a game.

use std::path::Path;

use miette::Result;

use super::{Request, Tools};
use crate::save::spare;

impl Request {
    pub(crate) fn build<T: Tools>(&mut self) -> Result<T::Game> {
        T::build(self).map_err(|error| error.0)
    }

    /// Builds it for a command that is not about the level itself. `output` is a file that the
    /// command will write, and is refused if a level is made from it.
    pub(crate) fn game<T: Tools>(&mut self, output: Option<&Path>) -> Result<T::Game> {
        let game = self.build::<T>();
        self.warn_of_maps();
        output.map(|output| spare(self.files(), output)).transpose()?;
        game
    }
}
