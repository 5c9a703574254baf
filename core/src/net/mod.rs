//! Whole matches for 1 to 8 players of any [`Game`](crate::Game): joining, leaving, rejoining,
//! spectators, recording and desync reports.
//!
//! A [`Match`] is one peer, on a [`Transport`] such as [`UdpTransport`]. A [`NetSim`] plays a
//! whole match between bots on a bad network, much faster than real time.
//!
//! Every player sends to every other, so all must be able to reach each other's addresses: there is
//! no relay and no NAT traversal here.

mod audience;
mod election;
mod endpoint;
mod envelope;
mod fuzz;
mod guest;
mod history;
mod inquest;
mod lane;
mod link;
mod lobby;
mod local;
mod message;
mod netsim;
mod options;
mod pacing;
mod peer;
mod player;
mod predictor;
mod roster;
mod round;
mod stats;
mod status;
mod transfer;
mod transport;

#[doc(hidden)]
pub use fuzz::fuzz_packets;
pub use netsim::{Incident, NetSim, NetSimError, NetSimReport, PeerReport};
pub use options::{
    MAX_CHOICE_BYTES, MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW, MatchOptions, StartError,
};
pub use peer::Match;
pub use stats::{LinkStats, Pause, Rejected, Stats};
pub use status::{End, Refusal, Status};
pub use transport::{
    Address, AddressTooLong, Conditions, MAX_ADDRESS_BYTES, MAX_DATAGRAM_BYTES, SimulatedNetwork,
    SimulatedTransport, Transport, UdpTransport,
};
