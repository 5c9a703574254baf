//! Whole matches for 1 to 8 players of any [`Game`](crate::Game): joining, leaving, rejoining,
//! spectators, recording and desync reports.
//!
//! A [`Match`] is one peer, on a [`Transport`] such as [`UdpTransport`]. A [`Room`] adds a lobby,
//! rematches and messages. A [`NetSim`] plays a whole match between bots on a bad network, much
//! faster than real time.
//!
//! Every player sends to every other, directly or through a third who reaches both. Between homes,
//! use the transport of `foothold-online`.

mod membership;
mod play;
mod session;
mod stream;
mod testing;
mod transport;
mod wire;

pub use play::simulation::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW};
pub use session::end::End;
pub use session::options::{MatchOptions, StartError};
pub use session::peer::Match;
pub use session::refusal::Refusal;
pub use session::room::Room;
pub use session::room::news::{MemberId, RoomError, RoomEvent, RoomMember, RoomPhase, Seat};
pub use session::room::post::{MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND};
pub use session::room::settings::RoomSettings;
pub use session::room::sheet::MAX_ROOM_MEMBERS;
pub use session::stats::{DropCause, Dropout, LinkStats, Pause, Stats};
pub use session::status::Status;
#[doc(hidden)]
pub use testing::fuzz::{takes::PacketFuzzer, whole::fuzz_packets};
pub use testing::netsim::{Incident, NetSim, NetSimError, NetSimReport, PeerReport};
pub use transport::{
    Address, AddressTooLong, ClockFault, Conditions, MAX_ADDRESS_BYTES, MAX_DATAGRAM_BYTES, Route,
    SimulatedNetwork, SimulatedTransport, Transport, UdpTransport,
};
pub use wire::message::{MAX_CHOICE_BYTES, MAX_NAME_BYTES, Start};
pub use wire::traffic::Rejected;
