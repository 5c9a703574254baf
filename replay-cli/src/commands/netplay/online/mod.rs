//! `--server`: a match in a room of a room server, and not over plain UDP.

#[cfg_attr(not(feature = "online"), path = "absent.rs")]
mod rooms;
mod serve_args;
mod socket;

use foothold::net::Address;
use miette::Result;

pub(super) use rooms::serve;
pub(super) use serve_args::ServeArgs;
pub(super) use socket::Socket;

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
