use serde::Serialize;

use super::message::Rejection;

/// What an endpoint has sent and received.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) datagrams_sent: u64,
    pub(crate) bytes_sent: u64,
    pub(crate) datagrams_received: u64,
    pub(crate) bytes_received: u64,
    pub(crate) forwarded_bytes: u64,
    pub(crate) rejected: Rejected,
}

/// Datagrams that changed nothing, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rejected {
    /// Garbage, or sealed with another key or protocol.
    pub unauthentic: u64,
    /// Seen before.
    pub replayed: u64,
    /// For another match, peer or round. Some are normal after a change of players.
    pub stale: u64,
    /// Authentic, but nothing that an honest peer sends.
    pub malformed: u64,
}

impl Rejected {
    pub(crate) fn count(&mut self, rejection: Rejection) {
        *match rejection {
            Rejection::Unauthentic => &mut self.unauthentic,
            Rejection::Replayed => &mut self.replayed,
            Rejection::Stale => &mut self.stale,
            Rejection::Malformed => &mut self.malformed,
        } += 1;
    }
}
