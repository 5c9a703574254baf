//! Playing on one keyboard.

mod takes;
mod watcher;

use std::time::Duration;

use foothold::game::Manifest;
use foothold::present::Presentable;
use foothold::session::{Phase, Session};
use foothold::{Game, Tick};
use foothold_draw::palette::{GOAL, HAZARD, HOOK, TEXT};
use foothold_draw::{Follow, Look, Scene};
use miette::{IntoDiagnostic, Result};
use miniquad::KeyCode;

use super::controls::Controls;
use super::hud::{self, Hint, Hud};
use super::keys::Pad;
use super::screen::Screen;
use crate::artist::{Artist, art};
use crate::game::{InputOf, StateOf, Tools, bots};
pub(crate) use takes::Takes;
pub(crate) use watcher::Watcher;

const HINTS: [Hint; 3] =
    [Hint::new("R", "restart"), Hint::new("P", "pause"), Hint::new("Esc", "quit")];

type Bots<T> = Box<dyn FnMut(&<T as Tools>::Game, &StateOf<T>, usize) -> InputOf<T>>;

pub(crate) struct Play<T: Tools> {
    /// The LEVEL that the user gave.
    name: String,
    session: Session<T::Game>,
    clock: Duration,
    artist: Artist<T>,
    follow: Follow,
    pads: Vec<Pad<T>>,
    /// They have the slots after the pads', and are asked once a tick.
    bots: Bots<T>,
    bots_asked_at: Option<Tick>,
    inputs: Vec<InputOf<T>>,
    takes: Takes,
    watcher: Option<Watcher>,
}

impl<T: Tools> Play<T> {
    pub(crate) fn new(
        name: String,
        game: T::Game,
        people: usize,
        takes: Takes,
        watcher: Option<Watcher>,
    ) -> Result<Self> {
        let mut play = Self {
            name,
            clock: Duration::ZERO,
            artist: Artist::new(&game),
            follow: Follow::default(),
            pads: Pad::for_players(people.min(game.players())),
            bots: Box::new(bots::<T>(game.setup().seed())),
            bots_asked_at: None,
            inputs: vec![Default::default(); game.players()],
            session: Session::local(game),
            takes,
            watcher,
        };
        play.takes.begin(&mut play.session)?;
        Ok(play)
    }

    pub(crate) fn with_art(self, art: art::Stages, look: Look) -> Self {
        Self { artist: self.artist.with_art(art, look), ..self }
    }

    /// Finishes the replay that is being written.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.takes.end(&mut self.session)?;
        self.session.finish().into_diagnostic()
    }

    /// A replay holds one level from its start, so another level or attempt is another replay.
    fn restart(&mut self, changed: Option<T::Game>) -> Result<()> {
        self.takes.end(&mut self.session)?;
        self.session.restart().into_diagnostic()?;
        if let Some(game) = changed {
            let art = std::mem::take(&mut self.artist.art);
            self.artist = Artist::new(&game).with_art(art, self.artist.look());
            self.session = Session::local(game);
        }
        self.follow.cut();
        self.takes.begin(&mut self.session)
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        let (people, bots) = self.inputs.split_at_mut(self.pads.len());
        self.pads.iter_mut().zip(&mut *people).for_each(|(pad, input)| *input = pad.poll(controls));
        let is_running = self.session.phase() == Phase::Running;
        let is_touched = is_running && people.iter().any(|&input| input != Default::default());
        let tick = self.session.tick();
        if let Some(frame) = self.session.frame()
            && self.bots_asked_at.replace(tick) != Some(tick)
        {
            for (input, slot) in bots.iter_mut().zip(people.len()..) {
                *input = (self.bots)(frame.game, frame.state, slot);
            }
        }
        self.clock += Duration::from_secs_f64(seconds);
        self.session.update(self.clock, &self.inputs);
        self.takes.save(is_touched)?;
        if self.session.phase() == Phase::Ended {
            self.takes.end(&mut self.session)?;
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, seconds: f64) {
        let Some(frame) = self.session.frame() else { return };
        let pads = || self.pads.iter().enumerate();
        let hints = pads().flat_map(|(slot, pad)| pad.hints(Some(slot)));
        let look = (!self.artist.art.is_empty()).then_some(hud::LOOK_HINT);
        let hud = Hud::new(scene.screen(), hints.chain(look).chain(HINTS));
        let camera = Artist::<T>::camera(&mut self.follow, &frame, hud.viewport, seconds);
        self.artist.draw(scene, &camera, &frame);
        pads().for_each(|(slot, pad)| pad.draw_sight(scene, &camera, &frame, slot));

        let clock = hud::clock(frame.game, self.session.tick());
        let mut status = hud::standings::<T>(frame.game, frame.state);
        status.extend(self.watcher.as_ref().map(|watcher| (watcher.status(), HOOK)));
        status.extend(self.takes.status());
        status.push((clock.clone(), TEXT));
        hud.draw(scene, hud::level_name(&frame, &self.name), &status);

        if let Some(fault) = self.watcher.as_ref().and_then(Watcher::fault) {
            let text =
                format!("{fault}\n\nThis is the last version that loaded. Save again to retry.");
            hud::message(scene, hud.viewport, ("The level does not load", HAZARD), &text);
        } else if self.session.phase() == Phase::Ended {
            let title = format!("Finished in {clock}");
            hud::message(scene, hud.viewport, (&title, GOAL), "R plays again. Esc quits.");
        } else if self.session.phase() == Phase::Paused {
            hud::message(scene, hud.viewport, ("Paused", TEXT), "P plays on.");
        }
    }
}

impl<T: Tools> Screen for Play<T> {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        let look = self.artist.look();
        let (saved, art) = self.watcher.as_mut().and_then(|it| it.poll::<T>(look)).unzip();
        // A change to the art alone is no reason to start again.
        if let Some(art) = art {
            self.artist.art = art;
        }
        let is_new =
            |game: &T::Game| self.session.game().map(Manifest::of) != Some(Manifest::of(game));
        if let Some(changed) = saved.filter(is_new) {
            self.restart(Some(changed))?;
        }
        for (key, _) in controls.presses() {
            match key {
                KeyCode::R => self.restart(None)?,
                KeyCode::F2 => self.artist.change_look(),
                KeyCode::P => _ = self.session.set_paused(self.session.phase() != Phase::Paused),
                _ => {}
            }
        }
        self.advance(controls, seconds)?;
        self.draw(scene, seconds);
        Ok(())
    }
}
