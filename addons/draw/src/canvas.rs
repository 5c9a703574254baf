//! A game's own shapes.

use super::{Area, Camera, Colour, Font, Point, Scene};

/// Adds shapes to a scene, in the level's pixels. It takes a `Rect` or a `Vec2` as they are.
#[derive(Debug)]
pub struct Canvas<'a> {
    scene: &'a mut Scene,
    camera: Camera,
}

impl<'a> Canvas<'a> {
    /// Draws into `scene` what `camera` sees.
    pub fn new(scene: &'a mut Scene, camera: &Camera) -> Self {
        Self { scene, camera: *camera }
    }

    /// A filled box.
    pub fn rect(&mut self, area: impl Into<Area>, colour: Colour) {
        let Area { min, max } = area.into();
        let area = Area { min: self.camera.project(min), max: self.camera.project(max) };
        self.scene.rect(area, colour);
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: impl Into<Point>, radius: f64, colour: Colour) {
        self.scene.disc(self.camera.project(centre.into()), radius * self.camera.zoom, colour);
    }

    /// A straight line, at least a pixel of the screen wide.
    pub fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        width: f64,
        colour: Colour,
    ) {
        let (from, to) = (self.camera.project(from.into()), self.camera.project(to.into()));
        self.scene.line(from, to, (width * self.camera.zoom).max(1.0), colour);
    }

    /// A filled convex polygon.
    pub fn polygon(&mut self, points: impl IntoIterator<Item: Into<Point>>, colour: Colour) {
        let points = points.into_iter().map(|point| self.camera.project(point.into()));
        self.scene.polygon(points, colour);
    }

    /// A line of text. Its size does not change with the zoom.
    pub fn text(&mut self, centre: impl Into<Point>, font: Font, text: &str, colour: Colour) {
        self.scene.centred_text(self.camera.project(centre.into()), font, text, colour);
    }
}
