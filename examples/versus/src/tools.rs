//! The brawl as the commands and their window see it.

use foothold::Game;
use foothold::math::Fx;
use foothold::present::Frame;
use foothold::sim::{BodyId, Platformer};
use foothold_cli::draw::{Area, Canvas, Point, palette};
use foothold_cli::{Button, Error, Key, Request, StateOf, Tools};

use crate::{Bot, Input, Phase, Rules, Versus, arena};

impl Tools for Rules {
    type Game = Versus;
    const ABOUT: &str = "An archery brawl for two to four";
    const DEFAULT_LEVEL: &str = "keep";
    const BUTTONS: &[Button<Input>] = &[
        Button::new("shoot", |it: &mut Input| it.own.shoot = true).with_keys(Key::C, Key::Period),
        Button::new("dodge", |it: &mut Input| it.own.dodge = true).with_keys(Key::V, Key::Comma),
    ];

    fn build(request: &mut Request) -> Result<Versus, Error> {
        let platformer = if request.level() == Self::DEFAULT_LEVEL {
            Platformer::new(arena(), request.setup().clone())?
        } else {
            request.platformer()?
        };
        Ok(Versus::new(Rules, platformer)?)
    }

    fn bot(slot: usize, seed: u64) -> impl FnMut(&Versus, &StateOf<Self>) -> Input {
        let mut bot = Bot::new(slot, seed);
        move |game, state| bot.input(game, state)
    }

    fn draw(canvas: &mut Canvas<'_>, frame: &Frame<'_, Versus>) {
        let Some(picture) = frame.picture() else { return };
        for (slot, archer) in frame.state.own.archers.iter().enumerate() {
            let Some(body) = picture.body(BodyId::Player(slot)).map(Area::from) else { continue };
            if archer.has_bubble || archer.dodge_ticks > 0 {
                canvas.disc(body.centre(), 12.0, palette::ICE.faded(0.3));
            }
            if let Some(aim) = archer.aim {
                let tip = body.centre() + Point::from(aim.vector(Fx::int(18)));
                canvas.line(body.centre(), tip, 1.0, palette::TEXT);
            }
            for arrow in 0..archer.arrows {
                let across = 3.0 * f64::from(arrow) - 1.5 * f64::from(archer.arrows - 1);
                canvas.disc(body.at(0.5, 0.0) + Point::new(across, -2.0), 1.0, palette::HOOK);
            }
        }
    }

    fn status(game: &Versus, state: &StateOf<Self>) -> String {
        let wins: Vec<_> = state.own.wins[..game.players()].iter().map(u8::to_string).collect();
        let news = match (state.own.champion(), state.own.phase) {
            (Some(slot), _) => format!("  player {slot} wins the match"),
            (_, Phase::KillCam(Some(slot))) => format!("  player {slot} takes the round"),
            (_, Phase::KillCam(None)) => "  a draw".into(),
            (_, Phase::Ready) => "  ready".into(),
            _ => String::new(),
        };
        format!("rounds {}{news}", wins.join(" : "))
    }
}
