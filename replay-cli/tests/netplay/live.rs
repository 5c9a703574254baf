//! Separate processes, over loopback UDP.

use std::net::UdpSocket;

use crate::common::Folder;
use crate::process::Process;

#[test]
fn the_others_and_a_spectator_finish_alike_when_the_host_is_killed() {
    let folder = Folder::with_gap();
    let (host, address) = Process::host(&folder, "--players 3 --ticks 300 --key k -o host.fhr");
    let start =
        |verb, name| Process::start(&folder, &format!("{verb} {address} --key k -o {name}"));
    let mut survivors = [start("watch", "w.fhr"), start("join", "a.fhr"), start("join", "b.fhr")];
    for (survivor, words) in survivors.iter_mut().zip(["watching", "playing", "playing"]) {
        survivor.wait_for(words);
    }
    drop(host);

    let results = survivors.map(Process::result);
    let verified = folder.run("verify a.fhr --json").exits(0).json();
    for result in &results {
        assert_eq!((&result["ticks"], &result["checksum"]), (&300.into(), &verified["checksum"]));
    }
    assert!(["w.fhr", "b.fhr"].iter().all(|name| folder.read(name) == folder.read("a.fhr")));
    assert_eq!(folder.run("verify host.fhr --json").exits(1).json()["status"], "unfinished");
}

#[test]
fn ctrl_c_finishes_the_replay_and_the_other_player_plays_on() {
    leaves_in_good_order(Process::press_ctrl_c);
}

#[test]
fn closing_the_terminal_says_goodbye_too() {
    leaves_in_good_order(Process::close_terminal);
}

fn leaves_in_good_order(stop: fn(&mut Process)) {
    let folder = Folder::with("host.fhr", "an older file");
    let (mut host, address) = Process::host(&folder, "-o host.fhr");
    let mut joiner = Process::start(&folder, &format!("join {address}"));
    joiner.wait_for("playing");
    while !folder.run(&format!("watch {address} --headless --ticks 1")).stdout.contains("1 tick") {
        assert!(joiner.child.try_wait().unwrap().is_none());
    }
    stop(&mut host);

    let left = host.end();
    // Windows sets the status of a program whose console has closed.
    assert!(left.status == Some(0) || cfg!(windows), "{}", left.stderr);
    assert_eq!(left.json()["ending"], "left");
    assert_eq!(folder.run("verify host.fhr --json").exits(0).json()["ending"], "left");
    // Without a goodbye, one of two has no majority.
    joiner.wait_for("playing as player 1, with nobody else");
    joiner.press_ctrl_c();
    assert_eq!(joiner.result()["ending"], "left");
}

#[cfg(unix)]
#[test]
fn a_host_under_nohup_outlives_its_terminal() {
    let folder = Folder::new();
    let arguments = "host --listen 127.0.0.1:0 --players 1 --ticks 90";
    let mut host = Process::start_after("trap '' HUP", &folder, arguments);
    host.wait_for("playing");
    host.close_terminal();
    assert_eq!(host.result()["ticks"], 90);
}

#[test]
fn a_refused_joiner_is_told_why_and_leaves_files_as_they_were() {
    let folder = Folder::with_gap();
    let (_host, address) = Process::host(&folder, "--key right");
    folder.write("old.fhr", "precious");
    for file in ["old.fhr", "new.fhr"] {
        let command = format!("join {address} --headless --key wrong -o {file}");
        folder.run(&command).exits(2).remarks("different key");
    }
    folder
        .run("host gap.toml --headless --listen 127.0.0.1:0 -o gap.toml")
        .exits(2)
        .remarks("the command reads that file");
    assert!(folder.read("old.fhr") == b"precious" && !folder.path("new.fhr").exists());
}

#[test]
fn an_address_that_does_not_answer_or_cannot_be_used_is_named() {
    let (folder, silent) = (Folder::with_gap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let address = silent.local_addr().unwrap();
    let ran = folder.run(&format!("join {address} --headless --timeout 5")).exits(2);
    ran.remarks(&format!("no answer from {address}"));
    let ran = folder.run(&format!("host arena --headless --listen {address}")).exits(2);
    ran.remarks(&format!("cannot listen on {address}"));
    folder.run("watch 127.0.0.1:port --headless").exits(2).remarks("HOST:PORT");
}
