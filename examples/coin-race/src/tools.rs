//! The race as the commands and the window see it.

use foothold::present::{Frame, Presentable};
use foothold::sim::{self, BodyId, Platformer};
use foothold_cli::draw::{Area, Canvas, Point, palette};
use foothold_cli::{Button, Error, Key, Request, Tools};

use crate::{Character, CoinRace, Event, Input, State, bot};

impl Presentable for CoinRace {
    fn platformer(&self) -> Option<&Platformer> {
        Some(&self.platformer)
    }

    fn world(state: &State) -> Option<&sim::State> {
        Some(&state.world)
    }

    fn pad(input: &mut Input) -> Option<&mut sim::Input> {
        Some(&mut input.pad)
    }

    fn world_event(event: &Event) -> Option<&sim::Event> {
        if let Event::World(event) = event { Some(event) } else { None }
    }
}

impl Tools for CoinRace {
    type Game = Self;
    const ABOUT: &str = "Hares and frogs race for coins";
    const DEFAULT_LEVEL: &str = "race";
    const MARKS_ENTITIES: bool = false;
    const BUTTONS: &[Button<Input>] =
        &[Button::new("dash", |input: &mut Input| input.dash = true)
            .with_keys(Key::C, Key::Period)];

    /// `race` is the two stages that are built in. Any other level needs the characters' profiles.
    fn build(request: &mut Request) -> Result<Self, Error> {
        let mut setup = request.setup().clone();
        for slot in 0..setup.players() {
            let name = setup.profile(slot).unwrap_or(Character::default().name());
            let character = Character::named(name).ok_or("a character is hare or frog")?;
            setup = setup.with_profile(slot, character.name());
        }
        request.set_setup(setup.clone());
        let platformer = if request.level() == Self::DEFAULT_LEVEL {
            Platformer::with_stages(Self::stages(), setup)?
        } else {
            request.platformer()?
        };
        Ok(Self::newest_on(platformer)?)
    }

    fn bot(slot: usize, _seed: u64) -> impl FnMut(&Self, &State) -> Input {
        move |game, state| bot::input(game, state, slot)
    }

    fn draw(canvas: &mut Canvas<'_>, frame: &Frame<'_, Self>) {
        let (state, picture) = (frame.state, frame.picture());
        let coins = frame.game.courses[state.world.stage()].coins.iter().zip(&state.coins_taken);
        for (coin, _) in coins.filter(|(_, is_taken)| !**is_taken) {
            let radius = 3.0 + f64::from(coin.value).sqrt();
            canvas.disc(coin.rect.centre(), radius, palette::HOOK);
        }
        for (slot, racer) in state.racers.iter().enumerate().filter(|(_, it)| it.dash_ticks > 0) {
            let Some(body) = picture.and_then(|it| it.body(BodyId::Player(slot))) else { continue };
            let behind = -state.world.players()[slot].facing().sign() * i32::from(racer.dash_ticks);
            for height in [0.25, 0.5, 0.75] {
                let from = Area::from(body).at(0.5, height)
                    + Point::new(f64::from(behind.signum()) * 9.0, 0.0);
                let to = from + Point::new(f64::from(behind) * 3.0, 0.0);
                canvas.line(from, to, 1.0, palette::player(slot).faded(0.6));
            }
        }
    }

    fn status(_: &Self, state: &State) -> String {
        let scores: Vec<_> = state.racers.iter().map(|racer| racer.score.to_string()).collect();
        format!("coins {}", scores.join(" : "))
    }
}
