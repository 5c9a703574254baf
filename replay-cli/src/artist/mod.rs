//! Draws a frame of any game: the platformer's part, if it has one, and then its own.

pub(crate) mod art;

use std::marker::PhantomData;

use foothold::present::{Frame, Presentable};
use foothold_draw::{Area, Camera, Canvas, Follow, Look, Scene, Scenery};

use crate::game::Tools;

pub(crate) struct Artist<T> {
    scenery: Option<Scenery>,
    pub(crate) art: art::Stages,
    look: Look,
    tools: PhantomData<T>,
}

impl<T: Tools> Artist<T> {
    pub(crate) fn new(game: &T::Game) -> Self {
        let scenery = |it| Scenery::new(it).with_entities(T::MARKS_ENTITIES);
        Self {
            scenery: game.platformer().map(scenery),
            art: art::Stages::default(),
            look: Look::Art,
            tools: PhantomData,
        }
    }

    pub(crate) fn with_art(self, art: art::Stages, look: Look) -> Self {
        Self { art, look, ..self }
    }

    #[cfg(feature = "window")]
    pub(crate) fn look(&self) -> Look {
        self.look
    }

    /// From a map's art to that with its shapes marked, to the plain shapes, and round again.
    #[cfg(feature = "window")]
    pub(crate) fn change_look(&mut self) {
        self.look = match self.look {
            Look::Art => Look::ArtAndShapes,
            Look::ArtAndShapes => Look::Plain,
            _ => Look::Art,
        };
    }

    /// After the players, or else on the game's whole field.
    pub(crate) fn camera(
        follow: &mut Follow,
        frame: &Frame<'_, T::Game>,
        viewport: Area,
        seconds: f64,
    ) -> Camera {
        match frame.picture() {
            Some(picture) => follow.camera(picture, viewport, seconds),
            None => Camera::showing(T::field(frame.game), viewport),
        }
    }

    pub(crate) fn draw(&self, scene: &mut Scene, camera: &Camera, frame: &Frame<'_, T::Game>) {
        if let Some((scenery, picture)) = self.scenery.as_ref().zip(frame.picture()) {
            match self.art.get(picture.view().state().stage()) {
                Some(art) => art.draw(scenery, self.look, scene, camera, picture),
                None => scenery.draw(scene, camera, picture),
            }
        }
        T::draw(&mut Canvas::new(scene, camera), frame);
    }
}
