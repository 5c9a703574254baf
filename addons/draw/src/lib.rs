//! Pictures of a match.
//!
//! [`Scenery::draw`] turns a [`Moment`] and a [`Camera`] into a [`Scene`]: a list of flat shapes and
//! text in screen pixels. A window, a browser's canvas and `Image` all paint that list, and know
//! nothing of levels.

#[cfg(feature = "image")]
mod animation;
#[cfg(feature = "image")]
mod blit;
mod bodies;
mod brush;
mod camera;
mod canvas;
mod font;
mod geometry;
#[cfg(feature = "maps")]
mod map;
mod moment;
pub mod palette;
mod platforms;
#[cfg(feature = "image")]
mod quantise;
#[cfg(feature = "image")]
mod raster;
mod scene;
mod scenery;
mod surfaces;
mod terrain;
mod texture;
mod zones;

#[cfg(feature = "image")]
pub use animation::Animation;
pub use camera::{Camera, Follow, unit_px};
pub use canvas::Canvas;
pub use font::Font;
pub use geometry::{Area, Point};
#[cfg(feature = "maps")]
pub use map::{Look, MapArt};
pub use moment::Moment;
pub use palette::Colour;
#[cfg(feature = "image")]
pub use raster::Image;
pub use scene::{Scene, Shape};
pub use scenery::Scenery;
pub use texture::{Sprite, Texture};
