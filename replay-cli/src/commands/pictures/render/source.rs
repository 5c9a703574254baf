//! A replay, or a level on which nobody presses anything.

use std::path::{Path, PathBuf};

use foothold::replay::{Limits, Replay};
use foothold::sim::{Input, Platformer, Setup};
use foothold::{Game, Tick};
use miette::{IntoDiagnostic, Result, ensure};

use crate::draw::{Moment, Reel};
use crate::load;

const LEVEL_GIF_SECONDS: u32 = 5;

pub(super) struct Source {
    kind: Kind,
    reel: Reel,
}

enum Kind {
    Replay(Box<Replay<Platformer>>),
    Level(Platformer),
}

impl Source {
    /// Adds the files that it reads to `read`.
    pub(super) fn open(name: &str, read: &mut Vec<PathBuf>) -> Result<Self> {
        if load::is_replay(Path::new(name)) {
            read.push(name.into());
            let replay = load::replay(Path::new(name), Limits::default())?;
            let reel = Reel::new(replay.seek(0).into_state());
            return Ok(Self { kind: Kind::Replay(Box::new(replay)), reel });
        }
        let level = load::level_noting_files(name, read)?.level;
        let game = Platformer::new(level, Setup::new(1)).into_diagnostic()?;
        Ok(Self { reel: Reel::new(game.start()), kind: Kind::Level(game) })
    }

    pub(super) fn is_level(&self) -> bool {
        matches!(self.kind, Kind::Level(_))
    }

    pub(super) fn is_sound(&self) -> bool {
        match &self.kind {
            Kind::Replay(replay) => load::is_sound(replay),
            Kind::Level(_) => true,
        }
    }

    pub(super) fn game(&self) -> &Platformer {
        match &self.kind {
            Kind::Replay(replay) => replay.game(),
            Kind::Level(game) => game,
        }
    }

    /// The tick of a still picture.
    pub(super) fn still(&self, tick: Option<Tick>) -> Result<Tick> {
        match &self.kind {
            Kind::Replay(replay) => self.checked(tick.unwrap_or(replay.info().ticks)),
            Kind::Level(_) => self.checked(tick.unwrap_or(0)),
        }
    }

    /// The first and last tick of an animation. One that is to end after the replay ends with it.
    pub(super) fn span(&self, from: Option<Tick>, to: Option<Tick>) -> Result<(Tick, Tick)> {
        let from = self.checked(from.unwrap_or(self.reel.state().tick()))?;
        let to = match &self.kind {
            Kind::Replay(replay) => to.unwrap_or(Tick::MAX).min(replay.info().ticks),
            Kind::Level(game) => {
                self.checked(to.unwrap_or(from + LEVEL_GIF_SECONDS * game.tick_rate()))?
            }
        };
        ensure!(from <= to, "--to {to} is before the first tick, {from}");
        Ok((from, to))
    }

    fn checked(&self, tick: Tick) -> Result<Tick> {
        let last = Limits::default().max_ticks;
        match &self.kind {
            Kind::Replay(replay) => load::require_tick(replay, tick)?,
            Kind::Level(_) => {
                ensure!(tick <= last, "a level is drawn up to tick {last}, not {tick}");
            }
        }
        Ok(tick)
    }

    /// A level only goes forwards.
    pub(super) fn go_to(&mut self, tick: Tick) {
        match &self.kind {
            Kind::Replay(replay) => self.reel.seek(replay, tick),
            Kind::Level(game) => {
                (self.reel.state().tick()..tick)
                    .for_each(|_| self.reel.step(game, &[Some(Input::NONE)]));
            }
        }
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        self.reel.moment(self.game(), 1.0)
    }

    pub(super) fn moment_at(&self, time: f64) -> Moment<'_> {
        self.reel.moment_at(self.game(), time)
    }
}
