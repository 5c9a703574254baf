use std::fmt;

use serde::Serialize;

use crate::codec::{DecodeError, Decoder, Encoder};

/// Why a recording ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The game said that the match was [over](crate::Game::is_over).
    MatchOver = 1,
    /// The recording was stopped, or ran out of inputs.
    Stopped = 2,
    /// This peer left the match.
    Left = 3,
    /// This peer could not reach enough of the others to go on.
    ConnectionLost = 4,
    /// The peers' states differed.
    Desynced = 5,
    /// Any other reason, including one that only a newer version knows.
    Other = 0,
}

impl Ending {
    fn from_code(code: u8) -> Self {
        [Self::MatchOver, Self::Stopped, Self::Left, Self::ConnectionLost, Self::Desynced]
            .into_iter()
            .find(|&ending| ending as u8 == code)
            .unwrap_or(Self::Other)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MatchOver => "match over",
            Self::Stopped => "stopped",
            Self::Left => "left the match",
            Self::ConnectionLost => "connection lost",
            Self::Desynced => "desynced",
            Self::Other => "another reason",
        })
    }
}

/// The last chunk.
#[derive(Clone, Debug)]
pub(crate) struct End {
    pub(crate) ending: Ending,
    pub(crate) outcome_json: String,
}

const RESULT: u8 = 1;

impl End {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut out = Encoder::new();
        out.section(RESULT, &(self.ending as u8, &self.outcome_json));
        out.into_bytes()
    }

    pub(crate) fn decode(body: &[u8]) -> Result<Self, DecodeError> {
        let mut sections = Decoder::new(body);
        let (code, outcome_json) = sections.section(RESULT)?;
        sections.finish()?;
        Ok(Self { ending: Ending::from_code(code), outcome_json })
    }
}
