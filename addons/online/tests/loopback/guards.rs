//! The server's limits, against clients that speak its protocol by hand.

use std::io::Read;
use std::net::TcpStream;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use foothold_online::server::{Server, ServerOptions};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::{ClientRequestBuilder, client};
use tokio_tungstenite::tungstenite::{Message, WebSocket};

use crate::http::health;
use crate::{PATIENCE, serve, until};

struct Raw {
    socket: WebSocket<TcpStream>,
    /// The answer to its hello.
    reply: Value,
}

fn connect(server: &Server, forwarded_for: &str) -> Option<WebSocket<TcpStream>> {
    let stream = TcpStream::connect(server.local_addr()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let request = ClientRequestBuilder::new(format!("{}/v1/rooms", server.url()).parse().unwrap());
    Some(client(request.with_header("X-Forwarded-For", forwarded_for), stream).ok()?.0)
}

impl Raw {
    fn enter(server: &Server, forwarded_for: &str, entry: Value) -> Self {
        static TICKETS: AtomicU64 = AtomicU64::new(0);
        let ticket = u128::from(TICKETS.fetch_add(1, Ordering::Relaxed)).to_le_bytes();
        let mut socket = connect(server, forwarded_for).unwrap();
        let hello = json!({ "hello": { "ticket": ticket, "entry": entry } });
        socket.send(Message::text(hello.to_string())).unwrap();
        let reply = serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
        Self { socket, reply }
    }

    fn pair(server: &Server) -> [Self; 2] {
        let host = Self::enter(server, "192.0.2.1", json!({ "open": null }));
        let guest =
            Self::enter(server, "192.0.2.1", json!({ "join": host.reply["welcome"]["room"] }));
        [host, guest]
    }

    fn id(&self) -> [u8; 8] {
        let members = self.reply["welcome"]["members"].as_array().unwrap();
        members.last().unwrap().as_u64().unwrap().to_be_bytes()
    }

    fn send(&mut self, to: [u8; 8], datagram: &[u8]) {
        self.socket.send(Message::binary([&[0], &to[..], datagram].concat())).unwrap();
    }

    fn next_parcel(&mut self) -> Vec<u8> {
        let mut messages = std::iter::repeat_with(|| self.socket.read().unwrap());
        messages.find(Message::is_binary).unwrap().into_data().into()
    }

    /// Returns once the server has dealt with all that this one has sent.
    fn settle(&mut self) {
        self.socket.send(Message::text("\"ping\"")).unwrap();
        while self.socket.read().unwrap() != Message::text("\"pong\"") {}
    }
}

#[test]
fn only_a_datagram_of_the_right_size_from_the_same_room_is_relayed() {
    let server = serve(&ServerOptions::default());
    let ([mut host, mut guest], [mut outsider, _]) = (Raw::pair(&server), Raw::pair(&server));
    outsider.send(host.id(), b"from another room");
    outsider.settle();
    guest.send(host.id(), &[0; 1201]);
    guest.socket.send(Message::binary(vec![7; 3])).unwrap();
    guest.send(host.id(), b"hello");
    assert_eq!(host.next_parcel(), [&[0], &guest.id()[..], b"hello"].concat());

    guest.send(host.id(), &[0; 5000]);
    until(|| {
        host.settle();
        outsider.settle();
        health(&server) == (2, 2)
    });
}

#[test]
fn guessing_is_cut_off_for_the_guesser_alone_and_tells_nothing_after() {
    let server = serve(&ServerOptions::default());
    let [host, _] = Raw::pair(&server);
    let (right, started) = (json!({ "join": host.reply["welcome"]["room"] }), Instant::now());
    let answer = |caller, entry: &Value| Raw::enter(&server, caller, entry.clone()).reply;
    assert!(answer("192.0.2.1", &right)["welcome"].is_object());
    // Opening a room by name would tell as much as joining it.
    let guess = |index: usize| json!({ ["join", "open"][index % 2]: format!("{index:06}") });
    let is_cut_off = |reply: Value| reply["refused"] == "too_many_tries";
    let allowed = (0..1000).position(|index| is_cut_off(answer("192.0.2.66", &guess(index))));
    let earned = started.elapsed().as_secs() as usize / 3;
    assert!((20..=20 + earned).contains(&allowed.unwrap()), "{allowed:?}");

    until(|| {
        answer("192.0.2.66", &guess(0));
        is_cut_off(answer("192.0.2.66", &right))
    });
    assert_eq!(answer("192.0.2.67", &guess(0))["refused"], "no_such_room");
}

#[test]
fn a_stalled_reader_loses_datagrams_and_a_flood_is_slowed() {
    const SENT: usize = 2000;
    let server = serve(&ServerOptions::default());
    let ([mut reader, mut flooder], started) = (Raw::pair(&server), Instant::now());
    for _ in 0..SENT {
        flooder.send(reader.id(), &[0; 1200]);
        reader.socket.send(Message::Pong(Default::default())).unwrap();
    }
    flooder.settle();
    assert!(started.elapsed() > Duration::from_secs(2), "2.4 MB at 512 KiB/s, after a 1 MiB burst");

    let mut kept = 0;
    while reader.next_parcel().len() > 1200 {
        kept += 1;
        if kept > 200 {
            flooder.send(reader.id(), b"the end");
        }
    }
    assert!((256..SENT / 2).contains(&kept), "{kept}");
}

#[test]
fn those_who_say_nothing_are_let_go_and_their_room_closes() {
    let server = serve(&ServerOptions::default());
    let _members = Raw::pair(&server);
    let mut without_hello = connect(&server, "192.0.2.1").unwrap();
    let mut without_request = TcpStream::connect(server.local_addr()).unwrap();
    without_request.set_read_timeout(Some(PATIENCE)).unwrap();

    assert!(without_hello.read().unwrap().is_close());
    without_request.read_to_end(&mut Vec::new()).unwrap();
    until(|| health(&server) == (0, 0));
}

#[test]
fn an_address_behind_the_proxy_has_its_share_of_connections() {
    let server = serve(&ServerOptions::default());
    let enter = |_| Raw::enter(&server, "192.0.2.1", json!({ "open": null }));
    let _held: Vec<_> = (0..128).map(enter).collect();
    assert!(connect(&server, "192.0.2.1").is_none());
    assert!(connect(&server, "192.0.2.2").is_some());
}

#[test]
fn a_stopping_server_says_goodbye() {
    let server = serve(&ServerOptions::default());
    let [mut host, _guest] = Raw::pair(&server);
    drop(server);
    let last = std::iter::from_fn(|| host.socket.read().ok()).find(Message::is_close);
    assert!(
        matches!(&last, Some(Message::Close(Some(it))) if u16::from(it.code) == 1001),
        "{last:?}"
    );
}
