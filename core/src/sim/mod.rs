//! The platformer: what changes in a match, and the one step that changes it.
//!
//! A [`Platformer`] is a [`Game`](crate::Game) by itself. To add rules of your own, hold one in your
//! game, read its [`State`] through a [`View`], and step and change it through a [`World`].

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod body;
mod body_options;
mod bot;
mod box_cast;
mod calls;
mod census;
mod changes;
mod class;
mod collide;
mod crowd;
mod crumble;
mod describe;
mod drive;
mod encoding;
mod event;
mod extra_body;
mod extras;
mod grid;
mod hint;
mod input;
mod mover;
mod neighbours;
mod pin;
mod placement;
mod platformer;
mod player;
mod price;
mod projectile;
mod queries;
mod race;
mod ray;
mod retile;
mod scene;
mod scratch;
mod script;
mod setup;
mod soundness;
mod state;
mod step;
mod switches;
mod targets;
mod view;
mod winding;
mod world;
mod zones;

pub use body::{Body, MAX_EXTRA_BODIES};
pub use body_options::{BodyOptions, Impact};
pub use bot::Bot;
pub use box_cast::BoxHit;
pub use class::Class;
pub use drive::PlatformOrder;
pub use encoding::FIRST_FREE_TAG;
pub use event::{BodyId, Event, EventKind, Obstacle, PlatformId, ZoneId};
pub use input::Input;
pub use platformer::Platformer;
pub use player::{Player, Rope};
pub use race::Outcome;
pub use ray::RayHit;
pub use script::{Script, ScriptError, ScriptWord};
pub use setup::{MAX_STAGES, Setup, SetupError};
pub use state::State;
pub use view::{PlatformView, View};
pub use world::{Refused, World};
