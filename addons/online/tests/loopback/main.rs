//! A real server on loopback. Nothing here starts WebRTC: that is for `proof/`, in its namespaces.

mod guards;
mod http;
mod rooms;

use std::time::{Duration, Instant};

use foothold_online::RoomServer;
use foothold_online::server::{Server, ServerOptions};

/// Far more than anything needs, so that a loaded machine fails no test.
const PATIENCE: Duration = Duration::from_secs(60);

fn serve(options: &ServerOptions) -> Server {
    Server::start("127.0.0.1:0".parse().unwrap(), options).unwrap()
}

fn client_of(server: &Server) -> RoomServer {
    server.url().parse::<RoomServer>().unwrap().relay_only()
}

#[track_caller]
fn until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_done() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
