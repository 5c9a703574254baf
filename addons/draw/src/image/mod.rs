//! Scenes as PNGs and GIFs.

mod animation;
mod blit;
mod quantise;
mod raster;

pub use animation::Animation;
pub use raster::Image;
