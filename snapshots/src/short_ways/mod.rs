//! A game of each short way, which pin the bytes that Foothold chooses for them. Like the workshop,
//! they must go on compiling and verifying with no change here.

mod hoard;
mod orbit;

pub use hoard::{Grab, Hoard};
pub use orbit::Orbit;
