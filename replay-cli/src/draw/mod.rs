//! Pictures of a match.
//!
//! [`Scenery::draw`] turns a [`Moment`] and a [`Camera`] into a [`Scene`]: a list of flat shapes and
//! text in screen pixels. The window and [`rasterise`] both paint that list, and know nothing of
//! levels.

#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window uses some of it"))]

mod animation;
mod bodies;
mod brush;
mod camera;
pub(crate) mod font;
mod geometry;
mod moment;
pub(crate) mod palette;
mod platforms;
mod raster;
pub(crate) mod scene;
mod scenery;
mod terrain;
mod zones;

pub(crate) use animation::Animation;
pub(crate) use camera::{Camera, Follow, unit_px};
pub(crate) use geometry::{Area, Point};
pub(crate) use moment::{Moment, Reel};
pub(crate) use raster::rasterise;
pub(crate) use scene::Scene;
pub(crate) use scenery::Scenery;
