//! A replay whose CRCs are repaired, as a forger's would be, so that changes reach the chunks.

#![no_main]

/// The magic and the format version.
const PREAMBLE_BYTES: usize = 10;
/// A chunk's kind and length.
const HEAD_BYTES: usize = 5;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    reseal(&mut bytes);
    foothold_fuzz::read_replay(&bytes);
});

/// Stops at the first piece that runs past the end.
fn reseal(mut rest: &mut [u8]) -> Option<()> {
    let mut chain = crc32fast::Hasher::new();
    let mut seal = |length: usize| {
        let piece = rest.split_off_mut(..length)?;
        chain.update(piece);
        rest.split_off_mut(..4)?.copy_from_slice(&chain.clone().finalize().to_le_bytes());
        Some(piece)
    };
    seal(PREAMBLE_BYTES)?;
    loop {
        let length = *seal(HEAD_BYTES)?.last_chunk()?;
        seal(u32::from_le_bytes(length) as usize)?;
    }
}
