//! The page, the health check, and starting.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use foothold_online::server::{Server, ServerOptions};

use crate::serve;

fn get(server: &Server, path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(server.local_addr()).unwrap();
    let request =
        format!("GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// The numbers of rooms and of members.
pub(crate) fn health(server: &Server) -> (u64, u64) {
    let response = get(server, "/health", "");
    assert!(response.starts_with("HTTP/1.1 200"), "{response}");
    let counts: serde_json::Value = serde_json::from_str(response.lines().last().unwrap()).unwrap();
    (counts["rooms"].as_u64().unwrap(), counts["members"].as_u64().unwrap())
}

#[test]
fn the_page_is_served_and_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let web = folder.path().join("web");
    fs::create_dir(&web).unwrap();
    fs::write(folder.path().join("private"), "private").unwrap();
    for name in ["index.html", "game.wasm", "game.wasm.gz"] {
        fs::write(web.join(name), name).unwrap();
    }
    let server = serve(&ServerOptions::default().with_web(web));

    assert!(get(&server, "/", "").ends_with("index.html"));
    let module = get(&server, "/game.wasm", "Accept-Encoding: gzip\r\n");
    assert!(module.contains("application/wasm") && module.ends_with("game.wasm.gz"), "{module}");
    for path in ["/../private", "/%2e%2e/private", "/absent"] {
        assert!(get(&server, path, "").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn an_unusable_option_is_named_at_the_start() {
    let (running, plain) = (serve(&ServerOptions::default()), ServerOptions::default);
    let empty = tempfile::tempdir().unwrap();
    for (options, message) in [
        (plain(), "cannot listen on 127.0.0.1:"),
        (plain().with_web(empty.path()), "there is no index.html in "),
        (plain().with_stun("example.org"), "\"example.org\" is not like stun:example.org:3478"),
        (plain().with_turn("turn://example.org", "secret"), "is not like turn:example.org:3478"),
        (plain().with_turn("turns:example.org", ""), "the TURN secret is empty"),
    ] {
        let error = Server::start(running.local_addr(), &options).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_server_on_every_ipv6_address_is_reached_by_ipv4_too() {
    let Ok(server) = Server::start("[::]:0".parse().unwrap(), &ServerOptions::default()) else {
        return eprintln!("skipped: this machine has no IPv6");
    };
    std::net::TcpStream::connect(("127.0.0.1", server.local_addr().port())).unwrap();
}
