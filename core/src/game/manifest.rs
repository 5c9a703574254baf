use serde::{Deserialize, Serialize};

use super::stored::{Stored, Version, number_of};
use super::{Digest, Game, GameInput, MAX_INPUT_BYTES, MAX_PLAYERS, MAX_TICK_RATE};
use crate::codec::{DecodeError, Decoder, Encoder};

/// All that is agreed before tick 0, in a form that can be read without knowing the game. A replay
/// starts with one, and a host hands one to each joiner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    head: Head,
    content: Vec<u8>,
    setup: Vec<u8>,
}

/// Released: the order and types of these fields never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Head {
    game: String,
    versions: Vec<Version>,
    players: u8,
    tick_rate: u32,
    input_bytes: u8,
    digest: [u8; 32],
}

const HEAD: u8 = 1;
const SETUP: u8 = 2;
const CONTENT: u8 = 3;

impl Manifest {
    /// The manifest of `game`.
    ///
    /// # Panics
    ///
    /// If the game's number of players or tick rate is outside the range that [`Game`] states.
    pub fn of<G: Game>(game: &G) -> Self {
        const { assert!(G::Input::BYTES >= 1 && G::Input::BYTES <= MAX_INPUT_BYTES) };
        let (mut content, mut setup) = (Encoder::new(), Encoder::new());
        game.encode_content(&mut content);
        game.encode_setup(&mut setup);
        let head = Head {
            game: G::ID.to_owned(),
            versions: game.versions(),
            players: game.players().try_into().unwrap_or(u8::MAX),
            tick_rate: game.tick_rate(),
            input_bytes: G::Input::BYTES as u8,
            digest: Digest::of(game).to_bytes(),
        };
        if let Err(error) = head.check() {
            panic!("the game `{}` is not valid: {error}", G::ID);
        }
        Self { head, content: content.into_bytes(), setup: setup.into_bytes() }
    }

    /// The same content with the setup of `other`, to play its match on a changed level.
    #[must_use]
    pub fn with_setup_of(mut self, other: &Self) -> Self {
        (self.head.players, self.setup) = (other.head.players, other.setup.clone());
        self
    }

    /// Rebuilds the game.
    ///
    /// # Errors
    ///
    /// If it is another game, needs newer rules than this build has, or is not what it claims.
    pub fn load<G: Game>(&self) -> Result<G, DecodeError> {
        self.check_supported::<G>()?;
        let mut stored = Stored {
            players: self.players(),
            content: Decoder::new(&self.content),
            setup: Decoder::new(&self.setup),
            versions: self.versions(),
        };
        let game = G::decode(&mut stored)?;
        stored.content.finish()?;
        stored.setup.finish()?;
        let claims = [
            ("number of players", game.players() == self.players()),
            ("tick rate", game.tick_rate() == self.tick_rate()),
            ("digest", Digest::of(&game) == self.digest()),
        ];
        match claims.iter().find(|(_, holds)| !holds) {
            Some((claim, _)) => {
                Err(DecodeError::invalid(format!("the stated {claim} is not that of the game")))
            }
            None => Ok(game),
        }
    }

    pub(crate) fn check_supported<G: Game>(&self) -> Result<(), DecodeError> {
        let refuse = |message: String| Err(DecodeError::unsupported(message));
        if self.game_id() != G::ID {
            return refuse(format!(
                "the game is {:?}; this build runs {:?}",
                self.game_id(),
                G::ID
            ));
        }
        for needed in self.versions() {
            match number_of(G::VERSIONS, needed.name()) {
                Some(newest) if needed.number() <= newest => {}
                Some(newest) => {
                    let name = needed.name();
                    return refuse(format!(
                        "it needs rules {needed}; this build has up to {name} {newest}"
                    ));
                }
                None => return refuse(format!("it needs rules {needed}, which this build lacks")),
            }
        }
        if self.input_bytes() > G::Input::BYTES {
            let (stored, known) = (self.input_bytes(), G::Input::BYTES);
            return refuse(format!("its inputs have {stored} bytes; this build's have {known}"));
        }
        Ok(())
    }

    /// The game's [`Game::ID`].
    pub fn game_id(&self) -> &str {
        &self.head.game
    }

    /// The versions that the match runs under.
    pub fn versions(&self) -> &[Version] {
        &self.head.versions
    }

    /// The version of the rules called `name`.
    pub fn version(&self, name: &str) -> Option<u32> {
        number_of(self.versions(), name)
    }

    /// The number of player slots.
    pub fn players(&self) -> usize {
        self.head.players.into()
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.head.tick_rate
    }

    /// The size of one stored input.
    pub fn input_bytes(&self) -> usize {
        self.head.input_bytes.into()
    }

    /// The digest that the content claims. [`load`](Self::load) checks it.
    pub fn digest(&self) -> Digest {
        Digest::from_bytes(self.head.digest)
    }

    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.section(HEAD, &self.head);
        out.records(SETUP, &self.setup, |&byte, record| *record = [byte]);
        out.records(CONTENT, &self.content, |&byte, record| *record = [byte]);
    }

    pub(crate) fn decode(sections: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let head: Head = sections.section(HEAD)?;
        head.check()?;
        let setup = sections.records::<1>(SETUP)?.as_flattened().to_vec();
        let content = sections.records::<1>(CONTENT)?.as_flattened().to_vec();
        Ok(Self { head, content, setup })
    }
}

impl Head {
    fn check(&self) -> Result<(), DecodeError> {
        let ranges = [
            ("number of players", u32::from(self.players), MAX_PLAYERS as u32),
            ("tick rate", self.tick_rate, MAX_TICK_RATE),
            ("size of an input", u32::from(self.input_bytes), MAX_INPUT_BYTES as u32),
        ];
        match ranges.iter().find(|&&(_, value, most)| !(1..=most).contains(&value)) {
            Some((what, value, most)) => Err(DecodeError::invalid(format!(
                "the {what} is {value}; it must be from 1 to {most}"
            ))),
            None => Ok(()),
        }
    }
}
