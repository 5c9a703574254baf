//! The time between two ticks.

use std::time::Duration;

use foothold::level::{Level, Tuning};
use foothold::present::Picture;
use foothold::sim::{Body, BodyId, PlatformId, Player, View};

use super::{Area, Point};

/// A [`Picture`], with what drawing asks of it.
pub(super) struct Moment<'a> {
    /// The later of the two states.
    pub(super) view: View<'a>,
    picture: Picture<'a>,
}

impl<'a> From<Picture<'a>> for Moment<'a> {
    fn from(picture: Picture<'a>) -> Self {
        Self { view: picture.view(), picture }
    }
}

impl<'a> Moment<'a> {
    pub(super) fn level(&self) -> &'a Level {
        self.view.level()
    }

    /// Each player and their slot.
    pub(super) fn players(&self) -> impl Iterator<Item = (usize, &'a Player)> + use<'a> {
        self.view.state().players().iter().enumerate()
    }

    /// The tuning of a player's profile.
    pub(super) fn tuning(&self, player: &Player) -> &'a Tuning {
        let (def, name) = (self.level().def(), self.view.profile(player));
        let profile = def.profiles.iter().find(|profile| Some(&*profile.name) == name);
        profile.map_or(&def.player, |profile| &profile.tuning)
    }

    /// Since the stage began.
    pub(super) fn seconds(&self) -> f64 {
        (f64::from(self.view.state().level_tick()) - self.ticks_behind()) / self.tick_rate()
    }

    /// The seconds that have gone by of a `whole` of which the state has `ticks_left`.
    pub(super) fn elapsed(&self, whole: Duration, ticks_left: u32) -> f64 {
        let seconds_left = (f64::from(ticks_left) + self.ticks_behind()) / self.tick_rate();
        (whole.as_secs_f64() - seconds_left).max(0.0)
    }

    /// A body that is not alive is where it was last.
    pub(super) fn body(&self, id: BodyId, body: &Body) -> Area {
        self.picture.body(id).map_or(body.rect().into(), Area::from)
    }

    pub(super) fn player(&self, slot: usize, player: &Player) -> Area {
        self.body(BodyId::Player(slot), player.body())
    }

    /// From where the state has a platform to where it is drawn.
    pub(super) fn lag(&self, platform: PlatformId) -> Point {
        let places = self.picture.platform(platform).zip(self.view.platform(platform));
        places.map_or(Point::default(), |(drawn, it)| Point::from(drawn.min) - it.rect.min.into())
    }

    fn ticks_behind(&self) -> f64 {
        1.0 - self.picture.blend()
    }

    fn tick_rate(&self) -> f64 {
        self.level().def().tick_rate.into()
    }
}
