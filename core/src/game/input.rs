use std::fmt::Debug;

use serde::Serialize;

/// The largest [`GameInput::BYTES`].
pub const MAX_INPUT_BYTES: usize = 16;

/// What one player holds during one tick. The default value holds nothing.
pub trait GameInput:
    Copy + Debug + Default + PartialEq + Serialize + Send + Sync + 'static
{
    /// The size of every input, from 1 to [`MAX_INPUT_BYTES`]. A patch may add bytes at the end;
    /// they read as zero from older replays.
    const BYTES: usize;

    /// Fills `bytes`, which is [`BYTES`](Self::BYTES) long and zeroed.
    fn write(self, bytes: &mut [u8]);

    /// Reads [`BYTES`](Self::BYTES) bytes. They may come from anyone, so every pattern must give
    /// some valid input.
    fn read(bytes: &[u8]) -> Self;

    /// Merges in an `earlier` input that no tick has used, because frames are shorter than ticks or
    /// the match stalled. Keep its button presses, or a quick tap is lost.
    #[must_use]
    fn latch(self, earlier: Self) -> Self;

    /// The guess for a remote player's missing inputs, when this is the last that came. Each wrong
    /// guess costs a rollback, so clear here what lasts only a tick, such as a mouse's movement or
    /// a menu's choice. It cannot cause a desync.
    #[must_use]
    fn predict(self) -> Self {
        self
    }
}

/// No input, for a game on the platformer that adds none. It is too small to stand alone.
impl GameInput for () {
    const BYTES: usize = 0;

    fn write(self, _: &mut [u8]) {}

    fn read(_: &[u8]) {}

    fn latch(self, (): Self) {}
}

/// One button.
impl GameInput for bool {
    const BYTES: usize = 1;

    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }

    fn latch(self, earlier: Self) -> Self {
        self | earlier
    }
}

/// One axis, at rest at 0. See [`quantise`](crate::math::quantise).
impl GameInput for i8 {
    const BYTES: usize = 1;

    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.cast_unsigned();
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0].cast_signed()
    }

    fn latch(self, earlier: Self) -> Self {
        if self == 0 { earlier } else { self }
    }
}

/// Eight buttons, one bit each.
impl GameInput for u8 {
    const BYTES: usize = 1;

    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self;
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0]
    }

    fn latch(self, earlier: Self) -> Self {
        self | earlier
    }
}

/// The input as other peers and replays get it.
#[inline]
pub(crate) fn as_stored<I: GameInput>(input: I) -> I {
    let bytes = &mut [0; MAX_INPUT_BYTES][..I::BYTES];
    input.write(bytes);
    I::read(bytes)
}
