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
