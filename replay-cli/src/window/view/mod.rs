//! Watching a replay, perhaps with another as a ghost.

mod inspector;
mod timeline;
mod transport;

use foothold::replay::Diff;
use foothold::{Game, Tick};
use foothold_draw::palette::{self, GROUND_TOP, HAZARD, TEXT};
use foothold_draw::{Area, Follow, Look, Point, Scene};
use miette::Result;
use miniquad::KeyCode;

use super::controls::{Action, Controls, Held};
use super::hud::{self, Hint, Hud};
use super::screen::Screen;
use crate::artist::{Artist, art};
use crate::game::Tools;
use crate::load::Playback;
use timeline::Timeline;
use transport::Transport;

const HINTS: [Hint; 8] = [
    Hint::new("Space", "pause"),
    Hint::new("Left/Right", "step (Shift: 1 s)"),
    Hint::new("Up/Down", "speed"),
    Hint::new("B/N", "event"),
    Hint::new("Home/End", "ends"),
    Hint::new("Tab", "follow"),
    Hint::new("I", "state"),
    Hint::new("Esc", "quit"),
];
const DIFFERENCE_HINT: Hint = Hint { keys: "D", action: "difference", colour: HAZARD };

pub(crate) struct Viewer<T: Tools> {
    /// The replay, and then the ghost if there is one.
    playbacks: Vec<Playback<T::Game>>,
    diff: Option<Diff>,
    artist: Artist<T>,
    follow: Follow,
    transport: Transport,
    timeline: Timeline,
    /// Whether the last click was on the timeline.
    is_scrubbing: bool,
    shows_state: bool,
}

impl<T: Tools> Viewer<T> {
    /// It plays from the start, or stands paused at `tick`.
    pub(crate) fn new(
        playbacks: Vec<Playback<T::Game>>,
        diff: Option<Diff>,
        tick: Option<Tick>,
    ) -> Self {
        let infos = || playbacks.iter().map(|playback| playback.replay().info());
        let first = infos().map(|info| info.first_tick).min().unwrap_or(0);
        let last = infos().map(|info| info.ticks).max().unwrap_or(0);
        let game = playbacks[0].replay().game();
        let mut transport = Transport::new(first..=last, game.tick_rate());
        tick.into_iter().for_each(|tick| transport.stop_at(tick));
        Self {
            artist: Artist::new(game),
            follow: Follow::default(),
            timeline: Timeline::new(first..=last),
            is_scrubbing: false,
            shows_state: true,
            playbacks,
            diff,
            transport,
        }
    }

    pub(crate) fn with_art(self, art: art::Stages, look: Look) -> Self {
        Self { artist: self.artist.with_art(art, look), ..self }
    }

    /// The tick on the screen.
    pub(crate) fn tick(&self) -> Tick {
        self.transport.tick()
    }

    fn difference(&self) -> Option<Tick> {
        self.diff.as_ref()?.tick
    }

    fn press(&mut self, key: KeyCode, held: &Held) {
        let (replay, now) = (self.playbacks[0].replay(), self.tick());
        let events = replay.events();
        let later = || events.get(events.partition_point(|event| event.tick <= now));
        let earlier = || events[..events.partition_point(|event| event.tick < now)].last();
        match key {
            KeyCode::N => self.jump(later().map(|event| event.tick)),
            KeyCode::B => self.jump(earlier().map(|event| event.tick)),
            KeyCode::D => self.jump(self.difference()),
            KeyCode::Tab => {
                let next = self.follow.favourite.map_or(0, |slot| slot + 1);
                self.follow = Follow::only((next < replay.game().players()).then_some(next));
            }
            KeyCode::F2 => self.artist.change_look(),
            KeyCode::I => self.shows_state = !self.shows_state,
            _ => self.transport.press(key, held),
        }
    }

    fn jump(&mut self, tick: Option<Tick>) {
        if let Some(tick) = tick {
            self.transport.stop_at(tick);
        }
    }

    fn scrub(&mut self, track: Area, mouse: Point) {
        self.jump(self.is_scrubbing.then(|| self.timeline.tick_under(track, mouse)));
    }

    fn advance(&mut self, controls: &Controls, track: Area, seconds: f64) {
        self.transport.advance(controls.held(), seconds);
        for action in controls.actions() {
            match *action {
                Action::Press(key, ref held) => self.press(key, held),
                Action::Click(mouse) => {
                    self.is_scrubbing = track.contains(mouse);
                    self.scrub(track, mouse);
                }
                Action::Drag(mouse) => self.scrub(track, mouse),
                Action::Type(_) => {}
            }
        }
        if self.transport.take_jump() {
            self.follow.cut();
        }
        for playback in &mut self.playbacks {
            playback.seek(self.transport.time());
        }
    }

    fn draw_match(&mut self, scene: &mut Scene, viewport: Area, seconds: f64) {
        let (frame, haste) = (self.playbacks[0].frame(), self.transport.speed().max(1.0));
        let camera = Artist::<T>::camera(&mut self.follow, &frame, viewport, seconds * haste);
        self.artist.draw(scene, &camera, &frame);
        let stage = frame.picture().map(|picture| picture.view().state().stage());
        for ghost in self.playbacks[1..].iter().filter_map(|ghost| ghost.frame().picture()) {
            if Some(ghost.view().state().stage()) == stage {
                scene.ghosts(&camera, ghost);
            }
        }
    }

    fn status(&self) -> Vec<hud::Words> {
        let (replay, tick) = (self.playbacks[0].replay(), self.tick());
        let verdict = Some(replay.verdict()).filter(|verdict| !verdict.is_ok());
        let mut status = Vec::from_iter(verdict.map(|it| (it.status.to_string(), HAZARD)));
        let own = T::status(replay.game(), self.playbacks[0].frame().state);
        status.extend((!own.is_empty()).then_some((own, TEXT)));
        status.extend(
            self.follow.favourite.map(|slot| (format!("following {slot}"), palette::player(slot))),
        );
        status.extend(self.diff.as_ref().map(|diff| match diff.tick {
            Some(tick) => (format!("differs at tick {tick}"), HAZARD),
            None => ("same as the ghost".into(), GROUND_TOP),
        }));
        status.push((self.transport.status(), GROUND_TOP));
        status.push((format!("tick {tick} of {}", replay.info().ticks), GROUND_TOP));
        status.push((hud::clock(replay.game(), tick), TEXT));
        status
    }
}

/// Short enough to leave the players in sight.
fn summary(diff: &Diff) -> String {
    const MOST_LINES: usize = 5;
    let text = diff.to_string();
    let mut lines: Vec<_> = text.lines().take(MOST_LINES + 1).collect();
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "The command `diff` lists the rest.";
    }
    lines.join("\n")
}

impl<T: Tools> Screen for Viewer<T> {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        let difference = self.difference();
        let look = (!self.artist.art.is_empty()).then_some(hud::LOOK_HINT);
        let hints = difference.map(|_| DIFFERENCE_HINT).into_iter().chain(look).chain(HINTS);
        let hud = Hud::new(scene.screen(), hints);
        let track = hud.viewport.bottom(Timeline::HEIGHT_PX);
        self.advance(controls, track, seconds);

        let state_px =
            if self.shows_state { inspector::height_px::<T>(&self.playbacks) } else { 0.0 };
        let below = hud.viewport.bottom(track.height() + state_px);
        let viewport = hud.viewport.top((hud.viewport.height() - below.height()).max(1.0));
        self.draw_match(scene, viewport, seconds);
        if self.shows_state {
            inspector::draw::<T>(scene, below.top(state_px), &self.playbacks);
            let is_here = difference == Some(self.tick()) && self.transport.is_paused();
            if let Some(diff) = self.diff.as_ref().filter(|_| is_here) {
                hud::message(scene, viewport, ("First difference", HAZARD), &summary(diff));
            }
        }
        let main = &self.playbacks[0];
        self.timeline.draw(scene, track, main.replay(), self.transport.time(), difference);
        let level = hud::level_name(&main.frame(), "");
        hud.draw(scene, &format!("{}  {level}", main.name), &self.status());
        Ok(())
    }
}
