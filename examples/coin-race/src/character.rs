//! Who a player can be.

/// A character is a profile of the levels, so the platformer's setup stores the choice for us.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Character {
    /// Runs faster.
    #[default]
    Hare,
    /// Jumps higher.
    Frog,
}

impl Character {
    /// The name of its profile, which is also what a player sends to the lobby.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hare => "hare",
            Self::Frog => "frog",
        }
    }

    /// The character with this name.
    pub fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        [Self::Hare, Self::Frog].into_iter().find(|it| it.name().as_bytes() == name.as_ref())
    }
}
