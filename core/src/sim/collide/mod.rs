//! The one routine that moves every body among the solids.
//!
//! A tick is a move along x and then one along y, and the solids make the same two moves. On one
//! axis every solid in line with the body is either before it or after it, so together they leave
//! an interval, and the body goes to the nearest place in it. An empty interval is a crush. This
//! does not depend on the order of the solids, and nothing can pass through anything.
//!
//! Shortcuts give the same results: a `room` spares the search, and `glide` and `lone` the sweep.

mod coat;
mod contacts;
mod corner;
mod glide;
mod hill;
mod listed;
mod lone;
mod motion;
mod nearby;
mod ramp;
mod room;
mod slope;
mod step;
mod survey;
mod sweep;

pub(super) use coat::Coat;
pub(super) use contacts::Wall;
pub(super) use listed::{Solid, Zone};
pub(super) use motion::{FAR, Motion, Swept};
pub(super) use nearby::Nearby;
pub(super) use room::{Moment, Room};
pub(super) use sweep::FREE_SOLIDS;
