//! A fixed-width font that is already pixels, so that pictures need no font on the machine.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::Point;

/// A size of text. The font has the characters of Latin-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Font {
    /// 16 pixels high.
    Small,
    /// 20 pixels high.
    Body,
    /// 32 pixels high.
    Title,
}

impl Font {
    /// The size of every character.
    pub fn cell(self) -> Point {
        let width = get_raster_width(FontWeight::Regular, self.height());
        Point::new(width as f64, self.height().val() as f64)
    }

    /// The width of one line.
    pub fn width(self, text: &str) -> f64 {
        self.cell().x * text.chars().count() as f64
    }

    /// Rows of opacities. A character that the font lacks is a question mark.
    pub fn glyph(self, character: char) -> impl Iterator<Item = &'static [u8]> {
        let raster = |character| get_raster(character, FontWeight::Regular, self.height());
        raster(character).or_else(|| raster('?')).into_iter().flat_map(|glyph| glyph.rows())
    }

    fn height(self) -> RasterHeight {
        match self {
            Self::Small => RasterHeight::Size16,
            Self::Body => RasterHeight::Size20,
            Self::Title => RasterHeight::Size32,
        }
    }
}
