//! Which of the optional mechanics a level has, so that a tick pays only for those.

use super::{LevelDef, MotionTrigger, Rules, Wrap};

#[derive(Clone, Debug)]
pub(crate) struct Uses {
    pub(super) rules: Rules,
    pub(crate) wrapping: bool,
    pub(crate) surfaces: bool,
    /// Switches, or platforms that start when stood on.
    pub(crate) switches: bool,
    /// Whether something follows the players' own moves: settling solid ones, bending or wrapping.
    pub(crate) later_phases: bool,
}

impl Uses {
    pub(super) fn of(def: &LevelDef, surfaces: bool) -> Self {
        let wrapping = def.wrap != Wrap::default();
        let mut tunings = def.profiles.iter().map(|it| &it.tuning).chain([&def.player]);
        let switches = def.platforms.iter().any(|platform| {
            let trigger = platform.motion.as_ref().map(|motion| &motion.trigger);
            platform.switch.is_some()
                || matches!(trigger, Some(MotionTrigger::Stand | MotionTrigger::Switch(_)))
        });
        let later_phases = wrapping || tunings.any(|tuning| tuning.solid || tuning.rope_bends);
        Self { rules: Rules::new(def.rules), wrapping, surfaces, switches, later_phases }
    }
}
