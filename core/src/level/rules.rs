//! What differs between the versions of the rules. Each quirk of rules 1 has a name here, and old
//! replays depend on it for ever.

use crate::game::Version;

/// The newest version of Foothold's rules. A game that embeds the platformer lists it in its
/// [`VERSIONS`](crate::Game::VERSIONS).
pub const RULES: Version = Version::new("foothold", 2);

/// The version that a level is played under.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    is_first: bool,
}

macro_rules! quirks {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name(self) -> bool {
            self.is_first
        }
    )*};
}

impl Rules {
    pub(super) fn new(version: u32) -> Self {
        Self { is_first: version < 2 }
    }

    quirks! {
        /// A multi-line string keeps the carriage returns of a file with CRLF line ends.
        keeps_carriage_returns,
    }
}
