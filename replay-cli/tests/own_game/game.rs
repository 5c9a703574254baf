//! A game without the platformer, which leaves all that it can to the defaults.

use foothold::math::Vec2;
use foothold::present::Frame;
use foothold::rules::{SerdeGame, SerdeRules};
use foothold_cli::draw::{Canvas, palette};
use foothold_cli::{Button, Error, Request, Tools};
use serde::{Deserialize, Serialize};

/// Two players each climb a ladder of this many rungs, which the level file holds.
#[derive(Serialize, Deserialize)]
pub(crate) struct Climb(i32);

impl SerdeRules for Climb {
    const ID: &str = "climb";
    const PLAYERS: std::ops::RangeInclusive<usize> = 2..=2;
    type State = [i32; 2];
    type Input = bool;
    type Event = ();
    type Outcome = [i32; 2];

    fn start(_: &SerdeGame<Self>) -> [i32; 2] {
        [0; 2]
    }

    fn step(_: &SerdeGame<Self>, rungs: &mut [i32; 2], held: &[Option<bool>], _: &mut Vec<()>) {
        rungs.iter_mut().zip(held).for_each(|(rung, &held)| *rung += i32::from(held == Some(true)));
    }

    fn outcome(_: &SerdeGame<Self>, rungs: &[i32; 2]) -> [i32; 2] {
        *rungs
    }

    fn is_over(game: &SerdeGame<Self>, rungs: &[i32; 2]) -> bool {
        rungs.contains(&game.rules().0)
    }
}

impl Tools for Climb {
    type Game = SerdeGame<Self>;
    const DEFAULT_LEVEL: &str = "ladder.txt";
    const BUTTONS: &[Button<bool>] = &[Button::new("climb", |held| *held = true)];

    fn build(request: &mut Request) -> Result<Self::Game, Error> {
        let rungs = request.read(request.level())?.trim().parse()?;
        Ok(SerdeGame::new(Self(rungs), request.setup().clone())?)
    }

    fn draw(canvas: &mut Canvas<'_>, frame: &Frame<'_, Self::Game>) {
        canvas.disc(frame.point(|rungs| Vec2::int(100, 360 - rungs[0])), 20.0, palette::GOAL);
    }
}
