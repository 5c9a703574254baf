//! The graphics card, as far as the window needs it: tinted, textured triangles, drawn in order.

use foothold_draw::palette::Colour;
use foothold_draw::{Area, Point};
use miette::{Result, miette};
use miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, FilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend,
    ShaderMeta, ShaderSource, TextureId, TextureParams, UniformBlockLayout, VertexAttribute,
    VertexFormat,
};

/// The most that one call draws: whole triangles, with indices of 16 bits.
const BATCH_VERTICES: u16 = 3 * 4096;

const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec2 source;
attribute vec4 colour;
varying highp vec2 texel;
varying lowp vec4 tint;
void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    texel = source;
    tint = colour;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 texel;
varying lowp vec4 tint;
uniform sampler2D image;
void main() {
    gl_FragColor = tint * texture2D(image, texel);
}";

/// A place on the screen, and the place in the texture that is shown there, from 0 to 1.
pub(super) type Corner = (Point, [f32; 2]);

#[repr(C)]
struct Vertex {
    position: [f32; 2],
    source: [f32; 2],
    colour: [f32; 4],
}

pub(super) struct Gpu {
    backend: Box<dyn RenderingBackend>,
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    screen: Point,
    /// What has not been drawn yet, all of which has one texture.
    batch: Vec<Vertex>,
    texture: Option<TextureId>,
}

impl Gpu {
    pub(super) fn new() -> Result<Self> {
        let mut backend = miniquad::window::new_rendering_backend();
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let uniforms = UniformBlockLayout { uniforms: Vec::new() };
        let shader = backend
            .new_shader(source, ShaderMeta { uniforms, images: vec!["image".to_owned()] })
            .map_err(|error| miette!("cannot draw on this display: {error}"))?;
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("source", VertexFormat::Float2),
            VertexAttribute::new("colour", VertexFormat::Float4),
        ];
        let alpha = BlendValue::SourceAlpha;
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::Value(alpha),
            BlendFactor::OneMinusValue(alpha),
        );
        let params = PipelineParams { color_blend: Some(over), ..PipelineParams::default() };
        let pipeline =
            backend.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);

        let room = BufferSource::empty::<Vertex>(BATCH_VERTICES.into());
        let vertices = backend.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room);
        let in_order = Vec::from_iter(0..BATCH_VERTICES);
        let in_order = BufferSource::slice(&in_order);
        let indices = backend.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, in_order);
        let screen = Point::new(1.0, 1.0);
        Ok(Self { backend, pipeline, vertices, indices, screen, batch: Vec::new(), texture: None })
    }

    pub(super) fn upload(
        &mut self,
        [width, height]: [u32; 2],
        pixels: &[[u8; 4]],
        filter: FilterMode,
    ) -> TextureId {
        let params = TextureParams {
            width,
            height,
            min_filter: filter,
            mag_filter: filter,
            ..Default::default()
        };
        self.backend.new_texture_from_data_and_format(pixels.as_flattened(), params)
    }

    /// Call it between frames.
    pub(super) fn delete(&mut self, texture: TextureId) {
        self.backend.delete_texture(texture);
    }

    pub(super) fn begin_frame(&mut self, screen: Point, background: Colour) {
        let [red, green, blue, alpha] = shares(background);
        self.backend.begin_default_pass(PassAction::clear_color(red, green, blue, alpha));
        self.backend.apply_pipeline(&self.pipeline);
        self.screen = screen;
    }

    /// Draws a convex polygon.
    pub(super) fn polygon(
        &mut self,
        texture: TextureId,
        colour: Colour,
        corners: impl IntoIterator<Item = Corner>,
    ) {
        let (mut corners, colour, screen) = (corners.into_iter(), shares(colour), self.screen);
        let Some((first, mut last)) = corners.next().zip(corners.next()) else { return };
        let vertex = |(at, source): Corner| {
            let position = [2.0 * at.x / screen.x - 1.0, 1.0 - 2.0 * at.y / screen.y];
            Vertex { position: position.map(|it| it as f32), source, colour }
        };
        for next in corners {
            if self.texture != Some(texture) || self.batch.len() == usize::from(BATCH_VERTICES) {
                self.draw_batch();
            }
            self.texture = Some(texture);
            self.batch.extend([first, last, next].map(vertex));
            last = next;
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.draw_batch();
        self.backend.end_render_pass();
        self.backend.commit_frame();
    }

    fn draw_batch(&mut self) {
        let Some(texture) = self.texture.take() else { return };
        self.backend.buffer_update(self.vertices, BufferSource::slice(&self.batch));
        self.backend.apply_bindings_from_slice(&[self.vertices], self.indices, &[texture]);
        self.backend.draw(0, self.batch.len() as i32, 1);
        self.batch.clear();
    }
}

fn shares(colour: Colour) -> [f32; 4] {
    colour.0.map(|channel| f32::from(channel) / 255.0)
}

/// Clockwise from the top left, as a sprite has them.
pub(super) fn corners(area: Area) -> [Point; 4] {
    [area.min, area.at(1.0, 0.0), area.max, area.at(0.0, 1.0)]
}

/// Those of a `part` of a texture of this `size`, both in pixels.
pub(super) fn sources(part: Area, size: [u32; 2]) -> [[f32; 2]; 4] {
    let [width, height] = size.map(f64::from);
    corners(part).map(|at| [(at.x / width) as f32, (at.y / height) as f32])
}
