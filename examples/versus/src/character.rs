use foothold::sim::View;

/// Who a player is. How each moves is in the arena's profile of the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Character {
    /// Runs fast, and has three arrows.
    #[default]
    Fox,
    /// Jumps again in the air, and has two.
    Owl,
}

impl Character {
    /// Its profile, and a player's choice in a room.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fox => "fox",
            Self::Owl => "owl",
        }
    }

    /// Whoever has not chosen the owl is a fox.
    pub fn chosen(choice: &[u8]) -> Self {
        if choice == Self::Owl.name().as_bytes() { Self::Owl } else { Self::Fox }
    }

    /// That of the player in one of the match's slots.
    pub fn of(view: View<'_>, slot: usize) -> Self {
        Self::chosen(view.profile(&view.players()[slot]).unwrap_or_default().as_bytes())
    }

    /// The arrows that it starts a round with.
    pub fn arrows(self) -> u8 {
        match self {
            Self::Fox => 3,
            Self::Owl => 2,
        }
    }
}
