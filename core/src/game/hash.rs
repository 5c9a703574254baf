use std::fmt;

use serde::{Serialize, Serializer};

use super::Game;
use crate::codec::Encoder;

/// The 64-bit XXH3 hash of a state's encoding. It prints and serialises as 16 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of one state. It allocates; a loop should keep a [`Checksummer`].
    pub fn of<G: Game>(game: &G, state: &G::State) -> Self {
        Checksummer::new().checksum(game, state)
    }

    #[inline]
    pub(crate) fn of_bytes(encoded_state: &[u8]) -> Self {
        Self(twox_hash::XxHash3_64::oneshot(encoded_state))
    }

    /// The checksum with this value.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The value.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// Takes checksums in memory that it reuses.
#[derive(Clone, Debug, Default)]
pub struct Checksummer {
    encoder: Encoder,
}

impl Checksummer {
    /// A checksummer that has not allocated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Encodes `state` and hashes it.
    #[inline]
    pub fn checksum<G: Game>(&mut self, game: &G, state: &G::State) -> Checksum {
        self.encoder.clear();
        game.encode_state(state, &mut self.encoder);
        Checksum::of_bytes(self.encoder.as_bytes())
    }

    /// The encoding of the state that was hashed last.
    pub fn encoded(&self) -> &[u8] {
        self.encoder.as_bytes()
    }
}

/// The BLAKE3 hash of a game's content, without its labels. It prints and serialises as 64 hex
/// digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    /// The digest of this game's content.
    pub fn of<G: Game>(game: &G) -> Self {
        let mut content = Encoder::without_labels();
        game.encode_content(&mut content);
        Self(blake3::hash(content.as_bytes()).into())
    }

    /// The digest with this value.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The value.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&blake3::Hash::from(self.0).to_hex())
    }
}

macro_rules! shown_as_hex {
    ($($hash:ty),*) => {$(
        impl fmt::Debug for $hash {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Serialize for $hash {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}
shown_as_hex!(Checksum, Digest);
