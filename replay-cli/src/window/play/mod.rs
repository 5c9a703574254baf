//! Playing on one keyboard.

mod takes;
mod watcher;

use foothold::Game;
use foothold::level::Level;
use foothold::sim::Platformer;
use macroquad::input::KeyCode;
use miette::{IntoDiagnostic, Result};

use super::Screen;
use super::controls::Controls;
use super::hud::{self, Hint, Hud};
use super::keys::Pad;
use crate::draw::palette::{GOAL, GROUND_TOP, HAZARD, HOOK, TEXT};
use crate::draw::{Follow, Reel, Scene, Scenery};
pub(crate) use takes::Takes;
pub(crate) use watcher::Watcher;

const HINTS: [Hint; 3] =
    [Hint::new("R", "restart"), Hint::new("P", "pause"), Hint::new("Esc", "quit")];

pub(crate) struct Play {
    /// The LEVEL that the user gave.
    name: String,
    game: Platformer,
    scenery: Scenery,
    reel: Reel,
    follow: Follow,
    pads: Vec<Pad>,
    /// The part of a tick that has passed since the last one.
    blend: f64,
    is_paused: bool,
    takes: Takes,
    watcher: Option<Watcher>,
}

impl Play {
    pub(crate) fn new(
        name: String,
        game: Platformer,
        mut takes: Takes,
        watcher: Option<Watcher>,
    ) -> Result<Self> {
        takes.begin(&game)?;
        Ok(Self {
            name,
            scenery: Scenery::new(&game),
            reel: Reel::new(game.start()),
            follow: Follow::default(),
            pads: Pad::for_players(game.players()),
            blend: 0.0,
            is_paused: false,
            game,
            takes,
            watcher,
        })
    }

    /// Finishes the replay that is being written.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.takes.end(&self.game, self.reel.state())
    }

    /// A replay holds one level from its start, so another level or attempt is another replay.
    fn restart(&mut self, level: Option<Level>) -> Result<()> {
        self.finish()?;
        if let Some(level) = level {
            self.game = Platformer::new(level, self.game.setup().clone()).into_diagnostic()?;
            self.scenery = Scenery::new(&self.game);
        }
        (self.reel, self.is_paused) = (Reel::new(self.game.start()), false);
        self.follow.cut();
        self.takes.begin(&self.game)
    }

    fn is_over(&self) -> bool {
        self.game.is_over(self.reel.state())
    }

    fn advance(&mut self, controls: &Controls, seconds: f64) -> Result<()> {
        self.pads.iter_mut().for_each(|pad| pad.poll(controls));
        self.blend += seconds * f64::from(self.game.tick_rate());
        while self.blend >= 1.0 && !self.is_over() {
            self.blend -= 1.0;
            let inputs: Vec<_> = self.pads.iter_mut().map(|pad| Some(pad.take())).collect();
            self.reel.step(&self.game, &inputs);
            self.takes.record(&self.game, &inputs, self.reel.state())?;
        }
        if self.is_over() {
            self.blend = 1.0;
            self.finish()?;
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, seconds: f64) {
        let pads = || self.pads.iter().enumerate();
        let hints = pads().flat_map(|(slot, pad)| pad.hints(Some(slot)));
        let hud = Hud::new(scene.screen(), hints.chain(HINTS));
        let moment = self.reel.moment(&self.game, self.blend);
        let camera = self.follow.camera(&moment, hud.viewport, seconds);
        self.scenery.draw(scene, &camera, &moment);
        pads().for_each(|(slot, pad)| pad.draw_sight(scene, &camera, &moment, slot));

        let (game, state) = (&self.game, self.reel.state());
        let mut status = hud::finishes(game, state);
        status.extend(self.watcher.as_ref().map(|watcher| (watcher.status(), HOOK)));
        status.extend(self.takes.status().map(|words| (words, GROUND_TOP)));
        status.push((hud::clock(game, state.tick()), TEXT));
        hud.draw(scene, hud::level_name(game, state, &self.name), &status);

        if let Some(fault) = self.watcher.as_ref().and_then(Watcher::fault) {
            let text =
                format!("{fault}\n\nThis is the last version that loaded. Save again to retry.");
            hud::message(scene, hud.viewport, ("The level does not load", HAZARD), &text);
        } else if self.is_over() {
            let title = format!("Finished in {}", hud::clock(game, state.tick()));
            hud::message(scene, hud.viewport, (&title, GOAL), "R plays again. Esc quits.");
        } else if self.is_paused {
            hud::message(scene, hud.viewport, ("Paused", TEXT), "P plays on.");
        }
    }
}

impl Screen for Play {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        let saved = self.watcher.as_mut().and_then(Watcher::poll);
        let changed = saved.filter(|level| level.def() != self.game.stages()[0].def());
        if changed.is_some() {
            self.restart(changed)?;
        }
        for (key, _) in controls.presses() {
            match key {
                KeyCode::R => self.restart(None)?,
                KeyCode::P => self.is_paused = !self.is_paused,
                _ => {}
            }
        }
        if !self.is_paused && !self.is_over() {
            self.advance(controls, seconds)?;
        }
        self.draw(scene, seconds);
        Ok(())
    }
}
