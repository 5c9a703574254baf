use std::collections::BTreeMap;

use super::frame::PREAMBLE_BYTES;
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::{self, Game, Manifest, Tick};
use crate::replay::ReadError;

/// The first chunk: all that it takes to start simulating.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) manifest: Manifest,
    pub(crate) metadata: BTreeMap<String, String>,
    /// 0, unless the replay starts in the middle of a match.
    pub(crate) first_tick: Tick,
    /// The encoding of the state at `first_tick`.
    pub(crate) first_state: Vec<u8>,
}

const MANIFEST: u8 = 1;
const START: u8 = 2;
const METADATA: u8 = 3;

impl Header {
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut out = Encoder::new();
        out.nested(MANIFEST, |out| self.manifest.encode(out));
        out.section(START, &(self.first_tick, &self.first_state));
        out.unless_default(METADATA, &self.metadata);
        out.into_bytes()
    }

    pub(crate) fn decode(body: &[u8]) -> Result<Self, DecodeError> {
        let mut sections = Decoder::new(body);
        let manifest = sections.nested(MANIFEST, Manifest::decode)?;
        let (first_tick, first_state) = sections.section(START)?;
        let metadata = sections.or_default(METADATA)?;
        sections.finish()?;
        Ok(Self { manifest, metadata, first_tick, first_state })
    }

    /// Rebuilds the game.
    pub(crate) fn load<G: Game>(&self) -> Result<G, ReadError> {
        self.manifest.load().map_err(|error| ReadError::decoding(0, "the game", &error))
    }

    /// The state to simulate from. The stored one is trusted only where there is no other.
    pub(crate) fn start<G: Game>(&self, game: &G) -> Result<G::State, ReadError> {
        if self.first_tick == 0 {
            return Ok(game.start());
        }
        game::decode_state(game, &self.first_state)
            .map_err(|error| ReadError::decoding(PREAMBLE_BYTES as u64, "the first state", &error))
    }
}
