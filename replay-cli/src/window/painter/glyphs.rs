//! Paints text into the window.

use std::collections::HashMap;

use foothold_draw::palette::Colour;
use foothold_draw::{Area, Font, Point};
use miniquad::{FilterMode, TextureId};

use super::gpu::{Gpu, corners, sources};

/// The font has no character past the first 256.
const ATLAS_SIDE_GLYPHS: usize = 16;

#[derive(Default)]
pub(super) struct Glyphs {
    atlases: HashMap<Font, TextureId>,
}

impl Glyphs {
    pub(super) fn paint(
        &mut self,
        gpu: &mut Gpu,
        at: Point,
        font: Font,
        text: &str,
        colour: Colour,
    ) {
        // On a dense display, the largest glyphs shrunk are sharper than small ones enlarged.
        let source = if miniquad::window::dpi_scale() > 1.0 { Font::Title } else { font };
        let size = atlas_size(source).map(|px| px as u32);
        let upload = || gpu.upload(size, &atlas(source), FilterMode::Linear);
        let atlas = *self.atlases.entry(source).or_insert_with(upload);
        let (cell, source_cell) = (font.cell(), source.cell());
        for (place, character) in text.chars().enumerate() {
            let [left, top] = corner(source, u8::try_from(character).unwrap_or(b'?'));
            let from = Area::new(left as f64, top as f64, source_cell.x, source_cell.y);
            let to = Area::new(at.x + place as f64 * cell.x, at.y, cell.x, cell.y);
            gpu.polygon(atlas, colour, corners(to).into_iter().zip(sources(from, size)));
        }
    }
}

/// Every glyph, in white.
fn atlas(font: Font) -> Vec<[u8; 4]> {
    let [width, height] = atlas_size(font);
    let mut pixels = vec![[u8::MAX, u8::MAX, u8::MAX, 0]; width * height];
    for code in 0..=u8::MAX {
        let [left, top] = corner(font, code);
        for (row, y) in font.glyph(code.into()).zip(top..) {
            for (&ink, x) in row.iter().zip(left..) {
                pixels[y * width + x][3] = ink;
            }
        }
    }
    pixels
}

fn atlas_size(font: Font) -> [usize; 2] {
    pitch(font).map(|px| px * ATLAS_SIDE_GLYPHS)
}

fn corner(font: Font, code: u8) -> [usize; 2] {
    let ([width, height], code) = (pitch(font), usize::from(code));
    [code % ATLAS_SIDE_GLYPHS * width, code / ATLAS_SIDE_GLYPHS * height]
}

/// A cell and a gap, so that filtering does not bleed one glyph into the next.
fn pitch(font: Font) -> [usize; 2] {
    [font.cell().x as usize + 1, font.cell().y as usize + 1]
}
