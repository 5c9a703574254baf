use super::{GameInput, MAX_PLAYERS};

/// Keeps the presses of frames that no tick has used.
pub(crate) struct Latch<I> {
    held: [I; MAX_PLAYERS],
    unused: Option<[I; MAX_PLAYERS]>,
}

impl<I: GameInput> Latch<I> {
    pub(crate) fn new() -> Self {
        Self { held: Default::default(), unused: None }
    }

    pub(crate) fn offer(&mut self, inputs: &[I]) {
        self.held = std::array::from_fn(|player| inputs.get(player).copied().unwrap_or_default());
        let merge = |earlier: [I; MAX_PLAYERS]| {
            std::array::from_fn(|player| self.held[player].latch(earlier[player]))
        };
        self.unused = Some(self.unused.map_or(self.held, merge));
    }

    pub(crate) fn take(&mut self) -> [I; MAX_PLAYERS] {
        self.unused.take().unwrap_or(self.held)
    }
}
