//! A replay, or a level on which nobody presses anything.

use std::path::{Path, PathBuf};

use foothold::present::{Frame, Presentable};
use foothold::replay::Limits;
use foothold::sim::Setup;
use foothold::{Game, Tick};
use foothold_draw::Look;
use miette::{Result, ensure};

use crate::artist::art;
use crate::game::{InputOf, Request, StateOf, Tools, usual_players};
use crate::load;
use crate::load::Playback;

const LEVEL_GIF_SECONDS: u32 = 5;

pub(super) enum Source<T: Tools> {
    Replay(Playback<T::Game>),
    Level(Box<Idle<T>>),
}

/// Unlike a session, it runs on when the match is over, as one that starts on its goal is.
pub(super) struct Idle<T: Tools> {
    game: T::Game,
    previous: StateOf<T>,
    state: StateOf<T>,
    time: f64,
}

impl<T: Tools> Source<T> {
    /// With its art, which for a replay is that of `maps`. Adds the files that it reads to `read`.
    pub(super) fn open(
        name: &str,
        maps: &[String],
        look: Look,
        read: &mut Vec<PathBuf>,
    ) -> Result<(Self, art::Stages)> {
        if load::is_replay(Path::new(name)) {
            read.push(name.into());
            let replay = Self::Replay(Playback::open(Path::new(name))?);
            let art = art::Stages::of_maps(replay.game().platformer(), maps, look, read)?;
            return Ok((replay, art));
        }
        ensure!(maps.is_empty(), "--map is for a replay: a map is drawn with its own images");
        let mut request = Request::new(name, Setup::new(usual_players::<T>(1)));
        let game = request.game::<T>(None)?;
        read.extend_from_slice(request.files());
        let art = art::Stages::new(game.platformer(), request.loaded(), look);
        let (previous, state) = (game.start(), game.start());
        Ok((Self::Level(Idle { game, previous, state, time: 0.0 }.into()), art))
    }

    pub(super) fn is_level(&self) -> bool {
        matches!(self, Self::Level(_))
    }

    pub(super) fn is_sound(&self) -> bool {
        match self {
            Self::Replay(playback) => load::is_sound(playback.replay()),
            Self::Level(_) => true,
        }
    }

    pub(super) fn game(&self) -> &T::Game {
        self.frame().game
    }

    /// The tick of a still picture.
    pub(super) fn still(&self, tick: Option<Tick>) -> Result<Tick> {
        match self {
            Self::Replay(it) => self.checked(tick.unwrap_or(it.replay().info().ticks)),
            Self::Level(_) => self.checked(tick.unwrap_or(0)),
        }
    }

    /// The first and last tick of an animation. One that is to end after the replay ends with it.
    pub(super) fn span(&self, from: Option<Tick>, to: Option<Tick>) -> Result<(Tick, Tick)> {
        let (from, to) = match self {
            Self::Replay(playback) => {
                let info = playback.replay().info();
                let from = self.checked(from.unwrap_or(info.first_tick))?;
                (from, to.unwrap_or(Tick::MAX).min(info.ticks))
            }
            Self::Level(idle) => {
                let from = self.checked(from.unwrap_or(0))?;
                (
                    from,
                    self.checked(to.unwrap_or(from + LEVEL_GIF_SECONDS * idle.game.tick_rate()))?,
                )
            }
        };
        ensure!(from <= to, "--to {to} is before the first tick, {from}");
        Ok((from, to))
    }

    fn checked(&self, tick: Tick) -> Result<Tick> {
        let last = Limits::default().max_ticks;
        match self {
            Self::Replay(playback) => load::require_tick(playback.replay(), tick)?,
            Self::Level(_) => {
                ensure!(tick <= last, "a level is drawn up to tick {last}, not {tick}");
            }
        }
        Ok(tick)
    }

    /// Goes to a time in ticks. A level only goes forwards.
    pub(super) fn go_to(&mut self, time: f64) {
        match self {
            Self::Replay(playback) => playback.seek(time),
            Self::Level(idle) => {
                let inputs = vec![Some(InputOf::<T>::default()); idle.game.players()];
                for _ in idle.time.ceil() as Tick..time.ceil() as Tick {
                    T::Game::copy_state(&idle.state, &mut idle.previous);
                    idle.game.step(&mut idle.state, &inputs, &mut Vec::new());
                }
                idle.time = time;
            }
        }
    }

    pub(super) fn frame(&self) -> Frame<'_, T::Game> {
        match self {
            Self::Replay(playback) => playback.frame(),
            Self::Level(idle) => {
                let blend = 1.0 - (idle.time.ceil() - idle.time);
                Frame::new(&idle.game, &idle.previous, &idle.state, blend)
            }
        }
    }
}
