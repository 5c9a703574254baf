//! Numbers that come out the same on every machine and in every build profile.

#![deny(clippy::disallowed_types, clippy::float_arithmetic)]

mod direction;
mod float;
mod operators;
mod random;
mod rect;
mod root;
mod scalar;
mod trig;
mod vector;

pub use float::quantise;
pub use random::Random;
pub use rect::Rect;
pub use scalar::Fx;
pub use trig::Angle;
pub(crate) use vector::Axis;
pub use vector::Vec2;
