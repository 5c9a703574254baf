use foothold_draw::Scene;
use miette::Result;

use super::controls::Controls;

/// What fills the window.
pub(crate) trait Screen: 'static {
    /// Moves on by `seconds`, and draws.
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()>;

    /// Called on every frame from when the user asks to quit, until it says yes.
    fn may_close(&mut self) -> bool {
        true
    }
}
