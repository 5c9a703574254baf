//! Plain datagrams between opaque addresses.

mod simulated;
mod udp;

use std::fmt;
use std::net::{IpAddr, SocketAddr, SocketAddrV6};

use serde::{Deserialize, Serialize};

pub use simulated::{ClockFault, Conditions, SimulatedNetwork, SimulatedTransport};
pub use udp::UdpTransport;

/// The largest datagram that a match sends or accepts.
pub const MAX_DATAGRAM_BYTES: usize = 1200;

/// The largest [`Address`].
pub const MAX_ADDRESS_BYTES: usize = 64;

/// Carries datagrams, which it may lose, repeat or reorder. No method may block.
///
/// Peers pass on the addresses that they receive from, so an address must mean the same to all.
pub trait Transport: Send + Sync + 'static {
    /// Sends a datagram, or drops it if it cannot.
    fn send(&mut self, to: &Address, datagram: &[u8]);

    /// Copies the next waiting datagram into `buffer`, cut to fit, and returns its sender and size.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)>;

    /// How datagrams travel to `to` just now, for the statistics.
    fn route(&self, to: &Address) -> Route {
        let _ = to;
        Route::Direct
    }
}

/// How datagrams reach another peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Route {
    /// Straight there.
    Direct,
    /// Through a server of the transport's.
    Relayed,
    /// Through another peer.
    Forwarded,
}

/// Where a peer is, in bytes that only its [`Transport`] understands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub struct Address(Vec<u8>);

/// An address had more than [`MAX_ADDRESS_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an address has at most {MAX_ADDRESS_BYTES} bytes")]
#[non_exhaustive]
pub struct AddressTooLong;

impl Address {
    /// The bytes that it was made from.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The socket address that it was made from, if it was.
    pub fn to_socket_addr(&self) -> Option<SocketAddr> {
        let (ip, port) = self.0.strip_prefix(SOCKET_TAG)?.split_last_chunk()?;
        let port = u16::from_be_bytes(*port);
        if let Ok(v4) = <[u8; 4]>::try_from(ip) {
            return Some(SocketAddr::new(v4.into(), port));
        }
        let (&v6, scope) = ip.split_first_chunk::<16>()?;
        let scope = if scope.is_empty() { 0 } else { u32::from_be_bytes(scope.try_into().ok()?) };
        Some(SocketAddrV6::new(v6.into(), port, 0, scope).into())
    }

    /// Whether both are of one machine, or of one home behind a router.
    pub(crate) fn shares_host_with(&self, other: &Self) -> bool {
        let ip = |address: &Self| address.to_socket_addr().map(|socket| socket.ip());
        self == other || (ip(self).is_some() && ip(self) == ip(other))
    }
}

/// Tells socket addresses from other addresses of their length.
const SOCKET_TAG: &[u8] = b"\0ip";

impl TryFrom<Vec<u8>> for Address {
    type Error = AddressTooLong;

    fn try_from(bytes: Vec<u8>) -> Result<Self, AddressTooLong> {
        if bytes.len() <= MAX_ADDRESS_BYTES { Ok(Self(bytes)) } else { Err(AddressTooLong) }
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        let port = socket.port().to_be_bytes();
        let scope = match socket {
            SocketAddr::V6(v6) if v6.scope_id() != 0 => &v6.scope_id().to_be_bytes()[..],
            _ => &[],
        };
        Self(match socket.ip().to_canonical() {
            IpAddr::V4(ip) => [SOCKET_TAG, &ip.octets(), &port].concat(),
            IpAddr::V6(ip) => [SOCKET_TAG, &ip.octets(), scope, &port].concat(),
        })
    }
}

/// For platforms that number their users.
impl From<u64> for Address {
    fn from(number: u64) -> Self {
        Self(number.to_be_bytes().to_vec())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_socket_addr() {
            Some(socket) => socket.fmt(f),
            None => self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}")),
        }
    }
}
