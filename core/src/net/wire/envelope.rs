//! What wraps every datagram: who it is from and for, its number, and a keyed MAC.
//!
//! | bytes | |
//! | --- | --- |
//! | 2 | `FH` |
//! | 1 | protocol version |
//! | 8 | sender |
//! | 8 | receiver; 0 for whoever listens at the address |
//! | 4 | sequence number |
//! | 4 | the match that it is about; 0 for any |
//! | 1 | 1 if the receiver's datagrams reach the sender directly |
//! | any | message |
//! | 16 | the start of the keyed BLAKE3 hash of all the above |
//!
//! The first 19 bytes and the [`rebuff`] are the same in every version of the protocol, so that a
//! relay can route any version, and a peer can tell any other why they cannot talk.

use serde::{Deserialize, Serialize};

pub(crate) const PROTOCOL: u8 = 2;
const MAGIC: &[u8; 2] = b"FH";
const HEADING_BYTES: usize = 19;
pub(crate) const HEAD_BYTES: usize = HEADING_BYTES + 9;
pub(crate) const MAC_BYTES: usize = 16;

/// Names one run of a program. It is random, so a datagram fits no other, and nobody who cannot see
/// the traffic can address one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PeerId(pub(crate) [u8; 8]);

impl PeerId {
    pub(crate) const ANYONE: Self = Self([0; 8]);
}

/// Tells the matches of a room apart, so that a late datagram of one never affects the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchId(pub(crate) u32);

impl MatchId {
    /// From a caller that does not know the match yet.
    pub(crate) const ANY: Self = Self(0);
    /// A match outside a room.
    pub(crate) const ONLY: Self = Self(1);
}

/// The part of an envelope that may change with the protocol.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Postmark {
    pub(crate) sequence: u32,
    pub(crate) match_id: MatchId,
    pub(crate) hears_you: bool,
}

impl Postmark {
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.sequence.to_le_bytes());
        out.extend_from_slice(&self.match_id.0.to_le_bytes());
        out.push(self.hears_you.into());
    }

    fn split(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (&sequence, rest) = bytes.split_first_chunk()?;
        let (&match_id, rest) = rest.split_first_chunk()?;
        let (&hears_you, rest) = rest.split_first()?;
        let (sequence, match_id) = (u32::from_le_bytes(sequence), u32::from_le_bytes(match_id));
        Some((Self { sequence, match_id: MatchId(match_id), hears_you: hears_you == 1 }, rest))
    }
}

/// The part of an envelope that can be read without the key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub(crate) protocol: u8,
    pub(crate) sender: PeerId,
    pub(crate) receiver: PeerId,
}

impl Heading {
    pub(crate) fn new(sender: PeerId, receiver: PeerId) -> Self {
        Self { protocol: PROTOCOL, sender, receiver }
    }

    pub(crate) fn read(datagram: &[u8]) -> Option<Self> {
        let (&protocol, rest) = datagram.strip_prefix(MAGIC)?.split_first()?;
        let (&sender, rest) = rest.split_first_chunk()?;
        Some(Self { protocol, sender: PeerId(sender), receiver: PeerId(*rest.first_chunk()?) })
    }

    pub(crate) fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(MAGIC);
        out.push(self.protocol);
        out.extend_from_slice(&self.sender.0);
        out.extend_from_slice(&self.receiver.0);
    }
}

#[derive(Clone)]
pub(crate) struct Key([u8; 32]);

impl Key {
    pub(crate) fn new(text: &[u8]) -> Self {
        Self(blake3::derive_key("foothold datagram key", text))
    }

    pub(crate) fn mac(&self, bytes: &[u8]) -> [u8; MAC_BYTES] {
        let hash = blake3::keyed_hash(&self.0, bytes);
        std::array::from_fn(|index| hash.as_bytes()[index])
    }

    /// Appends the MAC to a head and a message.
    pub(crate) fn seal(&self, datagram: &mut Vec<u8>) {
        datagram.extend_from_slice(&self.mac(datagram));
    }

    /// The postmark and message of an authentic datagram.
    pub(crate) fn open<'a>(&self, datagram: &'a [u8]) -> Option<(Postmark, &'a [u8])> {
        let (sealed, &mac) = datagram.split_last_chunk()?;
        let opened = Postmark::split(sealed.get(HEADING_BYTES..)?)?;
        // As one number, so that the time taken does not tell how many bytes were right.
        let is_authentic = u128::from_le_bytes(mac) == u128::from_le_bytes(self.mac(sealed));
        is_authentic.then_some(opened)
    }
}

/// The answer to a caller with another key or protocol. It cannot be authenticated, but only
/// someone who saw the call knows whom to address it to.
pub(crate) fn rebuff(heading: Heading) -> Vec<u8> {
    let mut datagram = Vec::new();
    heading.write(&mut datagram);
    datagram.extend_from_slice(b"refused");
    datagram
}
