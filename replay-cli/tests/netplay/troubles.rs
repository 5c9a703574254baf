//! Separate processes, one of which has trouble.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::common::Folder;
use crate::process::Process;

/// Stands between a joiner and `host` like a router, and shows the host whichever of its two ports
/// the number says. It stops when that is dropped.
fn router(host: SocketAddr) -> (SocketAddr, Arc<AtomicUsize>) {
    let [inside, outside @ ..] = [(); 3].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    outside.iter().chain([&inside]).for_each(|socket| socket.set_nonblocking(true).unwrap());
    let (address, port) = (inside.local_addr().unwrap(), Arc::new(AtomicUsize::new(0)));
    let in_use = Arc::downgrade(&port);
    thread::spawn(move || {
        let (mut buffer, mut joiner) = ([0; 1500], address);
        while let Some(port) = in_use.upgrade() {
            let outside = &outside[port.load(Ordering::Relaxed)];
            while let Ok((size, from)) = inside.recv_from(&mut buffer) {
                joiner = from;
                let _ = outside.send_to(&buffer[..size], host);
            }
            while let Ok(size) = outside.recv(&mut buffer) {
                let _ = inside.send_to(&buffer[..size], joiner);
            }
            thread::sleep(Duration::from_millis(1));
        }
    });
    (address, port)
}

#[test]
fn play_goes_on_when_a_router_gives_a_player_a_new_port() {
    let folder = Folder::new();
    let (host, address) = Process::host(&folder, "--ticks 300");
    let (router, port) = router(address.parse().unwrap());
    let mut joiner = Process::start(&folder, &format!("join {router}"));
    joiner.wait_for("playing");
    port.store(1, Ordering::Relaxed);

    let [host, joiner] = [host, joiner].map(Process::result);
    assert_eq!((&joiner["ticks"], &joiner["dropouts"]), (&json!(300), &json!([])));
    assert_eq!(host["checksum"], joiner["checksum"]);
}

#[cfg(unix)]
#[test]
fn a_player_whose_machine_runs_a_twentieth_of_the_time_is_dropped_told_why_and_let_back() {
    let folder = Folder::new();
    let (mut host, address) = Process::host(&folder, "-o host.fhr");
    let mut joiner = Process::start(&folder, &format!("join {address} -o slow.fhr"));
    joiner.wait_for("playing");
    host.wait_for("playing as player 0, with player 1");
    for _ in 0..6 {
        joiner.signal("STOP");
        thread::sleep(Duration::from_millis(950));
        joiner.signal("CONT");
        thread::sleep(Duration::from_millis(50));
    }
    host.wait_for("playing as player 0, with nobody else");
    assert_eq!(joiner.wait_for("dropped: "), "this machine could not keep up");
    joiner.wait_for("playing as player 1, with player 0");
    [&joiner, &host].iter().for_each(|peer| peer.signal("INT"));

    assert_eq!(joiner.result()["dropouts"][0]["cause"], "too_slow");
    assert_eq!(host.result()["dropouts"], json!([]));
    folder.run("verify host.fhr slow.fhr").exits(0);
}

#[test]
fn with_carry_on_the_only_opponent_of_a_host_that_is_killed_plays_on_and_says_so() {
    let folder = Folder::new();
    let (host, address) = Process::host(&folder, "--ticks 200");
    let mut joiner =
        Process::start(&folder, &format!("join {address} --carry-on --input-delay auto -o a.fhr"));
    joiner.wait_for("playing");
    drop(host);
    joiner.wait_for("playing as player 1, with nobody else, without a majority");
    let result = joiner.result();
    assert_eq!(
        folder.run("info a.fhr --json").exits(0).json()["no_majority_from"],
        result["no_majority_from"]
    );
    assert!(result["no_majority_from"].is_u64() && result["ticks"] == 200);
}

#[test]
fn two_of_three_that_are_killed_and_started_again_take_their_seats() {
    let folder = Folder::new();
    let (host, address) = Process::host(&folder, "--players 3 --ticks 360");
    let start = || [(); 2].map(|()| Process::start(&folder, &format!("join {address}")));
    start().iter_mut().for_each(|joiner| _ = joiner.wait_for("playing"));
    let results = start().map(Process::result);
    let checksum = host.result()["checksum"].take();
    assert!(
        results
            .iter()
            .all(|it| it["checksum"] == checksum && it["routes"].as_array().unwrap().len() == 2)
    );
}

#[test]
fn one_who_comes_by_ipv4_and_one_who_comes_by_ipv6_play_together() {
    if UdpSocket::bind("[::1]:0").is_err() {
        return eprintln!("skipped: this machine has no IPv6");
    }
    let folder = Folder::new();
    let (mut host, four) = Process::host(&folder, "--listen [::1]:0 --players 3 --ticks 150");
    let joiners = [four, host.wait_for("listening on ")]
        .map(|it| Process::start(&folder, &format!("join {it}")));
    let checksum = host.result()["checksum"].take();
    for result in joiners.map(Process::result) {
        assert_eq!((&result["checksum"], &result["dropouts"]), (&checksum, &json!([])));
        assert_eq!(result["routes"], json!(["direct", "forwarded"]));
    }
}

#[test]
fn listening_on_every_ipv6_address_takes_ipv4_too_with_or_without_its_own_socket() {
    let Ok(socket) = UdpSocket::bind("[::1]:0") else {
        return eprintln!("skipped: this machine has no IPv6");
    };
    let (folder, port) = (Folder::new(), socket.local_addr().unwrap().port());
    drop(socket);
    for hosts in [&["[::]"][..], &["[::]", "127.0.0.1"], &["127.0.0.1", "[::]"]] {
        let listen: String = hosts.iter().map(|it| format!(" --listen {it}:{port}")).collect();
        let mut host =
            Process::start(&folder, &format!("host --players 3 --ticks 9 --key k{listen}"));
        host.wait_for("listening on ");
        let joiners = ["127.0.0.1", "[::1]"]
            .map(|it| Process::start(&folder, &format!("join {it}:{port} --key k")));
        assert!(joiners.map(Process::result).iter().all(|it| it["ticks"] == 9), "{listen}");
        host.result();
    }
}
