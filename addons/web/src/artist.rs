//! Turns a frame into a scene, with a camera that follows the players.

use std::time::Duration;

use foothold::level::{Level, LevelDef};
use foothold::present::{Frame, Picture, Presentable};
use foothold::sim::BodyId;
use foothold_draw::{Area, Camera, Follow, Point, Scene, Scenery};

use crate::game::{self, PageGame, PageInput};

/// On an upright phone, a player sees this share of the usual width, so that it is not tiny.
const UPRIGHT_SHARE: f64 = 0.6;

#[derive(Debug, Default)]
pub(crate) struct Artist {
    /// With its stages, as a room's host can change them.
    scenery: Option<(Vec<LevelDef>, Scenery)>,
    follow: Follow,
    drawn_at: Duration,
    /// Where the player was last seen across the usual view, from 0 to 1.
    across: f64,
}

impl Artist {
    pub(crate) fn draw(
        &mut self,
        scene: &mut Scene,
        frame: &Frame<'_, PageGame>,
        player: Option<(usize, PageInput)>,
        now: Duration,
    ) {
        let seconds = now.saturating_sub(std::mem::replace(&mut self.drawn_at, now)).as_secs_f64();
        let mut camera = Camera::showing(game::field(frame.game), scene.screen());
        if let Some((platformer, picture)) =
            Presentable::platformer(frame.game).zip(frame.picture())
        {
            self.follow.favourite = player.map(|(slot, _)| slot);
            camera = self.follow(picture, scene.screen(), seconds);
            let stages = || platformer.stages().iter().map(Level::def);
            self.scenery.take_if(|(known, _)| !known.iter().eq(stages()));
            let prepare = || (stages().cloned().collect(), Scenery::new(platformer));
            let (_, scenery) = self.scenery.get_or_insert_with(prepare);
            scenery.draw(scene, &camera, picture);
        }
        game::draw(scene, &camera, frame, player);
    }

    fn follow(&mut self, picture: Picture<'_>, screen: Area, seconds: f64) -> Camera {
        let Some(slot) = self.follow.favourite.filter(|_| screen.width() < screen.height()) else {
            return self.follow.camera(picture, screen, seconds);
        };
        let usual = Area::new(0.0, 0.0, screen.width() / UPRIGHT_SHARE, screen.height());
        let camera = self.follow.camera(picture, usual, seconds);
        if let Some(body) = picture.body(BodyId::Player(slot)) {
            self.across = camera.project(Area::from(body).centre()).x / usual.width();
        }
        let spare = usual.width() - screen.width();
        let left = (self.across * usual.width() - screen.width() / 2.0).clamp(0.0, spare);
        let Area { min, max } = screen.shifted(Point::new(left, 0.0));
        Camera::showing(Area { min: camera.unproject(min), max: camera.unproject(max) }, screen)
    }
}
