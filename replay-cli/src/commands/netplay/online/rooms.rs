//! The commands' use of `foothold-online`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;
use std::{env, io, thread};

use foothold::net::Address;
use foothold_online::server::{Server, ServerOptions};
use foothold_online::{OnlineTransport, RoomCode, RoomServer};
use miette::{Context, IntoDiagnostic, Result};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::{ServeArgs, Socket};
use crate::Answer;
use crate::interrupt::Interrupt;
use crate::load;
use crate::output::{Output, note, plain};

pub(in crate::commands::netplay) fn serve(args: &ServeArgs, output: Output) -> Result<Answer> {
    let (address, options) = (resolve(&args.listen)?, options(args)?);
    let interrupt = Interrupt::watch()?;
    start_log()?;
    let server = Server::start(address, &options).into_diagnostic()?;
    let (url, address) = (server.url(), server.local_addr());
    output.result(&serde_json::json!({ "url": url }), format_args!("serving rooms at {url}"))?;
    if args.web.is_some() {
        note(format_args!("the page is at http://{address}/"));
    }
    if address.ip().is_loopback() {
        let port = address.port();
        note(format_args!("only this machine can connect; --listen 0.0.0.0:{port} lets others in"));
    }
    while !interrupt.is_raised() {
        thread::sleep(Duration::from_millis(50));
    }
    Ok(Answer::Yes)
}

fn resolve(text: &str) -> Result<SocketAddr> {
    let found = text.to_socket_addrs().and_then(|found| {
        found.min_by_key(SocketAddr::is_ipv6).ok_or(io::Error::other("the name has no address"))
    });
    found.into_diagnostic().wrap_err(format!("cannot listen on `{}`, as HOST:PORT", plain(text)))
}

fn options(args: &ServeArgs) -> Result<ServerOptions> {
    let options = args.web.iter().fold(ServerOptions::default(), ServerOptions::with_web);
    let options = args.stun.iter().fold(options, ServerOptions::with_stun);
    let Some(path) = &args.turn_secret_file else { return Ok(options) };
    let secret = load::text(path)?;
    Ok(args.turn.iter().fold(options, |options, url| options.with_turn(url, secret.trim())))
}

fn start_log() -> Result<()> {
    let levels = env::var("RUST_LOG").unwrap_or_else(|_| "info".to_owned());
    let levels: Targets = levels.parse().into_diagnostic().wrap_err("cannot read RUST_LOG")?;
    let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(io::stderr);
    // A game that uses these commands may have a log already.
    let _ = tracing_subscriber::registry().with(lines).with(levels).try_init();
    Ok(())
}

pub(super) fn open(url: &str, relay_only: bool, code: Option<&str>) -> Result<Socket> {
    let (server, code) = (server(url, relay_only)?, code.map(room_code).transpose()?);
    let entering = code.map_or_else(|| server.open_room(), |code| server.open_room_as(code));
    let transport = entering.wait().into_diagnostic()?;
    let code = transport.code();
    note(format_args!("room {code} is open; others use `join {code} --server {server}`"));
    Ok(socket(transport))
}

pub(super) fn join(url: &str, relay_only: bool, code: &str) -> Result<(Address, Socket)> {
    let entering = server(url, relay_only)?.join_room(room_code(code)?);
    let transport = entering.wait().into_diagnostic()?;
    Ok((transport.contact(), socket(transport)))
}

fn server(url: &str, relay_only: bool) -> Result<RoomServer> {
    let server: RoomServer = url.parse().into_diagnostic()?;
    Ok(if relay_only { server.relay_only() } else { server })
}

fn room_code(text: &str) -> Result<RoomCode> {
    text.parse().into_diagnostic().wrap_err(format!("cannot use the code `{}`", plain(text)))
}

fn socket(transport: OnlineTransport) -> Socket {
    Socket { room: Some(transport.code().to_string()), transport: Box::new(transport) }
}
