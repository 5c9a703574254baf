use std::{fmt, ops};

use serde::{Serialize, Serializer};

use crate::game::GameInput;
use crate::math::{Angle, Fx};

/// What one player holds during one tick. Combine buttons with `|`.
///
/// It prints and serialises in the words of an input script, such as `right jump`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Input {
    buttons: u8,
    /// In 256ths of a turn from straight up, so that the default aim is zero.
    aim: u8,
}

const STRAIGHT_UP: u8 = 64;
const ALL_BUTTONS: u8 = 0b11_1111;

impl Input {
    /// Nothing.
    pub const NONE: Self = Self::button(0);
    /// Run or pump left.
    pub const LEFT: Self = Self::button(1);
    /// Run or pump right.
    pub const RIGHT: Self = Self::button(2);
    /// Climb, or reel in.
    pub const UP: Self = Self::button(4);
    /// Climb down, or reel out; with a press of jump, drop through.
    pub const DOWN: Self = Self::button(8);
    /// Jump: higher the longer it is held.
    pub const JUMP: Self = Self::button(16);
    /// Fire the hook straight up, and keep it.
    pub const GRAPPLE: Self = Self::button(32);

    /// Each button and its word in a script.
    pub(crate) const WORDS: [(&str, Self); 6] = [
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("jump", Self::JUMP),
        ("grapple", Self::GRAPPLE),
    ];

    const fn button(buttons: u8) -> Self {
        Self { buttons, aim: 0 }
    }

    /// Fire the hook along `aim`, to the nearest 256th of a turn, and keep it.
    pub const fn grapple(aim: Angle) -> Self {
        Self { aim: aim.to_steps().wrapping_sub(STRAIGHT_UP), ..Self::GRAPPLE }
    }

    /// Whether all the buttons of `buttons` are held.
    #[inline]
    pub const fn holds(self, buttons: Self) -> bool {
        self.buttons & buttons.buttons == buttons.buttons
    }

    #[inline]
    pub(super) const fn holds_any(self, buttons: Self) -> bool {
        self.buttons & buttons.buttons != 0
    }

    /// Where the hook is aimed.
    pub const fn aim(self) -> Angle {
        Angle::from_steps(self.aim.wrapping_add(STRAIGHT_UP))
    }

    /// The same buttons, with the hook aimed by the directions that are held, as on a keyboard.
    /// Left or right alone aims up and ahead, which is where a running player wants it.
    #[must_use]
    pub fn aimed(self) -> Self {
        let from_upright_degrees = match (self.horizontal(), self.vertical()) {
            (0, 1) => 180,
            (side, -1) => side * 15,
            (side, 0) => side * 30,
            (side, _) => side * 90,
        };
        let aim = Angle::from_degrees(Fx::int(90 - from_upright_degrees));
        if self.holds(Self::GRAPPLE) { self | Self::grapple(aim) } else { self }
    }

    /// -1 for left, 1 for right, and 0 for neither or both.
    #[inline]
    pub const fn horizontal(self) -> i32 {
        self.holds(Self::RIGHT) as i32 - self.holds(Self::LEFT) as i32
    }

    /// -1 for up, 1 for down, and 0 for neither or both.
    #[inline]
    pub const fn vertical(self) -> i32 {
        self.holds(Self::DOWN) as i32 - self.holds(Self::UP) as i32
    }

    /// The same input with left and right swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        let swapped = (self.buttons & 1) << 1 | (self.buttons & 2) >> 1;
        Self { buttons: self.buttons & !3 | swapped, aim: self.aim.wrapping_neg() }
    }
}

/// Holds the buttons of both. If both grapple, the aim is that of the right-hand side.
impl ops::BitOr for Input {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        let aim = if other.holds(Self::GRAPPLE) { other.aim } else { self.aim };
        Self { buttons: self.buttons | other.buttons, aim }
    }
}

impl ops::BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl GameInput for Input {
    const BYTES: usize = 2;

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        bytes[..2].copy_from_slice(&[self.buttons, self.aim]);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        let held = Self::button(bytes[0] & ALL_BUTTONS);
        Self { aim: if held.holds(Self::GRAPPLE) { bytes[1] } else { 0 }, ..held }
    }

    /// Keeps a tap of jump or grapple, and of a direction unless a newer one replaces it.
    fn latch(self, earlier: Self) -> Self {
        let replaced = [Self::LEFT | Self::RIGHT, Self::UP | Self::DOWN]
            .into_iter()
            .filter(|axis| self.buttons & axis.buttons != 0)
            .fold(0, |mask, axis| mask | axis.buttons);
        Self { buttons: earlier.buttons & !replaced, ..earlier } | self
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Self::WORDS.iter().filter(|&&(_, button)| self.holds(button));
        let mut words: Vec<String> = held.map(|&(word, _)| word.to_owned()).collect();
        if self.aim != 0 {
            words.push(format!("aim={}", Fx::ratio(i32::from(self.aim().to_steps()) * 360, 256)));
        }
        f.pad(&if words.is_empty() { "-".to_owned() } else { words.join(" ") })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
