//! `--server`: a match in a room of a room server, and not over plain UDP.

#[cfg_attr(not(feature = "online"), path = "absent.rs")]
mod rooms;

use std::path::PathBuf;

use foothold::net::{Address, Route, Transport};
use miette::Result;

pub(super) use rooms::serve;

#[derive(Debug, clap::Args)]
pub(crate) struct ServeArgs {
    /// Where to listen; use 0.0.0.0:7878 to let other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    listen: String,
    /// Also serve the page that was built into this folder
    #[arg(long, value_name = "DIR")]
    web: Option<PathBuf>,
    /// A STUN server, like stun:example.org:3478, which lets most homes connect directly
    #[arg(long, value_name = "URL")]
    stun: Vec<String>,
    /// A TURN server, like turn:example.org:3478, for the others
    #[arg(long, value_name = "URL", requires = "turn_secret_file")]
    turn: Vec<String>,
    /// The file with the TURN server's static-auth-secret
    #[arg(long, value_name = "FILE", requires = "turn")]
    turn_secret_file: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(super) struct ServerArgs {
    /// Meet in a room on this server, like ws://127.0.0.1:7878, whatever the routers
    #[arg(long, value_name = "URL", conflicts_with = "listen")]
    server: Option<String>,
    /// Stay on the server's relay, so that other players do not learn this IP address
    #[arg(long, requires = "server")]
    relay_only: bool,
}

impl ServerArgs {
    /// With `--server`, opens a room and tells its code.
    pub(super) fn open_room(&self, code: Option<&str>) -> Result<Option<Socket>> {
        self.server.as_ref().map(|url| rooms::open(url, self.relay_only, code)).transpose()
    }

    /// With `--server`, enters a room, and says whom to call there.
    pub(super) fn join_room(&self, code: &str) -> Result<Option<(Address, Socket)>> {
        self.server.as_ref().map(|url| rooms::join(url, self.relay_only, code)).transpose()
    }
}

/// A transport of either kind.
pub(super) struct Socket {
    transport: Box<dyn Transport>,
    /// The code of its room on a server.
    pub(super) room: Option<String>,
}

impl Socket {
    pub(super) fn new(transport: impl Transport) -> Self {
        Self { transport: Box::new(transport), room: None }
    }
}

impl Transport for Socket {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        self.transport.send(to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        self.transport.receive(buffer)
    }

    fn route(&self, to: &Address) -> Route {
        self.transport.route(to)
    }
}
