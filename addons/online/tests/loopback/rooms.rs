//! As a game uses it.

use std::net::TcpListener;
use std::time::Instant;

use foothold::level::Level;
use foothold::net::{End, Match, MatchOptions, Refusal, Route};
use foothold::sim::{Input, Platformer, Setup};
use foothold_online::server::{Server, ServerOptions};
use foothold_online::{EnterError, RoomCode, RoomServer};

use crate::http::health;
use crate::{PATIENCE, client_of, serve, until};

fn options() -> MatchOptions {
    MatchOptions::default().with_key("secret").with_silence_timeout(PATIENCE)
}

fn host(server: &Server, players: usize, options: &MatchOptions) -> (RoomCode, Match<Platformer>) {
    let game = Platformer::new(Level::built_in("arena").unwrap(), Setup::new(players)).unwrap();
    let transport = client_of(server).open_room().wait().unwrap();
    (transport.code(), Match::host(game, transport, options).unwrap())
}

fn join(server: &Server, code: RoomCode, options: &MatchOptions) -> Match<Platformer> {
    let transport = client_of(server).join_room(code).wait().unwrap();
    Match::join(transport.contact(), transport, options).unwrap()
}

fn play(
    peers: &mut [Match<Platformer>],
    clock: Instant,
    is_done: impl Fn(&Match<Platformer>) -> bool,
) {
    until(|| {
        for (peer, input) in peers.iter_mut().zip([Input::LEFT, Input::RIGHT].repeat(2)) {
            let jump = if peer.tick() % 20 < 9 { Input::JUMP } else { Input::NONE };
            peer.update(clock.elapsed(), &[input | jump]);
        }
        peers.iter().all(&is_done)
    });
}

#[test]
fn three_play_and_one_watches_through_a_restart_of_the_server() {
    let (server, clock) = (serve(&ServerOptions::default()), Instant::now());
    let (code, host) = host(&server, 3, &options().with_last_tick(180));
    let mut peers = vec![host, join(&server, code, &options()), join(&server, code, &options())];
    play(&mut peers, clock, |peer| peer.committed_tick() > 10);
    let routes: Vec<_> = peers[1].stats().links.iter().map(|link| link.route).collect();
    assert_eq!(routes, [Route::Relayed; 2]);

    let address = server.local_addr();
    drop(server);
    let server = Server::start(address, &ServerOptions::default()).unwrap();
    play(&mut peers, clock, |_| health(&server) == (1, 3));
    let transport = client_of(&server).join_room(code).wait().unwrap();
    peers.push(Match::watch(transport.contact(), transport, &options()).unwrap());
    play(&mut peers, clock, |peer| peer.end().is_some());

    for peer in &peers {
        assert_eq!((peer.end(), peer.committed_tick()), (Some(&End::Finished), 180));
        assert_eq!(peer.checksum(), peers[0].checksum());
    }
    drop(peers);
    until(|| health(&server) == (0, 0));
}

#[test]
fn the_code_without_the_key_is_refused() {
    let server = serve(&ServerOptions::default());
    let (code, mut host) = host(&server, 2, &options());
    let (mut guest, clock) = (join(&server, code, &options().with_key("a guess")), Instant::now());
    until(|| {
        host.update(clock.elapsed(), &[]);
        guest.update(clock.elapsed(), &[]);
        guest.end().is_some()
    });
    assert_eq!(guest.end(), Some(&End::Refused(Refusal::Key)));
}

#[test]
fn a_code_is_taken_for_as_long_as_someone_is_in_its_room() {
    let server = serve(&ServerOptions::default());
    let (client, code) = (client_of(&server), "friday".parse().unwrap());
    let absent = client.join_room(code).wait().unwrap_err();
    assert!(absent.to_string().starts_with("there is no room FRIDAY"), "{absent}");

    let host = client.open_room_as(code).wait().unwrap();
    let guest = client.join_room("FriDay".parse().unwrap()).wait().unwrap();
    assert_eq!(guest.contact(), host.address());
    drop(host);
    assert!(matches!(client.open_room_as(code).wait(), Err(EnterError::CodeTaken { .. })));
    drop(guest);
    until(|| health(&server) == (0, 0));
    assert_eq!(client.open_room_as(code).wait().unwrap().code(), code);
}

#[test]
fn a_dead_server_and_a_wrong_path_are_named() {
    let failure = |url: &str| {
        let client = url.parse::<RoomServer>().unwrap().relay_only();
        client.open_room().wait().unwrap_err().to_string()
    };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || drop(listener.accept()));
    assert!(failure(&url).starts_with(&format!("cannot reach a room server at {url}: ")));

    let server = serve(&ServerOptions::default());
    assert!(failure(&format!("{}/blog", server.url())).ends_with("it answered 404 Not Found"));
}
