//! What only some pictures show.

use foothold::level::Level;
use foothold::present::Picture;
use foothold::sim::Input;

use super::{bodies, zones};
use crate::brush::Brush;
use crate::moment::Moment;
use crate::palette::{self, SKY};
use crate::{Camera, Scene, unit_px};

impl Scene {
    /// Marks each spawn but the first, for a picture of the level with one player in it.
    pub fn spawns(&mut self, camera: &Camera, level: &Level) {
        zones::spawns(&mut Brush::new(self, camera, unit_px(level)), level);
    }

    /// Adds the players of another match, faintly.
    pub fn ghosts(&mut self, camera: &Camera, picture: Picture<'_>) {
        let moment = &Moment::from(picture);
        bodies::ghosts(&mut Brush::new(self, camera, unit_px(moment.level())), moment);
    }

    /// Marks where a player's hook would catch if it were fired now, [aimed](Input::aimed) by the
    /// directions that are `held`.
    pub fn sight(&mut self, camera: &Camera, picture: Picture<'_>, slot: usize, held: Input) {
        let moment = Moment::from(picture);
        let player = moment.view.players().get(slot);
        let Some(player) = player.filter(|it| it.is_alive() && it.rope().is_none()) else { return };
        let (hand, aim) = (player.body().rect().centre(), (held | Input::GRAPPLE).aimed().aim());
        let hit =
            moment.view.cast_ray(hand, hand + aim.vector(moment.tuning(player).grapple_range));
        let Some(hit) = hit.filter(|hit| hit.takes_hook) else { return };
        let centre = camera.project(hit.point.into());
        self.disc(centre, 6.0, SKY);
        self.disc(centre, 4.0, palette::player(slot));
    }
}
