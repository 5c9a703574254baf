//! Addresses as people type them, and the sockets for them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use foothold::net::UdpTransport;
use miette::{Context, IntoDiagnostic, Result, miette};

use crate::output::plain;

const DEFAULT_PORT: u16 = 7777;

/// A name that has both kinds of address means its IPv4 one, which is what hosts listen on by
/// default.
pub(super) fn resolve(text: &str) -> Result<SocketAddr> {
    let cannot = |cause: &dyn std::fmt::Display| {
        let help = "write it as HOST:PORT or [IPV6]:PORT; a room's code needs --server";
        miette!(help = help, "cannot use the address `{}`: {cause}", plain(text))
    };
    let is_bare_ipv6 = !text.starts_with('[') && text.matches(':').count() > 1;
    let (host, port) = match text.rsplit_once(':').filter(|_| !is_bare_ipv6 && !text.ends_with(']'))
    {
        Some((host, port)) => {
            (host, port.parse().map_err(|_| cannot(&"the port is not a number from 0 to 65535"))?)
        }
        None => (text, DEFAULT_PORT),
    };
    let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    let found = (host, port).to_socket_addrs().map_err(|error| cannot(&error))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| cannot(&"the name has no address"))
}

/// Any free port from which `host` can be called. A match on this machine opens none to any other.
pub(super) fn facing(host: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}

pub(super) fn listen(first: SocketAddr, others: &[SocketAddr]) -> Result<UdpTransport> {
    let named = |address, bound: std::io::Result<_>| {
        bound.into_diagnostic().wrap_err(format!("cannot listen on {address}"))
    };
    let socket = named(first, UdpTransport::bind(first))?;
    others.iter().try_fold(socket, |socket, &address| named(address, socket.and_bind(address)))
}

#[cfg(test)]
mod tests {
    use super::resolve;

    #[test]
    fn an_address_may_have_brackets_a_scope_and_no_port() {
        let cases = [
            ("[::1]", "[::1]:7777"),
            ("::1", "[::1]:7777"),
            ("[::1]:9", "[::1]:9"),
            ("127.0.0.1", "127.0.0.1:7777"),
            ("[fe80::1%3]", "[fe80::1%3]:7777"),
            ("fe80::1%3", "[fe80::1%3]:7777"),
            ("[fe80::1%3]:9", "[fe80::1%3]:9"),
        ];
        for (typed, meant) in cases {
            assert_eq!(resolve(typed).unwrap().to_string(), meant);
        }
        assert!(resolve("[::1]:99999").unwrap_err().to_string().contains("the port is not"));
    }
}
