//! What the proofs and the benchmark run in their namespaces. It prints one JSON object a line, and
//! ends when its input does.

mod count;
mod load;
mod play;
mod result;

use std::net::SocketAddr;
use std::{io, process, thread};

use clap::Parser;
use foothold::net::{Address, UdpTransport};
use foothold_online::server::{Server, ServerOptions};
use foothold_online::{OnlineTransport, RoomCode, RoomServer};
use serde_json::json;

use result::Result;

#[derive(Parser)]
enum Command {
    /// Run a room server
    Serve {
        listen: SocketAddr,
        #[arg(long)]
        stun: Option<String>,
        #[arg(long, requires = "secret")]
        turn: Option<String>,
        #[arg(long)]
        secret: Option<String>,
    },
    /// Let a bot play a match of two, through a room
    Play(Entry),
    /// The same over UDP: host on LISTEN, or join HOST
    PlayUdp { listen: SocketAddr, host: Option<SocketAddr> },
    /// Swap numbered datagrams, and tell what became of them
    Count(Entry),
    /// Send the traffic of many matches through a server's relay, and time it
    Load(load::Args),
}

#[derive(clap::Args)]
struct Entry {
    server: RoomServer,
    /// Without it, a room is opened
    code: Option<RoomCode>,
    #[arg(long)]
    relay_only: bool,
}

impl Entry {
    /// With whom to call, for a joiner.
    fn enter(self) -> Result<(OnlineTransport, Option<Address>)> {
        let server = if self.relay_only { self.server.relay_only() } else { self.server };
        let entering = self.code.map_or_else(|| server.open_room(), |code| server.join_room(code));
        let transport = entering.wait().map_err(|error| error.to_string())?;
        println!("{}", json!({ "room": transport.code() }));
        let contact = self.code.map(|_| transport.contact());
        Ok((transport, contact))
    }
}

fn main() -> Result {
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0);
    });
    let clock = std::time::Instant::now();
    match Command::parse() {
        Command::Serve { listen, stun, turn, secret } => {
            let options = stun.into_iter().fold(ServerOptions::default(), ServerOptions::with_stun);
            let turn = turn.zip(secret).into_iter();
            let options =
                turn.fold(options, |options, (url, secret)| options.with_turn(url, secret));
            let server = Server::start(listen, &options)?;
            println!("{}", json!({ "url": server.url() }));
            loop {
                thread::park();
            }
        }
        Command::Play(entry) => {
            let (transport, contact) = entry.enter()?;
            let status = transport.server_status();
            play::run(transport, contact, clock, || status.is_connected())
        }
        Command::PlayUdp { listen, host } => {
            play::run(UdpTransport::bind(listen)?, host.map(Address::from), clock, || false)
        }
        Command::Count(entry) => {
            let (mut transport, contact) = entry.enter()?;
            count::run(&mut transport, contact)
        }
        Command::Load(args) => load::run(&args),
    }
}
