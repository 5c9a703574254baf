//! It speaks the protocol by hand, on one thread: 200 real matches would need the server's core too.

use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, interval_at};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::result::Result;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

#[derive(clap::Args)]
pub(crate) struct Args {
    url: String,
    matches: u32,
    seconds: u32,
    /// From each player
    datagrams_per_second: u32,
    datagram_bytes: usize,
}

pub(crate) fn run(args: &Args) -> Result {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut delays = runtime.block_on(async {
        let mut players = Vec::new();
        for index in 0..args.matches {
            let (host, room) = enter(args, 2 * index, json!({ "open": null })).await?;
            let (guest, room) = enter(args, 2 * index + 1, json!({ "join": room["room"] })).await?;
            let id = |seat: usize| room["members"][seat].as_u64().ok_or("no such member");
            players.extend([(host, id(1)?), (guest, id(0)?)]);
        }
        let (start, period) = (Instant::now(), Duration::from_secs(1) / args.datagrams_per_second);
        let plays = players.into_iter().zip(0..).map(|((socket, other), index)| {
            play(args, socket, other, start, period, period * index / (2 * args.matches))
        });
        Result::Ok(try_join_all(plays).await?.concat())
    })?;
    delays.sort();
    let percentile = |per_mille: usize| delays[(delays.len() - 1) * per_mille / 1000];
    let [median, p99, most] = [500, 990, 1000].map(|it| percentile(it).as_secs_f64() * 1000.0);
    println!("{}", json!({ "relayed": delays.len(), "median": median, "p99": p99, "most": most }));
    Ok(())
}

async fn enter(args: &Args, index: u32, entry: Value) -> Result<(Socket, Value)> {
    let (url, config) = (format!("{}/v1/rooms", args.url), WebSocketConfig::default());
    let (mut socket, _) =
        connect_async_with_config(url, Some(config.read_buffer_size(4096)), true).await?;
    let hello = json!({ "hello": { "ticket": u128::from(index).to_le_bytes(), "entry": entry } });
    socket.send(Message::text(hello.to_string())).await?;
    let reply: Value = serde_json::from_str(socket.next().await.ok_or("no reply")??.to_text()?)?;
    Ok((socket, reply["welcome"].clone()))
}

/// Returns how long each of the other's datagrams took. It ends only when all have come.
async fn play(
    args: &Args,
    mut socket: Socket,
    other: u64,
    start: Instant,
    period: Duration,
    phase: Duration,
) -> Result<Vec<Duration>> {
    let count = (args.seconds * args.datagrams_per_second) as usize;
    let (mut ticks, mut sent, mut delays) = (interval_at(start + phase, period), 0, Vec::new());
    while sent < count || delays.len() < count {
        tokio::select! {
            _ = ticks.tick(), if sent < count => {
                let sent_at = (start.elapsed().as_nanos() as u64).to_le_bytes();
                let mut parcel = [&[0], &other.to_be_bytes()[..], &sent_at].concat();
                parcel.resize(9 + args.datagram_bytes, 0);
                socket.send(Message::binary(parcel)).await?;
                sent += 1;
            }
            message = socket.next() => {
                if let Message::Binary(parcel) = message.ok_or("the server hung up")?? {
                    let sent_at = u64::from_le_bytes(parcel[9..17].try_into()?);
                    delays.push(start.elapsed() - Duration::from_nanos(sent_at));
                }
            }
        }
    }
    socket.close(None).await?;
    Ok(delays)
}
