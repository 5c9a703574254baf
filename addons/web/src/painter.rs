//! Paints a scene on a canvas.

use foothold_draw::palette::SKY;
use foothold_draw::{Colour, Point, Scene, Shape};
use web_sys::CanvasRenderingContext2d as Context;

/// An empty scene of the canvas's size.
pub(crate) fn scene_for(context: &Context) -> Scene {
    let size = context.canvas().map(|it| Point::new(it.width().into(), it.height().into()));
    Scene::new(size.unwrap_or_default())
}

pub(crate) fn paint(scene: &Scene, context: &Context) {
    let mut ink = SKY;
    context.set_fill_style_str(&css(ink));
    context.fill_rect(0.0, 0.0, scene.screen().width(), scene.screen().height());
    for (shape, colour) in scene.shapes() {
        // Parsing a colour costs more than filling a box.
        if std::mem::replace(&mut ink, *colour) != *colour {
            context.set_fill_style_str(&css(ink));
        }
        match shape {
            Shape::Rect(area) => {
                context.fill_rect(area.min.x, area.min.y, area.width(), area.height());
            }
            Shape::Polygon(points) => {
                context.begin_path();
                points.iter().for_each(|point| context.line_to(point.x, point.y));
                context.fill();
            }
            Shape::Text(at, font, text) => {
                let height = font.cell().y;
                context.set_font(&format!("{}px monospace", 0.8 * height));
                let baseline = at.y + 0.78 * height;
                let _ = context.fill_text_with_max_width(text, at.x, baseline, font.width(text));
            }
            _ => {}
        }
    }
}

pub(crate) fn css(Colour(channels): Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes(channels))
}
