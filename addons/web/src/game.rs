//! The game on the page. To put your own there, change this file.

use std::error::Error;

use foothold::Game;
use foothold::level::Level;
use foothold::present::Frame;
use foothold::sim::{Bot, Input, Platformer, Setup};
use foothold_draw::{Area, Camera, Scene};

pub(crate) type PageGame = Platformer;
pub(crate) type PageInput = <PageGame as Game>::Input;

/// In the order of their bits in controls.js.
const BUTTONS: [Input; 6] =
    [Input::LEFT, Input::RIGHT, Input::UP, Input::DOWN, Input::JUMP, Input::GRAPPLE];

/// Each level's id and name. "Play now" starts the first.
pub(crate) fn levels() -> impl Iterator<Item = (&'static str, String)> {
    let mut ids: Vec<_> = Level::built_in_names().collect();
    ids.sort_by_key(|&id| id != "first-steps");
    ids.into_iter().filter_map(|id| Some((id, Level::built_in(id)?.def().name.clone())))
}

pub(crate) fn new(level: &str, players: usize) -> Result<PageGame, Box<dyn Error>> {
    let level = Level::built_in(level).ok_or("there is no such level")?;
    Ok(Platformer::new(level, Setup::new(players))?)
}

/// What the bots play on the front page.
pub(crate) fn demo() -> Result<PageGame, Box<dyn Error>> {
    new("arena", 4)
}

pub(crate) fn input(buttons: u8) -> PageInput {
    let held = (0..).zip(BUTTONS).filter(|(bit, _)| buttons >> bit & 1 == 1);
    held.fold(Input::NONE, |input, (_, button)| input | button).aimed()
}

/// What the camera shows of a game that is not on the platformer.
pub(crate) fn field(_: &PageGame) -> Area {
    Area::new(0.0, 0.0, 640.0, 360.0)
}

/// Adds the game's own shapes to the platformer's. `player` is the slot and input of whoever plays.
pub(crate) fn draw(
    scene: &mut Scene,
    camera: &Camera,
    frame: &Frame<'_, PageGame>,
    player: Option<(usize, PageInput)>,
) {
    if let Some(((slot, held), picture)) = player.zip(frame.picture()) {
        scene.sight(camera, picture, slot, held);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Bots {
    bots: Vec<Bot>,
}

impl Bots {
    /// Every player's input for the next tick.
    pub(crate) fn inputs(&mut self, frame: &Frame<'_, PageGame>) -> Vec<PageInput> {
        self.bots.extend((self.bots.len()..frame.game.players()).map(|slot| Bot::new(slot, 0)));
        self.bots.iter_mut().map(|bot| bot.input(frame.game.view(frame.state))).collect()
    }
}
