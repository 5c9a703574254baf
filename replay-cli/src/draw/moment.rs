//! The time between two ticks.

use std::time::Duration;

use foothold::level::{Level, Tuning};
use foothold::replay::Replay;
use foothold::sim::{Body, BodyId, Input, PlatformId, Platformer, Player, State, View};
use foothold::{Game, Tick};

use super::{Area, Point};

/// A state, drawn part of the way from the one before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment<'a> {
    pub(crate) view: View<'a>,
    previous: &'a State,
    blend: f64,
}

impl<'a> Moment<'a> {
    /// A `blend` of 0 is `previous`, and 1 is `current`.
    pub(crate) fn new(
        game: &'a Platformer,
        previous: &'a State,
        current: &'a State,
        blend: f64,
    ) -> Self {
        let follows = previous.stage() == current.stage()
            && previous.level_tick().checked_add(1) == Some(current.level_tick());
        let (previous, blend) = if follows { (previous, blend) } else { (current, 1.0) };
        Self { view: game.view(current), previous, blend: blend.clamp(0.0, 1.0) }
    }

    pub(crate) fn level(&self) -> &'a Level {
        self.view.level()
    }

    /// Each player and their slot.
    pub(crate) fn players(&self) -> impl Iterator<Item = (usize, &'a Player)> + use<'a> {
        self.view.state().players().iter().enumerate()
    }

    pub(crate) fn tuning(&self, player: &Player) -> &'a Tuning {
        let (def, name) = (self.level().def(), self.view.profile(player));
        let profile = def.profiles.iter().find(|profile| Some(&*profile.name) == name);
        profile.map_or(&def.player, |profile| &profile.tuning)
    }

    /// Since the stage began.
    pub(super) fn seconds(&self) -> f64 {
        (f64::from(self.view.state().level_tick()) - (1.0 - self.blend)) / self.tick_rate()
    }

    /// The seconds that have gone by of a `whole` of which the state has `ticks_left`.
    pub(super) fn elapsed(&self, whole: Duration, ticks_left: u32) -> f64 {
        (whole.as_secs_f64() - (f64::from(ticks_left) + 1.0 - self.blend) / self.tick_rate())
            .max(0.0)
    }

    /// A body that respawned or was teleported does not slide there.
    pub(super) fn body(&self, id: BodyId, body: &Body) -> Area {
        let now = Area::from(body.rect());
        let Some(before) = self.previous.body(id) else { return now };
        let back = Point::from(before.rect().min) - now.min;
        let stride = Point::from(before.velocity()).length() + 2.0 * now.size().length();
        if back.length() > stride { now } else { now.shifted(back * (1.0 - self.blend)) }
    }

    pub(crate) fn player(&self, slot: usize, player: &Player) -> Area {
        let body = player.body();
        if player.is_alive() { self.body(BodyId::Player(slot), body) } else { body.rect().into() }
    }

    /// From where the state has a platform to where it is drawn.
    pub(super) fn lag(&self, platform: PlatformId) -> Point {
        let at = |state: &State| self.level().platform_rect(platform.index(), state.level_tick());
        Point::from(at(self.previous).min - at(self.view.state()).min) * (1.0 - self.blend)
    }

    fn tick_rate(&self) -> f64 {
        self.level().def().tick_rate.into()
    }
}

/// The last two states of a match.
#[derive(Clone, Debug)]
pub(crate) struct Reel {
    previous: State,
    current: State,
}

impl Reel {
    pub(crate) fn new(state: State) -> Self {
        Self { previous: state.clone(), current: state }
    }

    pub(crate) fn state(&self) -> &State {
        &self.current
    }

    pub(crate) fn step(&mut self, game: &Platformer, inputs: &[Option<Input>]) {
        self.previous.clone_from(&self.current);
        game.step(&mut self.current, inputs, &mut Vec::new());
    }

    /// Goes to a tick of the replay, or to its nearer end.
    pub(crate) fn seek(&mut self, replay: &Replay<Platformer>, tick: Tick) {
        /// Up to here, stepping on is quicker than starting from one of the replay's snapshots.
        const NEAR_TICKS: Tick = 128;
        let tick = tick.clamp(replay.info().first_tick, replay.info().ticks);
        if tick.checked_sub(self.current.tick()).is_none_or(|ahead| ahead > NEAR_TICKS) {
            *self = Self::new(replay.seek(tick.saturating_sub(1)).into_state());
        }
        for tick in self.current.tick()..tick {
            self.step(replay.game(), replay.inputs(tick + 1));
        }
    }

    pub(crate) fn moment<'a>(&'a self, game: &'a Platformer, blend: f64) -> Moment<'a> {
        Moment::new(game, &self.previous, &self.current, blend)
    }

    /// The moment at a time in ticks, which is at most one tick before the state's.
    pub(crate) fn moment_at<'a>(&'a self, game: &'a Platformer, time: f64) -> Moment<'a> {
        self.moment(game, 1.0 - (f64::from(self.current.tick()) - time))
    }
}
