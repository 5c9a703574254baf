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
        #[cfg(feature = "toml")]
        keeps_carriage_returns,
        /// Down and jump on a ladder jumps up, and a ladder catches a player who drops past it.
        ladders_never_let_go,
        /// A ladder can be caught at any point of a jump from it, so tapping jump outruns climbing.
        ladder_jumps_gain_height,
        /// A head that meets a sinking ceiling only stops, and is pushed along until it falls faster.
        heads_cling_to_ceilings,
        /// Steering back in the air hides a platform's share of the speed, and each hop adds it anew.
        hops_pile_up_speed,
        /// Letting go of jump also cuts what a lift added to it.
        jump_cut_takes_the_lifts_share,
        /// A body is crushed by a corner that it overlaps by any amount.
        corners_crush,
        /// Reeling and pumping add speed without limit, as often as the hook is fired.
        ropes_pile_up_speed,
        /// A rope pays out whenever a solid spoils a swing, even if the player could stay in reach.
        ropes_stretch,
        /// A wall that spoils a swing stops the player dead, even if it moves on with the anchor.
        hooked_walls_flicker,
        /// A step that ends exactly under the anchor looks for a slope on the left only.
        plumb_ropes_look_left,
    }
}
