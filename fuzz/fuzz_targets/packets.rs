//! Any bytes as edits to the datagrams that one peer of a recorded match receives. Each is sealed
//! again after its edit, so that it reaches the packet guard and, if that lets it by, the peer.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    foothold_fuzz::PACKETS.run(input);
});
