//! The platformer's bytes, as `docs/platformer-format.md` specifies them.

mod additions;
mod record;
mod state;

pub(super) use state::{decode_state, encode_state};

use super::{MAX_STAGES, Setup};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::MAX_PLAYERS;
use crate::level::Level;

/// The platformer's encodings keep to section tags below this. A game that embeds it writes its own
/// sections after the platformer's, with tags from here up.
pub const FIRST_FREE_TAG: u8 = 128;

const STAGE_COUNT: u8 = 1;
const STAGE: u8 = 2;

pub(super) fn encode_stages(stages: &[Level], out: &mut Encoder) {
    out.section(STAGE_COUNT, &stages.len());
    for level in stages {
        out.nested(STAGE, |out| level.encode(out));
    }
}

pub(super) fn decode_stages(sections: &mut Decoder<'_>) -> Result<Vec<Level>, DecodeError> {
    let count: u64 = sections.section(STAGE_COUNT)?;
    if count > MAX_STAGES as u64 {
        let message = format!("{count} stages are more than the limit of {MAX_STAGES}");
        return Err(DecodeError::over_limit(message));
    }
    let stages = (0..count).map(|_| sections.nested(STAGE, |level| Level::decode(level, count)));
    let stages = stages.collect::<Result<_, _>>()?;
    sections.finish_below(FIRST_FREE_TAG)?;
    Ok(stages)
}

const SEED: u8 = 1;
const PROFILES: u8 = 2;

pub(super) fn encode_setup(setup: &Setup, out: &mut Encoder) {
    out.section(SEED, &setup.seed);
    out.unless_default(PROFILES, &setup.profiles);
}

pub(super) fn decode_setup(
    players: usize,
    sections: &mut Decoder<'_>,
) -> Result<Setup, DecodeError> {
    let seed = sections.section(SEED)?;
    let profiles = sections.list(PROFILES, "profiles", MAX_PLAYERS)?.into_iter().collect();
    sections.finish_below(FIRST_FREE_TAG)?;
    Ok(Setup { players, seed, profiles })
}
