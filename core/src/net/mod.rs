//! Whole matches for 1 to 8 players of any [`Game`](crate::Game): joining, leaving, rejoining,
//! spectators, recording and desync reports.
//!
//! A [`Match`] is one peer, on a [`Transport`] such as [`UdpTransport`]. A [`NetSim`] plays a
//! whole match between bots on a bad network, much faster than real time.
//!
//! Every player sends to every other, directly or through a third who reaches both. There is no NAT
//! traversal here.

mod membership;
mod play;
mod session;
mod stream;
mod testing;
mod transport;
mod wire;

pub use play::simulation::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW};
pub use session::options::{MatchOptions, StartError};
pub use session::peer::Match;
pub use session::stats::{DropCause, Dropout, LinkStats, Pause, Stats};
pub use session::status::{End, Refusal, Status};
#[doc(hidden)]
pub use testing::fuzz::{takes::PacketFuzzer, whole::fuzz_packets};
pub use testing::netsim::{Incident, NetSim, NetSimError, NetSimReport, PeerReport};
pub use transport::{
    Address, AddressTooLong, ClockFault, Conditions, MAX_ADDRESS_BYTES, MAX_DATAGRAM_BYTES, Route,
    SimulatedNetwork, SimulatedTransport, Transport, UdpTransport,
};
pub use wire::message::{MAX_CHOICE_BYTES, MAX_NAME_BYTES};
pub use wire::traffic::Rejected;
