//! Paints a scene into an image, with no display.

use std::io;

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

use super::blit;
use crate::font::Font;
use crate::palette::{Colour, SKY};
use crate::scene::Shape;
use crate::{Area, Point, Scene};

/// A painted scene.
#[derive(Clone, Debug)]
pub struct Image(Pixmap);

impl Image {
    /// Paints `scene`.
    ///
    /// # Errors
    ///
    /// If a side is under a pixel, or too long to address.
    pub fn of(scene: &Scene) -> io::Result<Self> {
        let Point { x: width, y: height } = scene.screen().size();
        let refused =
            || io::Error::other(format!("cannot make an image of {width}x{height} pixels"));
        let mut image = Pixmap::new(width as u32, height as u32).ok_or_else(refused)?;
        image.fill(color(SKY));
        for (shape, colour) in scene.shapes() {
            match shape {
                Shape::Rect(area) => rect(&mut image, *area, *colour),
                Shape::Polygon(points) => polygon(&mut image, points, *colour),
                Shape::Text(at, font, line) => text(&mut image, *at, *font, line, *colour),
                Shape::Sprite(sprite) => {
                    let (pixels, _) = image.data_mut().as_chunks_mut();
                    blit::paint(pixels, width as usize, sprite, *colour);
                }
            }
        }
        Ok(Self(image))
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Red, green, blue and opacity, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        self.0.encode_png().map_err(io::Error::other)
    }
}

fn rect(image: &mut Pixmap, Area { min, max }: Area, colour: Colour) {
    if let Some(rect) = Rect::from_ltrb(min.x as f32, min.y as f32, max.x as f32, max.y as f32) {
        let paint = Paint { anti_alias: false, ..paint(colour) };
        image.fill_rect(rect, &paint, Transform::identity(), None);
    }
}

fn polygon(image: &mut Pixmap, points: &[Point], colour: Colour) {
    let mut path = PathBuilder::new();
    for point in points {
        let add = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
        add(&mut path, point.x as f32, point.y as f32);
    }
    if let Some(path) = path.finish() {
        image.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
}

fn text(image: &mut Pixmap, at: Point, font: Font, line: &str, colour: Colour) {
    let (width, height) = (i64::from(image.width()), i64::from(image.height()));
    let (pixels, _) = image.data_mut().as_chunks_mut();
    let lefts = (at.x as i64..).step_by(font.cell().x as usize);
    for (character, left) in line.chars().zip(lefts) {
        for (row, y) in font.glyph(character).zip(at.y as i64..height) {
            for (&ink, x) in row.iter().zip(left..width).filter(|&(_, x)| x >= 0 && y >= 0) {
                let ink = [u8::MAX, u8::MAX, u8::MAX, ink];
                blit::blend(&mut pixels[(y * width + x) as usize], ink, colour.0);
            }
        }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(colour));
    paint
}

fn color(Colour([red, green, blue, alpha]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}
