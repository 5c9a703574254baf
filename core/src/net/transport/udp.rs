use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};

use super::{Address, Transport};

/// Windows reports an earlier datagram's failure to arrive as an error of a later receive.
const MAX_ERRORS_IN_A_ROW: usize = 64;

/// A UDP socket.
#[derive(Debug)]
pub struct UdpTransport {
    socket: UdpSocket,
    local: SocketAddr,
}

impl UdpTransport {
    /// Listens on `address`. Port 0 takes any free port.
    ///
    /// # Errors
    ///
    /// If the address is in use, or not one of this machine's.
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { local: socket.local_addr()?, socket })
    }

    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.local
    }
}

impl Transport for UdpTransport {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        let Some(mut to) = to.to_socket_addr() else { return };
        if let (IpAddr::V4(ip), true) = (to.ip(), self.local.is_ipv6()) {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        // A datagram that cannot be sent is one more lost datagram.
        let _ = self.socket.send_to(datagram, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        for _ in 0..MAX_ERRORS_IN_A_ROW {
            match self.socket.recv_from(buffer) {
                Ok((size, from)) => return Some((from.into(), size)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(_) => {}
            }
        }
        None
    }
}
