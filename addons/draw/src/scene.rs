//! What to paint, back to front, in screen pixels.

use super::font::Font;
use super::palette::Colour;
use super::{Area, Point, Sprite};

/// Something flat, in one colour. A painter may skip the kinds that it does not know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// On whole pixels, so that neighbours meet without a seam.
    Rect(Area),
    /// Convex, with smooth edges.
    Polygon(Vec<Point>),
    /// One line, from its top-left corner.
    Text(Point, Font, String),
    /// A part of an image. Only the art of a map has these.
    Sprite(Sprite),
}

/// Shapes on the [sky](super::palette::SKY). It keeps only those that are on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    screen: Area,
    shapes: Vec<(Shape, Colour)>,
}

impl Scene {
    /// An empty scene of this size.
    pub fn new(size: Point) -> Self {
        Self { screen: Area { min: Point::default(), max: size }, shapes: Vec::new() }
    }

    /// The whole screen.
    pub fn screen(&self) -> Area {
        self.screen
    }

    /// What to paint, back to front.
    pub fn shapes(&self) -> &[(Shape, Colour)] {
        &self.shapes
    }

    /// A filled box. It covers at least a pixel, so that nothing vanishes from a distant view.
    pub fn rect(&mut self, area: Area, colour: Colour) {
        let min = area.min.rounded();
        let area = Area { min, max: area.max.rounded().max(min + Point::new(1.0, 1.0)) };
        let shown = area.intersection(self.screen).filter(|it| it.width() * it.height() > 0.0);
        self.shapes.extend(shown.map(|area| (Shape::Rect(area), colour)));
    }

    /// A filled convex polygon.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour) {
        let points: Vec<_> = points.into_iter().collect();
        if Area::around(points.iter().copied()).is_some_and(|area| area.touches(self.screen)) {
            self.shapes.push((Shape::Polygon(points), colour));
        }
    }

    /// A part of an image, in a `tint` that multiplies its colours.
    #[cfg(feature = "maps")]
    pub(super) fn sprite(&mut self, sprite: Sprite, tint: Colour) {
        if Area::around(sprite.corners).is_some_and(|area| area.touches(self.screen)) {
            self.shapes.push((Shape::Sprite(sprite), tint));
        }
    }

    /// A straight line.
    pub fn line(&mut self, from: Point, to: Point, width: f64, colour: Colour) {
        let along = to - from;
        if along.length() > 0.0 {
            let side = Point::new(-along.y, along.x) * (width / 2.0 / along.length());
            self.polygon([from + side, to + side, to - side, from - side], colour);
        }
    }

    /// A box with round corners.
    pub fn rounded(&mut self, area: Area, radius: f64, colour: Colour) {
        const STEPS_IN_A_CORNER: u8 = 4;
        let radius = radius.min(area.width() / 2.0).min(area.height() / 2.0);
        let inner = area.grown(-radius);
        let centres = [inner.max, inner.at(0.0, 1.0), inner.min, inner.at(1.0, 0.0)];
        let points = centres.into_iter().zip(0..).flat_map(|(centre, quarter)| {
            (0..=STEPS_IN_A_CORNER).map(move |step| {
                let quarters = f64::from(quarter) + f64::from(step) / f64::from(STEPS_IN_A_CORNER);
                centre + Point::around(quarters / 4.0) * radius
            })
        });
        self.polygon(points, colour);
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.rounded(Area::centred(centre, Point::default()).grown(radius), radius, colour);
    }

    /// One line, from its top-left corner. Returns where the next character would go.
    pub fn text(&mut self, at: Point, font: Font, text: &str, colour: Colour) -> Point {
        let area = Area::new(at.x, at.y, font.width(text), font.cell().y);
        if area.touches(self.screen) {
            let fitting = ((self.screen.max.x - at.x) / font.cell().x).ceil() as usize;
            let text = text.chars().take(fitting).collect();
            self.shapes.push((Shape::Text(at.rounded(), font, text), colour));
        }
        area.at(1.0, 0.0)
    }

    /// One line around a point.
    pub fn centred_text(&mut self, centre: Point, font: Font, text: &str, colour: Colour) {
        self.text(centre - Point::new(font.width(text), font.cell().y) * 0.5, font, text, colour);
    }
}
