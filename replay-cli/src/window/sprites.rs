//! Paints a map's images into the window.

use foothold_draw::{Sprite, Texture};
use macroquad::prelude::{Color, FilterMode, Mesh, Texture2D, Vertex, draw_mesh};

/// A texture that no frame has shown for this many is given back to the graphics card.
const MAX_IDLE_FRAMES: u32 = 600;
/// How far inside its part of the image a sprite is cut, so that its neighbours never bleed in.
const INSET_PX: f32 = 0.02;

#[derive(Default)]
pub(super) struct Sprites {
    uploads: Vec<Upload>,
}

struct Upload {
    texture: Texture,
    /// A quad with the graphics card's copy, whose vertices are reused.
    mesh: Mesh,
    idle_frames: u32,
}

impl Sprites {
    /// Call it once a frame. Each save of a watched map brings new textures.
    pub(super) fn forget_the_unused(&mut self) {
        self.uploads.retain_mut(|upload| {
            upload.idle_frames += 1;
            upload.idle_frames < MAX_IDLE_FRAMES
        });
    }

    pub(super) fn paint(&mut self, sprite: &Sprite, tint: Color) {
        let known = self.uploads.iter().position(|it| it.texture == sprite.texture);
        let index = known.unwrap_or(self.uploads.len());
        self.uploads.extend(known.is_none().then(|| Upload::new(&sprite.texture)));
        let Upload { mesh, idle_frames, .. } = &mut self.uploads[index];
        *idle_frames = 0;

        let [left, top, width, height] = sprite.source.map(|px| px as f32);
        let [columns, rows] = sprite.texture.size().map(|px| px as f32);
        let [left, right] = [left + INSET_PX, left + width - INSET_PX].map(|px| px / columns);
        let [top, bottom] = [top + INSET_PX, top + height - INSET_PX].map(|px| px / rows);
        let sources = [[left, top], [right, top], [right, bottom], [left, bottom]];
        let corners = sprite.corners.iter().zip(sources);
        mesh.vertices.clear();
        mesh.vertices.extend(
            corners.map(|(at, [u, v])| Vertex::new(at.x as f32, at.y as f32, 0.0, u, v, tint)),
        );
        draw_mesh(mesh);
    }
}

impl Upload {
    fn new(texture: &Texture) -> Self {
        let [width, height] = texture.size().map(|px| px as u16);
        let copy = Texture2D::from_rgba8(width, height, texture.pixels().as_flattened());
        copy.set_filter(FilterMode::Nearest);
        let mesh =
            Mesh { vertices: Vec::new(), indices: vec![0, 1, 2, 0, 2, 3], texture: Some(copy) };
        Self { texture: texture.clone(), mesh, idle_frames: 0 }
    }
}
