//! A live match whose replay cannot be written as it was meant to be.

use std::fs;

use crate::common::Folder;
use crate::process::Process;

const ALONE: &str = "host --listen 127.0.0.1:0 --players 1";

#[test]
fn two_players_who_are_given_one_name_both_keep_their_replay() {
    for folder in [Folder::new(), Folder::with("a.fhr", "an older file")] {
        let (host, address) = Process::host(&folder, "--ticks 30 -o a.fhr");
        let mut joiner = Process::start(&folder, &format!("join {address} -o a.fhr"));
        let part = joiner
            .wait_for("warning: cannot write a.fhr: another program is using it; recording to ");
        let joiner = joiner.end().exits(2).remarks(&format!("whole recording is kept in {part}"));
        assert_eq!(joiner.json()["checksum"], host.result()["checksum"]);
        folder.run(&format!("verify a.fhr {part}")).exits(0);
    }
}

#[test]
fn a_later_match_whose_name_cannot_be_had_is_kept_beside_it() {
    let folder = Folder::new();
    fs::create_dir(folder.path("a-2.fhr")).unwrap();
    let host = Process::start(&folder, &format!("{ALONE} --matches 3 --ticks 20 -o a.fhr"));
    let ran =
        host.end().exits(2).remarks("warning: cannot write a-2.fhr: it is not a regular file");
    assert_eq!(ran.lines().len(), 3);
    folder.run(&format!("verify a.fhr {} a-3.fhr", ran.kept())).exits(0);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_told_of_at_once_and_costs_neither_the_result_nor_what_was_written() {
    let folder = Folder::with("a.fhr", "precious");
    let mut host = on_a_full_disk(&folder);
    host.press_ctrl_c();
    let ran = host.end().exits(2).remarks("what was written is kept in");
    assert_eq!(ran.json()["ending"], "left");
    assert!(folder.read("a.fhr") == b"precious" && !folder.read(&ran.kept()).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_has_room_again_before_the_end_gets_the_whole_match() {
    use rustix::process::{Pid, Resource, getrlimit, prlimit};

    let folder = Folder::new();
    let mut host = on_a_full_disk(&folder);
    prlimit(Some(Pid::from_child(&host.child)), Resource::Fsize, getrlimit(Resource::Fsize))
        .unwrap();
    host.press_ctrl_c();
    assert_eq!(host.result()["checksum"], folder.json("verify a.fhr")["checksum"]);
}

/// A host that has played a tick, and has warned. A limit on the size of files stands in for the disk.
#[cfg(unix)]
fn on_a_full_disk(folder: &Folder) -> Process {
    let arguments = format!("{ALONE} -o a.fhr");
    let mut host = Process::start_after("trap '' XFSZ; ulimit -S -f 1", folder, &arguments);
    let address = host.wait_for("listening on ");
    host.wait_for("warning: cannot write a.fhr: ");
    folder.run(&format!("watch {address} --headless --ticks 1")).exits(0);
    host
}
