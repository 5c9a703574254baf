//! Paints a scene into the window.

use std::collections::HashMap;

use foothold_draw::Font;
use foothold_draw::Shape;
use foothold_draw::palette::{Colour, SKY};
use foothold_draw::{Point, Scene};
use macroquad::prelude::{
    Color, DrawTextureParams, Texture2D, Vec2, clear_background, draw_rectangle, draw_texture_ex,
    draw_triangle, screen_dpi_scale,
};

use super::sprites::Sprites;

/// The font has no character past the first 256.
const ATLAS_SIDE_GLYPHS: usize = 16;

#[derive(Default)]
pub(super) struct Painter {
    atlases: HashMap<Font, Texture2D>,
    sprites: Sprites,
}

impl Painter {
    pub(super) fn paint(&mut self, scene: &Scene) {
        self.sprites.forget_the_unused();
        clear_background(color(SKY));
        for (shape, colour) in scene.shapes() {
            let color = color(*colour);
            match shape {
                Shape::Rect(area) => {
                    let (at, size) = (vector(area.min), vector(area.size()));
                    draw_rectangle(at.x, at.y, size.x, size.y, color);
                }
                Shape::Polygon(points) => {
                    for edge in points.windows(2).skip(1) {
                        draw_triangle(vector(points[0]), vector(edge[0]), vector(edge[1]), color);
                    }
                }
                Shape::Text(at, font, text) => self.text(*at, *font, text, color),
                Shape::Sprite(sprite) => self.sprites.paint(sprite, color),
                _ => {}
            }
        }
    }

    fn text(&mut self, at: Point, font: Font, text: &str, color: Color) {
        // On a dense display, the largest glyphs shrunk are sharper than small ones enlarged.
        let source = if screen_dpi_scale() > 1.0 { Font::Title } else { font };
        let atlas = self.atlases.entry(source).or_insert_with(|| atlas(source));
        let (cell, source_cell) = (vector(font.cell()), vector(source.cell()));
        for (place, character) in text.chars().enumerate() {
            let from = corner(source, u8::try_from(character).unwrap_or(b'?'));
            let params = DrawTextureParams {
                dest_size: Some(cell),
                source: Some(macroquad::math::Rect::new(
                    from.0 as f32,
                    from.1 as f32,
                    source_cell.x,
                    source_cell.y,
                )),
                ..DrawTextureParams::default()
            };
            draw_texture_ex(atlas, at.x as f32 + place as f32 * cell.x, at.y as f32, color, params);
        }
    }
}

/// Every glyph, in white.
fn atlas(font: Font) -> Texture2D {
    let (width, height) = pitch(font);
    let (width, height) = (width * ATLAS_SIDE_GLYPHS, height * ATLAS_SIDE_GLYPHS);
    let mut pixels = vec![[u8::MAX, u8::MAX, u8::MAX, 0]; width * height];
    for code in 0..=u8::MAX {
        let (left, top) = corner(font, code);
        for (row, y) in font.glyph(code.into()).zip(top..) {
            for (&ink, x) in row.iter().zip(left..) {
                pixels[y * width + x][3] = ink;
            }
        }
    }
    Texture2D::from_rgba8(width as u16, height as u16, pixels.as_flattened())
}

fn corner(font: Font, code: u8) -> (usize, usize) {
    let ((width, height), code) = (pitch(font), usize::from(code));
    (code % ATLAS_SIDE_GLYPHS * width, code / ATLAS_SIDE_GLYPHS * height)
}

/// A cell and a gap, so that filtering does not bleed one glyph into the next.
fn pitch(font: Font) -> (usize, usize) {
    (font.cell().x as usize + 1, font.cell().y as usize + 1)
}

fn vector(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

fn color(colour: Colour) -> Color {
    colour.0.into()
}
