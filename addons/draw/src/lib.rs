//! Pictures of a match.
//!
//! [`Scenery::draw`] turns a [`Picture`](foothold::present::Picture) and a [`Camera`] into a
//! [`Scene`]: a list of flat shapes and text in screen pixels. A window, a browser's canvas and
//! `Image` all paint that list, and know nothing of levels.
//!
//! ```
//! use foothold::present::Picture;
//! use foothold_draw::{Canvas, Follow, Point, Scene, Scenery, palette};
//!
//! // Make the `scenery` once for a game, and keep `follow` from frame to frame.
//! fn frame(scenery: &Scenery, follow: &mut Follow, picture: Picture<'_>) -> Scene {
//!     let mut scene = Scene::new(Point::new(1280.0, 720.0));
//!     let camera = follow.camera(picture, scene.screen(), 1.0 / 60.0);
//!     scenery.draw(&mut scene, &camera, picture);
//!     Canvas::new(&mut scene, &camera).disc([96.0, 40.0], 4.0, palette::HOOK);
//!     scene
//! }
//! ```
//!
//! | feature | adds | by default |
//! | --- | --- | --- |
//! | `image` | `Image` and `Animation`, which paint scenes into PNGs and GIFs with no display | yes |
//! | `maps` | `MapArt`, which draws a Tiled or LDtk map with its own images | yes |

mod brush;
mod camera;
mod canvas;
mod follow;
mod font;
mod geometry;
#[cfg(feature = "image")]
mod image;
#[cfg(feature = "maps")]
mod map;
mod moment;
pub mod palette;
mod plain;
mod scene;
mod texture;

pub use camera::{Camera, unit_px};
pub use canvas::Canvas;
pub use follow::Follow;
pub use font::Font;
pub use geometry::{Area, Point};
#[cfg(feature = "image")]
pub use image::{Animation, Image};
#[cfg(feature = "maps")]
pub use map::{Look, MapArt};
pub use palette::Colour;
pub use plain::scenery::Scenery;
pub use scene::{Scene, Shape};
pub use texture::{Sprite, Texture};
