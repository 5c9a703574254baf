use foothold::Game;
use foothold::codec::{Decoder, Encoder};
use foothold::game::{Checksum, MAX_PLAYERS};
use foothold::math::Random;
use foothold::present::{Frame, Presentable};
use foothold::sim::Bot;
use foothold_draw::{Area, Canvas};

use super::{Button, Error, Request};

/// The state of `T`'s game.
pub type StateOf<T> = <<T as Tools>::Game as Game>::State;
/// The input of `T`'s game.
pub type InputOf<T> = <<T as Tools>::Game as Game>::Input;
pub(crate) type OutcomeOf<T> = <<T as Tools>::Game as Game>::Outcome;

/// All that the commands need to know of a game. Only [`Game`](Self::Game) and
/// [`build`](Self::build) are required.
pub trait Tools: Sized + 'static {
    /// The game.
    type Game: Presentable;

    /// The program's name, in help and completions.
    const NAME: &'static str = <Self::Game as Game>::ID;

    /// The first line of its help.
    const ABOUT: &'static str = "Play the game, and record, verify and measure its matches";

    /// What `--version` prints after the name. Default: Foothold's version.
    const PROGRAM_VERSION: &'static str = concat!("on Foothold ", env!("CARGO_PKG_VERSION"));

    /// The level argument of a command that is given none.
    const DEFAULT_LEVEL: &'static str = "arena";

    /// That of `play`, if it should be an easier one.
    const FIRST_LEVEL: &'static str = Self::DEFAULT_LEVEL;

    /// The game's own buttons. A game on the platformer has the platformer's as well.
    const BUTTONS: &'static [Button<InputOf<Self>>] = &[];

    /// Whether pictures mark the level's entities. Turn it off once [`draw`](Self::draw) shows them.
    const MARKS_ENTITIES: bool = true;

    /// Makes a match from a command's level argument and setup.
    ///
    /// # Errors
    ///
    /// If there is no such level, or the setup does not suit the game.
    fn build(request: &mut Request) -> Result<Self::Game, Error>;

    /// A player for one slot, who is asked once a tick. In a match, the state that it sees may have
    /// been rolled back. By default it is the platformer's bot, and presses
    /// [`BUTTONS`](Self::BUTTONS) at random.
    fn bot(slot: usize, seed: u64) -> impl FnMut(&Self::Game, &StateOf<Self>) -> InputOf<Self> {
        let (mut runner, mut random) = (Bot::new(slot, seed), Random::new(seed));
        let mut random = Random::new(random.next_u64() ^ slot as u64);
        let mut held = vec![false; Self::BUTTONS.len()];
        move |game, state| {
            let mut input = InputOf::<Self>::default();
            let view = game.platformer().zip(Self::Game::world(state)).map(|(it, at)| it.view(at));
            if let Some((pad, view)) = Self::Game::pad(&mut input).zip(view) {
                *pad = runner.input(view);
            }
            for (button, is_held) in Self::BUTTONS.iter().zip(&mut held) {
                // A person presses now and then, and holds for several ticks.
                *is_held ^= random.chance(1, if *is_held { 10 } else { 40 });
                if *is_held {
                    (button.press)(&mut input);
                }
            }
            input
        }
    }

    /// Draws the game's own things, over the platformer's if it has one.
    fn draw(_canvas: &mut Canvas<'_>, _frame: &Frame<'_, Self::Game>) {}

    /// What the camera shows of a game without the platformer.
    fn field(_game: &Self::Game) -> Area {
        Area::new(0.0, 0.0, 640.0, 360.0)
    }

    /// A few words for the window's status bar, such as the score.
    fn status(_game: &Self::Game, _state: &StateOf<Self>) -> String {
        String::new()
    }

    /// Changes a state a little, for `netsim --corrupt`. By default it flips the last bit of its
    /// encoding that leaves it valid.
    fn corrupt(game: &Self::Game, state: &mut StateOf<Self>, _slot: usize) {
        let mut encoder = Encoder::new();
        game.encode_state(state, &mut encoder);
        let (bytes, checksum) = (encoder.into_bytes(), Checksum::of(game, state));
        let flipped = |at: usize| {
            let mut bytes = bytes.clone();
            bytes[at] ^= 1;
            let changed = game.decode_state(&mut Decoder::new(&bytes)).ok();
            changed.filter(|changed| Checksum::of(game, changed) != checksum)
        };
        if let Some(changed) = (0..bytes.len()).rev().find_map(flipped) {
            *state = changed;
        }
    }
}

/// The number of players nearest to `wanted` that the game allows.
pub(crate) fn usual_players<T: Tools>(wanted: usize) -> usize {
    let (least, most) = T::Game::PLAYERS.into_inner();
    wanted.max(least).min(most).min(MAX_PLAYERS)
}
