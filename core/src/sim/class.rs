//! The name of a kind of body.

use std::fmt;

use serde::{Serialize, Serializer};

/// What a body is to your game: a short name that is copied with the state, and shows in traces.
///
/// ```
/// use foothold::sim::Class;
///
/// const ARROW: Class = Class::new("arrow");
/// assert_eq!(ARROW.as_str(), "arrow");
/// assert_eq!(Class::try_new("far too long a name"), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Class(pub(super) [u8; Self::MAX_BYTES]);

impl Class {
    /// The longest name.
    pub const MAX_BYTES: usize = 16;
    /// The empty name.
    pub const NONE: Self = Self::new("");

    /// The class with this name.
    ///
    /// # Panics
    ///
    /// If [`try_new`](Self::try_new) would refuse it; in a `const`, while compiling.
    pub const fn new(name: &str) -> Self {
        Self::try_new(name).expect("a class has at most 16 bytes, and no NUL")
    }

    /// The class with this name, unless it has more than [`MAX_BYTES`](Self::MAX_BYTES) or a NUL.
    pub const fn try_new(name: &str) -> Option<Self> {
        let (name, mut bytes, mut at) = (name.as_bytes(), [0; Self::MAX_BYTES], 0);
        while at < name.len() {
            if at == Self::MAX_BYTES || name[at] == 0 {
                return None;
            }
            bytes[at] = name[at];
            at += 1;
        }
        Some(Self(bytes))
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
