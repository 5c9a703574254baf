//! Sets a match up from the arguments.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use foothold::net::{Address, Match, MatchOptions, StartError, UdpTransport};
use foothold::replay::RecordOptions;
use foothold::sim::Setup;
use foothold::{Game, Tick};
use miette::{Context, IntoDiagnostic, Result, bail, miette};

use super::{Destination, Live};
use crate::commands::netplay::online::{ServerArgs, Socket};
use crate::commands::netplay::{RollbackArgs, player_count, tick_count};
use crate::game::{Foothold, Request, Tools};
use crate::output::{note, plain};

const DEFAULT_PORT: u16 = 7777;

#[derive(Debug, clap::Args)]
pub(crate) struct HostArgs {
    /// A level file, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// Where to listen; use 0.0.0.0:7777 to let other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    listen: String,
    /// The room's code on the --server, if not one that it draws
    #[arg(long, value_name = "CODE", requires = "server")]
    room: Option<String>,
    /// How many play in all
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    players: usize,
    /// The seed of the match
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct JoinArgs {
    #[command(flatten)]
    call: CallArgs,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct WatchArgs {
    #[command(flatten)]
    call: CallArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
struct CallArgs {
    /// The host's address or, once the match has started, any player's; the default port is 7777.
    /// With --server, the room's code
    #[arg(value_name = "ADDR|CODE")]
    address: String,
    /// Where to listen, if not on any free port
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
}

#[derive(Debug, clap::Args)]
struct SeatArgs {
    /// How many play on this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = player_count())]
    local_players: usize,
    /// Play as player P, and not as the first free one
    #[arg(long, value_name = "P")]
    slot: Option<usize>,
    #[command(flatten)]
    rollback: RollbackArgs,
}

#[derive(Debug, clap::Args)]
struct SharedArgs {
    #[command(flatten)]
    online: ServerArgs,
    /// The secret that all in the match share
    #[arg(long, value_name = "TEXT")]
    key: Option<String>,
    /// Write the replay here
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Open no window; a bot plays
    #[arg(long)]
    headless: bool,
    /// Stop after this tick; the host's limit ends the match for everyone
    #[arg(long, value_name = "T", value_parser = tick_count())]
    ticks: Option<Tick>,
    /// Give up after this long without an answer or a majority; at least 5 [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(5..))]
    timeout: Option<u64>,
}

impl HostArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let setup = Setup::new(self.players).with_seed(self.seed);
        let game = Request::new(&self.level, setup).game::<T>(self.shared.output.as_deref())?;
        let host = |socket, options: &_| Match::host(game, socket, options);
        if let Some(socket) = self.shared.online.open_room(self.room.as_deref())? {
            return self.shared.start(Some(&self.seat), socket, host);
        }
        let socket = listen(resolve(&self.listen)?)?;
        let address = socket.local_addr();
        let live = self.shared.start(Some(&self.seat), Socket::new(socket), host)?;
        note(format_args!("listening on {address}"));
        if address.ip().is_loopback() {
            let port = address.port();
            note(format_args!(
                "only this machine can join; --listen 0.0.0.0:{port} lets others in"
            ));
        } else if self.shared.key.as_deref().is_none_or(str::is_empty) {
            note("warning: without --key, anyone who can reach this address can join or watch");
        }
        Ok(live)
    }
}

impl JoinArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let (host, socket) = self.call.connect(&self.shared.online)?;
        self.shared
            .start(Some(&self.seat), socket, |socket, options| Match::join(host, socket, options))
    }
}

impl WatchArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let (host, socket) = self.call.connect(&self.shared.online)?;
        self.shared.start(None, socket, |socket, options| Match::watch(host, socket, options))
    }
}

impl CallArgs {
    fn connect(&self, online: &ServerArgs) -> Result<(Address, Socket)> {
        if let Some(entered) = online.join_room(&self.address)? {
            return Ok(entered);
        }
        let host = resolve(&self.address)?;
        // A match on this machine opens no port to any other.
        let ip: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let own = self.listen.as_deref().map_or(Ok(SocketAddr::new(ip, 0)), resolve)?;
        Ok((host.into(), Socket::new(listen(own)?)))
    }
}

impl SeatArgs {
    fn options(&self) -> MatchOptions {
        let options = self.rollback.options().with_local_players(self.local_players);
        self.slot.into_iter().fold(options, MatchOptions::with_slot)
    }
}

impl SharedArgs {
    fn start<G: Game>(
        &self,
        seat: Option<&SeatArgs>,
        socket: Socket,
        make: impl FnOnce(Socket, &MatchOptions) -> Result<Match<G>, StartError>,
    ) -> Result<Live<G>> {
        if !self.headless && !cfg!(feature = "window") {
            bail!(help = "add --headless, and a bot plays", "this build has no window");
        }
        let options = seat.map_or_else(MatchOptions::default, SeatArgs::options);
        let options = self.key.iter().fold(options, MatchOptions::with_key);
        let options = self.ticks.into_iter().fold(options, MatchOptions::with_last_tick);
        let options = self
            .timeout
            .map(Duration::from_secs)
            .into_iter()
            .fold(options, MatchOptions::with_patience);
        let room = socket.room.clone();
        let mut peer = make(socket, &options).into_diagnostic()?;
        let recording = self.output.as_deref().map(Destination::create).transpose()?;
        if let Some(recording) = &recording {
            peer.record_to(recording.writer(), &RecordOptions::default());
        }
        let window_players = (!self.headless).then(|| seat.map_or(0, |seat| seat.local_players));
        Ok(Live { peer, recording, room, window_players })
    }
}

/// A name that has both kinds of address means its IPv4 one, which is what hosts listen on by
/// default.
fn resolve(text: &str) -> Result<SocketAddr> {
    let has_port = text.parse::<IpAddr>().is_err() && text.contains(':');
    let found =
        if has_port { text.to_socket_addrs() } else { (text, DEFAULT_PORT).to_socket_addrs() };
    let cannot = |cause: &dyn std::fmt::Display| {
        let help = "write it as HOST:PORT; a room's code needs --server";
        miette!(help = help, "cannot use the address `{}`: {cause}", plain(text))
    };
    let address = found.map_err(|error| cannot(&error))?.min_by_key(SocketAddr::is_ipv6);
    address.ok_or_else(|| cannot(&"the name has no address"))
}

fn listen(address: SocketAddr) -> Result<UdpTransport> {
    UdpTransport::bind(address).into_diagnostic().wrap_err(format!("cannot listen on {address}"))
}
