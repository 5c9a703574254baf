//! Replays, tested on games that are not the platformer.

#[path = "../common/mod.rs"]
mod common;

mod budget;
mod damage;
mod diff;
mod fields;
mod forgery;
#[cfg(feature = "toml")]
mod notes;
mod playback;
mod recorder;
mod rerun;
mod specification;
mod stretches;
mod support;
mod verify;
mod work;
