//! The platformer: what changes in a match, and the one step that changes it.
//!
//! A [`Platformer`] is a [`Game`](crate::Game) by itself. To add rules of your own, hold one in your
//! game, read its [`State`] through a [`View`], and step and change it through a [`World`].

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod body;
mod bot;
mod collide;
mod crumble;
mod describe;
mod encoding;
mod event;
mod input;
mod mover;
mod placement;
mod platformer;
mod player;
mod ray;
mod scene;
mod script;
mod setup;
mod soundness;
mod state;
mod step;
mod view;
mod world;
mod zones;

pub use body::{Body, BodyOptions, MAX_EXTRA_BODIES};
pub use bot::Bot;
pub use event::{BodyId, Event, EventKind, PlatformId, ZoneId};
pub use input::Input;
pub use platformer::{FIRST_FREE_TAG, MAX_STAGES, Outcome, Platformer};
pub use player::{Player, Rope};
pub use ray::RayHit;
pub use script::{Script, ScriptError, ScriptWord};
pub use setup::{Setup, SetupError};
pub use state::State;
pub use view::{PlatformView, View};
pub use world::{Refused, World};
