use serde::{Deserialize, Serialize};

/// A side of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Mask 8.
    Left,
    /// Mask 4.
    Top,
    /// Mask 2.
    Right,
    /// Mask 1.
    Bottom,
}

impl Side {
    /// The side across the box.
    #[must_use]
    pub fn opposite(self) -> Self {
        [Self::Right, Self::Bottom, Self::Left, Self::Top][self as usize]
    }
}

/// A set of [`Side`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four.
    pub const ALL: Self = Self(15);

    /// The set with this mask (left 8, top 4, right 2, bottom 1), or `None` above 15.
    pub fn from_mask(mask: u8) -> Option<Self> {
        (mask <= Self::ALL.0).then_some(Self(mask))
    }

    /// The set's mask.
    pub fn mask(self) -> u8 {
        self.0
    }

    /// Whether `side` is in the set.
    #[inline]
    pub fn contains(self, side: Side) -> bool {
        self.0 & Self::NONE.with(side).0 != 0
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// With `side` too, if `has_it`. It does not branch.
    #[inline]
    pub(crate) fn with_if(self, side: Side, has_it: bool) -> Self {
        Self(self.0 | (Self::NONE.with(side).0 * u8::from(has_it)))
    }

    pub(crate) fn without(self, side: Side) -> Self {
        Self(self.0 & !Self::NONE.with(side).0)
    }

    /// The set with `side` in it.
    #[inline]
    #[must_use]
    pub const fn with(self, side: Side) -> Self {
        Self(self.0 | 8 >> side as u8)
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}
