//! Draws a frame of any game: the platformer's part, if it has one, and then its own.

use std::marker::PhantomData;

use foothold::present::{Frame, Presentable};
use foothold_draw::{Area, Camera, Canvas, Follow, Moment, Scene, Scenery};

use crate::game::Tools;

pub(crate) struct Artist<T> {
    scenery: Option<Scenery>,
    tools: PhantomData<T>,
}

impl<T: Tools> Artist<T> {
    pub(crate) fn new(game: &T::Game) -> Self {
        let scenery = |it| Scenery::new(it).with_entities(T::MARKS_ENTITIES);
        Self { scenery: game.platformer().map(scenery), tools: PhantomData }
    }

    /// After the players, or else on the game's whole field.
    pub(crate) fn camera(
        follow: &mut Follow,
        frame: &Frame<'_, T::Game>,
        viewport: Area,
        seconds: f64,
    ) -> Camera {
        match frame.picture() {
            Some(picture) => follow.camera(&picture.into(), viewport, seconds),
            None => Camera::showing(T::field(frame.game), viewport),
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene, camera: &Camera, frame: &Frame<'_, T::Game>) {
        if let Some((scenery, picture)) = self.scenery.as_ref().zip(frame.picture()) {
            scenery.draw(scene, camera, &Moment::from(picture));
        }
        T::draw(&mut Canvas::new(scene, camera), frame);
    }
}
