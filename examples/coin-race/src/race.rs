//! A race before it starts: its stages, its characters and its generation.

use foothold::game::{Game, Version};
use foothold::level::Level;
use foothold::sim::{Platformer, Setup, SetupError};

use crate::Character;
use crate::course::Course;

/// The newest generation of the race's own rules. The second added streaks, and let a dash squash
/// a beetle.
pub(crate) const GENERATION: Version = Version::new("coin-race", 2);

const STAGES: [&str; 2] = [
    concat!(include_str!("../levels/meadow.toml"), include_str!("../levels/characters.toml")),
    concat!(include_str!("../levels/cave.toml"), include_str!("../levels/characters.toml")),
];

/// All that is agreed before a race starts.
#[derive(Clone, Debug)]
pub struct CoinRace {
    pub(crate) platformer: Platformer,
    /// One for each stage.
    pub(crate) courses: Vec<Course>,
    /// The newest, unless this race comes from an old replay.
    pub(crate) generation: u32,
}

impl CoinRace {
    /// A race with a player for each of these characters.
    ///
    /// # Errors
    ///
    /// If there are none, or more than eight.
    ///
    /// # Panics
    ///
    /// If a file in `levels/` is wrong.
    pub fn new(characters: &[Character]) -> Result<Self, SetupError> {
        let mut setup = Setup::new(characters.len());
        for (slot, character) in characters.iter().enumerate() {
            setup = setup.with_profile(slot, character.name());
        }
        let platformer = Platformer::with_stages(Self::stages(), setup)?;
        Ok(Self::newest_on(platformer).expect("valid entities"))
    }

    pub(crate) fn stages() -> Vec<Level> {
        STAGES.map(|text| Level::from_toml(text).expect("a valid level")).into()
    }

    pub(crate) fn newest_on(platformer: Platformer) -> Result<Self, String> {
        Self::on(platformer, GENERATION.number())
    }

    /// The race that a lobby agrees on, for [`foothold::net::Match::host_with`]. A choice may be
    /// any bytes, so one that names no character gets the default.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn from_choices(choices: &[Vec<u8>]) -> Result<Self, SetupError> {
        let characters = choices.iter().map(|name| Character::named(name).unwrap_or_default());
        Self::new(&characters.collect::<Vec<_>>())
    }

    /// Who the setup has in `slot`. A choice made in a room replaces that in the state.
    pub fn character(&self, slot: usize) -> Option<Character> {
        self.platformer.setup().profile(slot).and_then(Character::named)
    }

    pub(crate) fn has_streaks(&self) -> bool {
        self.generation >= 2
    }

    pub(crate) fn dash_squashes(&self) -> bool {
        self.generation >= 2
    }

    /// A replay may hold any levels and setup, so refuse entities and characters that are not ours.
    pub(crate) fn on(platformer: Platformer, generation: u32) -> Result<Self, String> {
        let courses = platformer.stages().iter().map(Course::of).collect::<Result<_, _>>()?;
        let race = Self { platformer, courses, generation };
        match (0..race.platformer.players()).find(|&slot| race.character(slot).is_none()) {
            Some(slot) => Err(format!("player {slot} has no character")),
            None => Ok(race),
        }
    }
}
