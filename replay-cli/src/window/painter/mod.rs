//! Paints a scene into the window.

mod glyphs;
mod gpu;
mod sprites;

use foothold_draw::palette::SKY;
use foothold_draw::{Scene, Shape};
use miette::Result;
use miniquad::{FilterMode, TextureId};

use glyphs::Glyphs;
use gpu::{Gpu, corners};
use sprites::Sprites;

pub(super) struct Painter {
    gpu: Gpu,
    /// The texture of a plain shape.
    white: TextureId,
    glyphs: Glyphs,
    sprites: Sprites,
}

impl Painter {
    pub(super) fn new() -> Result<Self> {
        let mut gpu = Gpu::new()?;
        let white = gpu.upload([1, 1], &[[u8::MAX; 4]], FilterMode::Nearest);
        Ok(Self { gpu, white, glyphs: Glyphs::default(), sprites: Sprites::default() })
    }

    pub(super) fn paint(&mut self, scene: &Scene) {
        let Self { gpu, white, glyphs, sprites } = self;
        let plain = |at| (at, [0.0; 2]);
        sprites.forget_the_unused(gpu);
        gpu.begin_frame(scene.screen().size(), SKY);
        for (shape, colour) in scene.shapes() {
            match shape {
                Shape::Rect(area) => gpu.polygon(*white, *colour, corners(*area).map(plain)),
                Shape::Polygon(points) => {
                    gpu.polygon(*white, *colour, points.iter().copied().map(plain));
                }
                Shape::Text(at, font, text) => glyphs.paint(gpu, *at, *font, text, *colour),
                Shape::Sprite(sprite) => sprites.paint(gpu, sprite, *colour),
                _ => {}
            }
        }
        gpu.end_frame();
    }
}
