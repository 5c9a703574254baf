//! Which of the optional mechanics a level has, so that a tick pays only for those.

use super::{LevelDef, MotionTrigger, Rules, TickTuning, Wrap};
use crate::math::Fx;

#[derive(Clone, Debug)]
pub(crate) struct Uses {
    pub(super) rules: Rules,
    pub(crate) wrapping: bool,
    pub(crate) surfaces: bool,
    /// Whether a player can come back in the tick of their death.
    pub(crate) instant_respawn: bool,
    /// Switches, or platforms that start when stood on.
    pub(crate) switches: bool,
    /// Whether something follows the players' own moves: settling solid ones, bending or wrapping.
    pub(crate) later_phases: bool,
    /// The most corner correction of any profile.
    pub(crate) widest_corner: Fx,
}

impl Uses {
    pub(super) fn of(def: &LevelDef, tunings: &[TickTuning], surfaces: bool) -> Self {
        let wrapping = def.wrap != Wrap::default();
        let switches = def.platforms.iter().any(|platform| {
            let trigger = platform.motion.as_ref().map(|motion| &motion.trigger);
            platform.switch.is_some()
                || matches!(trigger, Some(MotionTrigger::Stand | MotionTrigger::Switch(_)))
        });
        let later_phases = wrapping || tunings.iter().any(|it| it.solid || it.rope_bends);
        let instant_respawn = tunings.iter().any(|tuning| tuning.respawn_ticks == 0);
        Self {
            rules: Rules::new(def.rules),
            wrapping,
            surfaces,
            instant_respawn,
            switches,
            later_phases,
            widest_corner: tunings.iter().map(|it| it.corner_correction).fold(Fx::ZERO, Fx::max),
        }
    }
}
