use std::io::{self, ErrorKind};
use std::net::{Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use super::{Address, Transport};

/// Windows reports an earlier datagram's failure to arrive as an error of a later receive.
const MAX_ERRORS_IN_A_ROW: usize = 64;

/// A UDP socket, or one each for IPv4 and IPv6.
#[derive(Debug)]
pub struct UdpTransport {
    /// Never empty.
    sockets: Vec<(UdpSocket, SocketAddr)>,
    /// The interfaces on which link-local datagrams have come.
    scopes: Vec<u32>,
}

impl UdpTransport {
    /// Listens on `address`. Port 0 takes any free port, and `[::]` takes IPv4 too, on every system.
    ///
    /// # Errors
    ///
    /// If the address is in use, or not one of this machine's.
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        Self { sockets: Vec::new(), scopes: Vec::new() }.and_bind(address)
    }

    /// Listens on an `address` of the other family too, so that peers can come by IPv4 and IPv6.
    ///
    /// # Errors
    ///
    /// As [`bind`](Self::bind), or if it listens on that family already: a peer must see one
    /// address.
    pub fn and_bind(mut self, address: impl ToSocketAddrs) -> io::Result<Self> {
        let mut failure = io::Error::new(ErrorKind::InvalidInput, "the name has no address");
        for address in address.to_socket_addrs()? {
            match self.add(address) {
                Ok(()) => return Ok(self),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn add(&mut self, address: SocketAddr) -> io::Result<()> {
        if let Some(other) = self.local_addrs().find(|other| other.is_ipv4() == address.is_ipv4()) {
            let message = format!("it listens on {other}, and takes one address of each family");
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        // `[::]` would keep IPv4 from having the same port, and a socket cannot be changed.
        let holds_port = |local: &SocketAddr| {
            local.ip() == Ipv6Addr::UNSPECIFIED && local.port() == address.port()
        };
        if let Some(local) = self.sockets.first().map(|it| it.1).filter(holds_port) {
            self.sockets.clear();
            self.sockets.push(listen(local, false)?);
        }
        self.sockets.push(listen(address, self.sockets.is_empty())?);
        Ok(())
    }

    /// Where it listens: the address that was bound first.
    pub fn local_addr(&self) -> SocketAddr {
        self.sockets[0].1
    }

    /// Everywhere that it listens.
    pub fn local_addrs(&self) -> impl Iterator<Item = SocketAddr> {
        self.sockets.iter().map(|&(_, local)| local)
    }

    /// A scope numbers an interface of one machine, so one that another peer passed on is wrong
    /// here. That peer is on the same link as the address, so its interface is the right one.
    fn with_own_scope(&self, mut to: SocketAddr) -> SocketAddr {
        if let (SocketAddr::V6(to), Some(&heard)) = (&mut to, self.scopes.first())
            && to.scope_id() != 0
            && !self.scopes.contains(&to.scope_id())
        {
            to.set_scope_id(heard);
        }
        to
    }
}

impl Transport for UdpTransport {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        let Some(mut to) = to.to_socket_addr().map(|to| self.with_own_scope(to)) else { return };
        let alike = self.sockets.iter().find(|(_, local)| local.is_ipv4() == to.is_ipv4());
        let (socket, local) = alike.unwrap_or(&self.sockets[0]);
        if let (SocketAddr::V4(v4), true) = (to, local.is_ipv6()) {
            to.set_ip(v4.ip().to_ipv6_mapped().into());
        }
        // A datagram that cannot be sent is one more lost datagram.
        let _ = socket.send_to(datagram, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let (size, from) =
            self.sockets.iter().find_map(|(socket, _)| receive_on(socket, buffer))?;
        if let SocketAddr::V6(from) = from
            && from.scope_id() != 0
            && !self.scopes.contains(&from.scope_id())
        {
            self.scopes.push(from.scope_id());
        }
        Some((from.into(), size))
    }
}

/// An IPv6 socket that `is_alone` serves IPv4 as well. Unasked, Linux's would and Windows' would not.
#[cfg(any(unix, windows))]
fn listen(address: SocketAddr, is_alone: bool) -> io::Result<(UdpSocket, SocketAddr)> {
    use socket2::{Domain, Socket, Type};

    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        // OpenBSD has no such sockets, and IPv6 alone is better than nothing.
        let _ = socket.set_only_v6(!is_alone);
    }
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    let socket = UdpSocket::from(socket);
    socket.local_addr().map(|local| (socket, local))
}

#[cfg(not(any(unix, windows)))]
fn listen(address: SocketAddr, _is_alone: bool) -> io::Result<(UdpSocket, SocketAddr)> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    socket.local_addr().map(|local| (socket, local))
}

fn receive_on(socket: &UdpSocket, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
    let is_empty = |error: &io::Error| error.kind() == ErrorKind::WouldBlock;
    let tries = (0..MAX_ERRORS_IN_A_ROW).map(|_| socket.recv_from(buffer));
    tries.take_while(|tried| !tried.as_ref().is_err_and(is_empty)).flatten().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_machines_scope_is_replaced_by_the_one_that_its_peers_are_heard_on() {
        let mut transport = UdpTransport::bind("127.0.0.1:0").unwrap();
        let sent_to = |transport: &UdpTransport, to: &str| {
            transport.with_own_scope(to.parse().unwrap()).to_string()
        };
        assert_eq!(sent_to(&transport, "[fe80::1%7]:9"), "[fe80::1%7]:9");
        transport.scopes = vec![2, 3];
        assert_eq!(sent_to(&transport, "[fe80::1%7]:9"), "[fe80::1%2]:9");
        assert_eq!(sent_to(&transport, "[fe80::1%3]:9"), "[fe80::1%3]:9");
        assert_eq!(sent_to(&transport, "[::1]:9"), "[::1]:9");
    }
}
