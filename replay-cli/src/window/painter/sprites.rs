//! Paints a map's images into the window.

use foothold_draw::palette::Colour;
use foothold_draw::{Area, Sprite, Texture};
use miniquad::{FilterMode, TextureId};

use super::gpu::{Gpu, sources};

/// A texture that no frame has shown for this many is given back to the graphics card.
const MAX_IDLE_FRAMES: u32 = 600;
/// How far inside its part of the image a sprite is cut, so that its neighbours never bleed in.
const INSET_PX: f64 = 0.02;

#[derive(Default)]
pub(super) struct Sprites {
    uploads: Vec<Upload>,
}

struct Upload {
    texture: Texture,
    copy: TextureId,
    idle_frames: u32,
}

impl Sprites {
    /// Call it once a frame. Each save of a watched map brings new textures.
    pub(super) fn forget_the_unused(&mut self, gpu: &mut Gpu) {
        let is_unused = |upload: &mut Upload| {
            upload.idle_frames += 1;
            upload.idle_frames >= MAX_IDLE_FRAMES
        };
        self.uploads.extract_if(.., is_unused).for_each(|upload| gpu.delete(upload.copy));
    }

    pub(super) fn paint(&mut self, gpu: &mut Gpu, sprite: &Sprite, tint: Colour) {
        let Sprite { texture, source, corners, .. } = sprite;
        let index =
            self.uploads.iter().position(|it| it.texture == *texture).unwrap_or_else(|| {
                let copy = gpu.upload(texture.size(), texture.pixels(), FilterMode::Nearest);
                self.uploads.push(Upload { texture: texture.clone(), copy, idle_frames: 0 });
                self.uploads.len() - 1
            });
        let upload = &mut self.uploads[index];
        upload.idle_frames = 0;

        let [left, top, width, height] = source.map(f64::from);
        let part = Area::new(left, top, width, height).grown(-INSET_PX);
        gpu.polygon(upload.copy, tint, corners.iter().copied().zip(sources(part, texture.size())));
    }
}
