//! The platformer's buttons, and one more.

use foothold::{GameInput, sim};
use serde::Serialize;

/// What one player holds during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Input {
    /// Running and jumping.
    pub pad: sim::Input,
    /// The dash button.
    pub dash: bool,
}

impl GameInput for Input {
    const BYTES: usize = sim::Input::BYTES + 1;

    fn write(self, bytes: &mut [u8]) {
        let (pad, dash) = bytes.split_at_mut(sim::Input::BYTES);
        self.pad.write(pad);
        dash[0] = self.dash.into();
    }

    fn read(bytes: &[u8]) -> Self {
        let (pad, dash) = bytes.split_at(sim::Input::BYTES);
        Self { pad: sim::Input::read(pad), dash: dash[0] != 0 }
    }

    fn latch(self, earlier: Self) -> Self {
        Self { pad: self.pad.latch(earlier.pad), dash: self.dash || earlier.dash }
    }
}
