//! The levels, scripts and replays that commands are given, with their faults shown in place.

mod file;
mod level;
mod playback;
mod replay;
mod script;
mod snippet;

pub(crate) use file::{cannot_read, open, text};
pub(crate) use level::{Loaded, level_noting_files, map};
pub(crate) use playback::Playback;
pub(crate) use replay::{
    Damaged, is_replay, is_sound, replay_fault, replay_if, require_tick, vouches_for_ticks,
    warn_unless_ok,
};
pub(crate) use script::script;
