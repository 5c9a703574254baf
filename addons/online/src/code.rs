//! The name of a room.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LENGTH: usize = 6;

/// Six letters or digits. It is read in any letter case, and written in capitals.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; LENGTH]);

/// A text is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is six letters or digits, such as K7QM2X")]
#[non_exhaustive]
pub struct CodeError;

impl RoomCode {
    /// One of 887 million, without the characters that are mistaken for each other.
    #[cfg(any(test, feature = "server"))]
    pub(crate) fn from_entropy(mut entropy: u64) -> Self {
        const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
        Self(std::array::from_fn(|_| {
            let digit = entropy % ALPHABET.len() as u64;
            entropy /= ALPHABET.len() as u64;
            ALPHABET[digit as usize]
        }))
    }
}

impl FromStr for RoomCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let code: [u8; LENGTH] = text.trim().as_bytes().try_into().map_err(|_| CodeError)?;
        let is_plain = code.iter().all(u8::is_ascii_alphanumeric);
        is_plain.then(|| Self(code.map(|byte| byte.to_ascii_uppercase()))).ok_or(CodeError)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.to_string()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| f.write_char(byte.into()))
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RoomCode({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_in_any_case_and_with_space_around_it() {
        assert_eq!(" k7qM2x\r\n".parse::<RoomCode>().unwrap().to_string(), "K7QM2X");
    }

    #[test]
    fn other_texts_are_refused() {
        for text in ["", "K7QM2", "K7QM2XX", "K7 M2X", "K7QMé", "../../"] {
            assert_eq!(text.parse::<RoomCode>(), Err(CodeError), "{text}");
        }
    }

    #[test]
    fn drawn_codes_differ_and_have_no_lookalikes() {
        let codes: std::collections::BTreeSet<_> =
            (0..5000).map(|draw| RoomCode::from_entropy(draw * 177_499).to_string()).collect();
        assert_eq!(codes.len(), 5000);
        assert!(codes.iter().all(|code| !code.contains(['0', 'O', '1', 'I', 'L'])));
    }
}
