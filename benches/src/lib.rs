//! The scenes that Foothold's benchmarks, tools and their tests share.

#![allow(clippy::missing_panics_doc, reason = "a scene that cannot be built is a bug here")]

pub mod crowds;
pub mod inputs;
pub mod rooms;
mod scene;
pub mod table;
pub mod unfriendly;

pub use scene::{Activity, SCENES, Scene, Standard, in_the_thick_of_play};
