//! The order in which a picture is drawn.

use foothold::level::Level;
use foothold::present::Picture;
use foothold::sim::Platformer;

use super::platforms::{self, Paths};
use super::terrain::Terrain;
use super::{bodies, zones};
use crate::brush::Brush;
use crate::camera::images;
use crate::moment::Moment;
use crate::palette::{GRID, SKY};
use crate::{Area, Camera, Point, Scene, unit_px};

/// What is worked out once for a game, so that a frame draws only what is on the screen.
#[derive(Debug)]
pub struct Scenery {
    pub(crate) stages: Vec<(Terrain, Paths)>,
    pub(crate) marks_entities: bool,
}

impl Scenery {
    /// Prepares all of the game's stages.
    pub fn new(game: &Platformer) -> Self {
        let prepare = |level: &Level| (Terrain::new(level), Paths::new(level));
        Self { stages: game.stages().iter().map(prepare).collect(), marks_entities: true }
    }

    /// Whether it marks the level's entities, as it does unless told. A game that draws its own
    /// pickups does not want a mark where one has been taken.
    #[must_use]
    pub fn with_entities(self, marks_entities: bool) -> Self {
        Self { marks_entities, ..self }
    }

    /// Adds the level and its bodies to the scene.
    ///
    /// # Panics
    ///
    /// If the picture is of another game, and of a stage that this one lacks.
    pub fn draw(&self, scene: &mut Scene, camera: &Camera, picture: Picture<'_>) {
        let moment = &Moment::from(picture);
        let (level, (terrain, paths)) = (moment.level(), &self.stages[moment.view.state().stage()]);
        grid(&mut Brush::new(scene, camera, unit_px(level)));
        for camera in images(level).map(|shift| camera.shifted(shift)) {
            let brush = &mut Brush::new(scene, &camera, unit_px(level));
            if self.marks_entities {
                zones::entities(brush, level, |_| true);
            }
            paths.draw(brush, level);
            zones::draw(brush, moment, |_| true);
            terrain.draw(brush, moment);
            platforms::draw(brush, moment, |_| true);
        }
        let brush = &mut Brush::new(scene, camera, unit_px(level));
        bodies::draw(brush, moment);
        veil(brush, level);
    }
}

/// Dims the copies that lie round a level whose edges meet.
pub(crate) fn veil(brush: &mut Brush<'_>, level: &Level) {
    let (period, mut rest, colour) = (Point::from(level.wrap()), brush.visible, SKY.faded(0.7));
    if period.x > 0.0 {
        brush.rect(rest.left((-rest.min.x).max(0.0)), colour);
        brush.rect(rest.right((rest.max.x - period.x).max(0.0)), colour);
        (rest.min.x, rest.max.x) = (0.0, period.x);
    }
    if period.y > 0.0 {
        brush.rect(rest.top((-rest.min.y).max(0.0)), colour);
        brush.rect(rest.bottom((rest.max.y - period.y).max(0.0)), colour);
    }
}

/// Dots on the sky, without which a camera in the open would seem to stand still.
fn grid(brush: &mut Brush<'_>) {
    const SPACING_UNITS: f64 = 32.0;
    if brush.unit * brush.camera.zoom < 0.5 {
        return;
    }
    let (spacing, dot) = (SPACING_UNITS * brush.unit, brush.stroke(1.5));
    let Area { min, max } = brush.visible;
    let lines = |from: f64, to: f64| {
        ((from / spacing) as i64..=(to / spacing) as i64).map(|line| line as f64 * spacing)
    };
    for y in lines(min.y, max.y) {
        for x in lines(min.x, max.x) {
            brush.rect(Area::centred(Point::new(x, y), Point::new(dot, dot)), GRID);
        }
    }
}
