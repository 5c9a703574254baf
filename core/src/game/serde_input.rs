use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};

use super::GameInput;
use crate::codec::value;

/// Leaves room for the platformer's own two bytes.
const MOST_BYTES_UNASKED: usize = 14;

/// Makes a [`GameInput`] of a type that derives serde.
///
/// A patch may add fields at the end, which read as zero from older replays.
///
/// ```
/// use foothold::game::SerdeInput;
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
/// struct Stick {
///     tilt: i8,
///     fire: bool,
/// }
///
/// impl SerdeInput for Stick {
///     fn keep_presses(self, earlier: Self) -> Self {
///         Self { fire: self.fire || earlier.fire, ..self }
///     }
/// }
/// ```
pub trait SerdeInput:
    Copy + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Room for the longest value: a byte for a `bool`, a variant, a `u8` or an `i8`, and for a
    /// wider number one more than its size. Writing a value that does not fit panics.
    const MOST_BYTES: usize = match 2 * size_of::<Self>() {
        bytes @ ..MOST_BYTES_UNASKED => bytes,
        _ => MOST_BYTES_UNASKED,
    };

    /// As [`GameInput::latch`].
    #[must_use]
    fn keep_presses(self, earlier: Self) -> Self;

    /// As [`GameInput::predict`].
    #[must_use]
    fn guess_next(self) -> Self {
        self
    }
}

impl<I: SerdeInput> GameInput for I {
    const BYTES: usize = I::MOST_BYTES;

    fn write(self, bytes: &mut [u8]) {
        value::write_within(&self, bytes);
    }

    fn read(bytes: &[u8]) -> Self {
        value::read_start(bytes).map(|(input, _)| input).unwrap_or_default()
    }

    fn latch(self, earlier: Self) -> Self {
        self.keep_presses(earlier)
    }

    fn predict(self) -> Self {
        self.guess_next()
    }
}
