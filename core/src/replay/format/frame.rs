//! The preamble, and the frame around each chunk.
//!
//! Both are made of *sealed* pieces: some bytes, then the CRC of all pieces so far. Because the CRC
//! runs on, a chunk is valid only in its own place. Because a chunk's head is sealed apart from its
//! body, a damaged length cannot pass for a file that was cut short.

use super::FORMAT_VERSION;

/// Its high bit and line ends show a transfer in text mode.
pub(crate) const MAGIC: [u8; 8] = *b"\x89FHR\r\n\x1a\n";
pub(crate) const CRC_BYTES: usize = 4;
/// The magic and the format version, sealed.
pub(crate) const PREAMBLE_BYTES: usize = MAGIC.len() + 2 + CRC_BYTES;
/// A chunk's kind and length, sealed.
pub(crate) const HEAD_BYTES: usize = 1 + 4 + CRC_BYTES;

/// The CRC-32 of every piece so far.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Chain(u32);

impl Chain {
    pub(crate) fn write_preamble(&mut self, out: &mut Vec<u8>) {
        self.seal(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat(), out);
    }

    pub(crate) fn write_chunk(&mut self, kind: u8, body: &[u8], out: &mut Vec<u8>) {
        let [a, b, c, d] = u32::try_from(body.len()).expect("a chunk is under 4 GiB").to_le_bytes();
        self.seal(&[kind, a, b, c, d], out);
        self.seal(body, out);
    }

    /// The piece without its CRC, if that is right.
    pub(crate) fn unseal<'a>(&mut self, sealed: &'a [u8]) -> Option<&'a [u8]> {
        let (piece, &crc) = sealed.split_last_chunk()?;
        self.extend(piece);
        (self.0 == u32::from_le_bytes(crc)).then_some(piece)
    }

    fn seal(&mut self, piece: &[u8], out: &mut Vec<u8>) {
        self.extend(piece);
        out.extend_from_slice(piece);
        out.extend_from_slice(&self.0.to_le_bytes());
    }

    fn extend(&mut self, piece: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(piece);
        self.0 = hasher.finalize();
    }
}

/// The kind and body length that a head states.
pub(crate) fn read_head(&[kind, a, b, c, d, ..]: &[u8; HEAD_BYTES]) -> (u8, u32) {
    (kind, u32::from_le_bytes([a, b, c, d]))
}

/// A place between two chunks, with all that it takes to write or read on from there.
#[cfg(feature = "net")]
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Bookmark {
    /// The last tick before it.
    pub(crate) tick: crate::Tick,
    pub(crate) offset: u32,
    pub(in crate::replay) chain: Chain,
}
