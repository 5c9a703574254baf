//! Draws in the level's coordinates.

use std::ops::Range;

use foothold::math::{Fx, Rect, Vec2};

use super::font::Font;
use super::palette::Colour;
use super::{Area, Camera, Point, Scene};

/// Below this many screen pixels for a unit, things are plain boxes.
const LEAST_DETAILED_UNIT_PX: f64 = 0.3;
/// How far a thing's flag, debris or label can reach beyond its box.
const OVERHANG_UNITS: f64 = 48.0;

pub(super) struct Brush<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) camera: &'a Camera,
    /// The level's [unit](super::unit_px).
    pub(super) unit: f64,
    /// Whatever is outside this cannot be seen.
    pub(super) visible: Area,
}

impl<'a> Brush<'a> {
    pub(super) fn new(scene: &'a mut Scene, camera: &'a Camera, unit: f64) -> Self {
        let Area { min, max } = scene.screen();
        let visible = Area { min: camera.unproject(min), max: camera.unproject(max) };
        Self { scene, camera, unit, visible: visible.grown(OVERHANG_UNITS * unit) }
    }

    /// What is visible, to ask the simulation about.
    pub(super) fn visible_rect(&self) -> Rect {
        let exact = |point: Point| Vec2::new(Fx::int(point.x as i32), Fx::int(point.y as i32));
        let Area { min, max } = self.visible.grown(1.0);
        Rect { min: exact(min), max: exact(max) }
    }

    pub(super) fn is_detailed(&self) -> bool {
        self.unit * self.camera.zoom >= LEAST_DETAILED_UNIT_PX
    }

    /// About this many units, as a whole number of screen pixels, so that lines are even.
    pub(super) fn stroke(&self, units: f64) -> f64 {
        (units * self.unit * self.camera.zoom).round().max(1.0) / self.camera.zoom
    }

    /// `area` moved onto a whole pixel, so that its parts keep their sizes as it moves.
    pub(super) fn aligned(&self, area: Area) -> Area {
        area.shifted(self.camera.unproject(self.camera.project(area.min).rounded()) - area.min)
    }

    /// Cuts `area` into equal cells of about `size`, and returns the visible ones with their column
    /// and row.
    pub(super) fn cells(&self, area: Area, size: Point) -> Vec<(Area, u32, u32)> {
        let cut = |whole: Range<f64>, wanted: f64, seen: Range<f64>| {
            let count = ((whole.end - whole.start) / wanted).round().max(1.0);
            let step = (whole.end - whole.start) / count;
            let index = |at: f64| ((at - whole.start) / step).clamp(0.0, count);
            (step, index(seen.start) as u32..index(seen.end).ceil() as u32)
        };
        let Area { min, max } = self.visible;
        let (width, columns) = cut(area.min.x..area.max.x, size.x, min.x..max.x);
        let (height, rows) = cut(area.min.y..area.max.y, size.y, min.y..max.y);
        let cell = |column: u32, row: u32| {
            let (x, y) = (f64::from(column) * width, f64::from(row) * height);
            (Area::new(x, y, width, height).shifted(area.min), column, row)
        };
        rows.flat_map(|row| columns.clone().map(move |column| cell(column, row))).collect()
    }

    /// The visible upright slices of `area`, each about `units` wide.
    pub(super) fn columns(&self, area: Area, units: f64) -> impl Iterator<Item = Area> + use<> {
        self.cells(area, Point::new(units * self.unit, f64::INFINITY)).into_iter().map(|it| it.0)
    }

    /// The visible level slices of `area`, each about `units` high.
    pub(super) fn rows(&self, area: Area, units: f64) -> impl Iterator<Item = Area> + use<> {
        self.cells(area, Point::new(f64::INFINITY, units * self.unit)).into_iter().map(|it| it.0)
    }

    pub(super) fn rect(&mut self, area: Area, colour: Colour) {
        self.scene.rect(self.on_screen(area), colour);
    }

    pub(super) fn rounded(&mut self, area: Area, radius: f64, colour: Colour) {
        self.scene.rounded(self.on_screen(area), radius * self.camera.zoom, colour);
    }

    pub(super) fn polygon<const N: usize>(&mut self, points: [Point; N], colour: Colour) {
        self.scene.polygon(points.map(|point| self.camera.project(point)), colour);
    }

    /// A polygon with its corners on whole pixels, so that it meets boxes without a seam.
    pub(super) fn flush_polygon<const N: usize>(&mut self, points: [Point; N], colour: Colour) {
        self.scene.polygon(points.map(|point| self.camera.project(point).rounded()), colour);
    }

    pub(super) fn line(&mut self, from: Point, to: Point, units: f64, colour: Colour) {
        let width = self.stroke(units) * self.camera.zoom;
        self.scene.line(self.camera.project(from), self.camera.project(to), width, colour);
    }

    pub(super) fn disc(&mut self, centre: Point, units: f64, colour: Colour) {
        self.scene.disc(self.camera.project(centre), units * self.unit * self.camera.zoom, colour);
    }

    pub(super) fn dashed_outline(&mut self, area: Area, colour: Colour) {
        const DASH_UNITS: f64 = 6.0;
        if !self.is_detailed() {
            return self.rect(area, colour.faded(0.5));
        }
        let (line, dash) = (self.stroke(0.7), self.stroke(DASH_UNITS / 4.0));
        for edge in [area.top(line), area.bottom(line)] {
            for cell in self.columns(edge, DASH_UNITS) {
                self.rect(cell.left(dash), colour);
                self.rect(cell.right(dash), colour);
            }
        }
        for edge in [area.left(line), area.right(line)] {
            for cell in self.rows(edge, DASH_UNITS) {
                self.rect(cell.top(dash), colour);
                self.rect(cell.bottom(dash), colour);
            }
        }
    }

    /// Names a box, if the name fits in it.
    pub(super) fn label(&mut self, area: Area, text: &str, colour: Colour) {
        let area = self.on_screen(area);
        if Font::Small.width(text) < area.width() && Font::Small.cell().y < area.height() {
            self.scene.centred_text(area.centre(), Font::Small, text, colour);
        }
    }

    pub(super) fn on_screen(&self, area: Area) -> Area {
        // Without the nudge, rounding error decides which way two edges on one half pixel go.
        let project = |point| self.camera.project(point) + Point::new(1e-4, 1e-4);
        Area { min: project(area.min), max: project(area.max) }
    }
}
