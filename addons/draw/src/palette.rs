//! Every colour. The ground is quiet, and each bright colour has one meaning. A later release may
//! change the shades.

use foothold::game::MAX_PLAYERS;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// An opaque colour, such as `0xff8552`.
    pub const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The colour with this share of its opacity.
    pub fn faded(self, share: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * share.clamp(0.0, 1.0)).round() as u8])
    }

    /// This `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }
}

/// The background.
pub const SKY: Colour = Colour::hex(0x151b29);
/// The dots on the sky.
pub const GRID: Colour = Colour::hex(0x232c42);
/// The inside of a solid.
pub const GROUND: Colour = Colour::hex(0x2b3650);
/// The sides of a solid.
pub const GROUND_SIDE: Colour = Colour::hex(0x3f4e72);
/// The top of a solid, and quiet text.
pub const GROUND_TOP: Colour = Colour::hex(0x8ea2cc);
/// A platform that moves.
pub const MOVING: Colour = Colour::hex(0x45c4c9);
/// A platform that crumbles.
pub const CRUMBLING: Colour = Colour::hex(0xd6a56f);
/// A hook, and what takes one.
pub const HOOK: Colour = Colour::hex(0xf7e05e);
/// A slippery floor.
pub const ICE: Colour = Colour::hex(0xd4f1ff);
/// A floor that throws.
pub const SPRING: Colour = Colour::hex(0xff9df0);
/// A switch, and what waits for one.
pub const SWITCH: Colour = Colour::hex(0xffa53d);
/// What kills.
pub const HAZARD: Colour = Colour::hex(0xf0566e);
/// Goals and checkpoints.
pub const GOAL: Colour = Colour::hex(0x66e39a);
/// A game's own things.
pub const ENTITY: Colour = Colour::hex(0xb59cf5);
/// What text is shown on.
pub const PANEL: Colour = Colour::hex(0x0d111b);
/// Text.
pub const TEXT: Colour = Colour::hex(0xeef2fa);

const PLAYERS: [Colour; MAX_PLAYERS] = [
    Colour::hex(0xff8552),
    Colour::hex(0x5fa8ff),
    Colour::hex(0xff8ad4),
    Colour::hex(0xb4e655),
    Colour::hex(0xf2ead8),
    Colour::hex(0x9a7bff),
    Colour::hex(0x8ff0e4),
    Colour::hex(0xffc23d),
];

/// A slot's colour.
pub fn player(slot: usize) -> Colour {
    PLAYERS[slot % PLAYERS.len()]
}
