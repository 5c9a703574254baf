//! Images, and the parts of them that a scene shows.

use std::fmt;
use std::sync::Arc;

use super::Point;

/// An image that scenes cut [`Sprite`]s from. Clones share its pixels, and only they are equal.
#[derive(Clone)]
pub struct Texture {
    width: u32,
    pixels: Arc<[[u8; 4]]>,
}

impl Texture {
    /// `None` unless the pixels make whole rows.
    #[cfg(feature = "maps")]
    pub(crate) fn new(width: u32, pixels: Vec<[u8; 4]>) -> Option<Self> {
        let is_whole = !pixels.is_empty() && pixels.len().is_multiple_of(width as usize);
        is_whole.then(|| Self { width, pixels: pixels.into() })
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, (self.pixels.len() / self.width as usize) as u32]
    }

    /// Red, green, blue and opacity, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pixels, &other.pixels)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Texture").field(&self.size()).finish()
    }
}

/// A part of a texture on the screen, with no smoothing. The shape's colour multiplies its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image.
    pub texture: Texture,
    /// The left, top, width and height of the part, which lies within the image and is not empty.
    pub source: [u32; 4],
    /// Where that part's top-left, top-right, bottom-right and bottom-left corners go.
    pub corners: [Point; 4],
}
