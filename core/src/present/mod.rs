//! Where to draw things between two ticks, in floats. Nothing here affects a match.
//!
//! A [`Session`](crate::session::Session) gives a [`Frame`] of any game, and that gives a
//! [`Picture`] of a game on the platformer.

mod bounds;
mod easing;
mod frame;
mod picture;
mod presentable;

pub use bounds::Bounds;
pub use easing::Easing;
pub(crate) use easing::Smoother;
pub use frame::Frame;
pub use picture::Picture;
pub use presentable::Presentable;
