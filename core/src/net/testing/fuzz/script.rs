//! Reads any bytes as edits to datagrams.

use std::collections::VecDeque;

use crate::codec::value;
use crate::net::wire::envelope::{HEAD_BYTES, Key, MAC_BYTES};
use crate::net::wire::message::Message;

pub(crate) struct Script {
    pub(crate) key: Key,
    rest: VecDeque<u8>,
    /// How many datagrams pass before the next is altered.
    spared: u32,
    pub(crate) forged: u64,
}

impl Script {
    pub(crate) fn new(bytes: &[u8], key: Key) -> Self {
        Self { key, rest: bytes.to_vec().into(), spared: 0, forged: 0 }
    }

    /// Makes the next edit, if it is for this datagram, and seals it again.
    pub(crate) fn forge(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let mut body = body_of(datagram).filter(|_| !self.rest.is_empty())?.to_vec();
        // What is forwarded has a seal of its own, which would stop every edit.
        let goes_inside = self.rest.front().is_some_and(|edit| edit & 8 == 0);
        match value::read(&body) {
            Ok(Message::Forward(inner)) if goes_inside => {
                body = encode(&Message::Forward(self.forge(&inner)?));
            }
            Ok(Message::Forwarded(inner)) if goes_inside => {
                body = encode(&Message::Forwarded(self.forge(&inner)?));
            }
            _ => self.alter(&mut body)?,
        }
        Some(self.seal(datagram, &body))
    }

    /// A datagram with the head of `original`.
    pub(crate) fn seal(&self, original: &[u8], body: &[u8]) -> Vec<u8> {
        let mut datagram = [&original[..HEAD_BYTES], body].concat();
        self.key.seal(&mut datagram);
        datagram
    }

    /// Makes one edit to `message`, if the script has one for it.
    fn alter(&mut self, message: &mut Vec<u8>) -> Option<()> {
        if self.spared > 0 {
            self.spared -= 1;
            return None;
        }
        let mut next = || self.rest.pop_front();
        let (edit, place, value) = (next()?, usize::from(next()?), next()?);
        let place = place.checked_rem(message.len())?;
        match edit % 8 {
            0 => {
                self.spared = u32::from(value) << (edit >> 5);
                return None;
            }
            1 => message[place] = value,
            2 => message[place] ^= 1 << (value % 8),
            3 => message[place] = message[place].wrapping_add(value % 16).wrapping_sub(8),
            4 => message.truncate(place),
            5 => message.insert(place, value),
            // The marks of the wider integers, then an extreme value.
            6 => drop(message.splice(place..=place, wide_integer(value))),
            _ => {
                let count = usize::from(value).min(self.rest.len());
                message.splice(place.., self.rest.drain(..count));
            }
        }
        self.forged += 1;
        Some(())
    }
}

fn wide_integer(choice: u8) -> Vec<u8> {
    let width = choice % 3;
    let mut bytes = vec![if choice & 4 == 0 { 0xff } else { choice }; 1 + (2 << width)];
    bytes[0] = 251 + width;
    bytes
}

pub(crate) fn body_of(datagram: &[u8]) -> Option<&[u8]> {
    datagram.get(HEAD_BYTES..datagram.len().checked_sub(MAC_BYTES)?)
}

pub(crate) fn encode(message: &Message) -> Vec<u8> {
    let mut body = Vec::new();
    value::write(message, &mut body);
    body
}
