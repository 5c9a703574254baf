//! Any bytes as a state, as from a keyframe or a host. One that decodes must be safe to step.

#![no_main]

use foothold::Game;
use foothold::codec::Decoder;
use foothold_fuzz::{ALL_STAGES, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(state) = ALL_STAGES.decode_state(&mut Decoder::new(bytes)) {
        play(&ALL_STAGES, state, bytes);
    }
});
