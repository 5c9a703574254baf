//! Any bytes as a replay. Most changes stop at a CRC, so this tests the framing.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| foothold_fuzz::read_replay(bytes));
