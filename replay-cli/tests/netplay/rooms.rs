//! Rooms between separate processes.

use serde_json::json;

use crate::common::Folder;
use crate::process::Process;

const LEVEL: &str = "tiles = '''\n.P.P.\n#####'''\n[profiles.hare]\nrun_speed = 400\n";

fn host(folder: &Folder, arguments: &str) -> (Process, String) {
    folder.write("hares.toml", LEVEL);
    let mut host =
        Process::start(folder, &format!("host hares.toml --listen 127.0.0.1:0 {arguments}"));
    let address = host.wait_for("listening on ");
    (host, address)
}

#[test]
fn each_of_a_rooms_matches_has_its_own_seed_result_and_replay_with_the_names() {
    let folder = Folder::new();
    let (host, address) = host(&folder, "--matches 3 --ticks 40 --seed 7 --name Red -o a.fhr");
    let joiner = Process::start(
        &folder,
        &format!("join {address} --name \u{1b}[2Jx --profile hare -o b.fhr"),
    );
    assert_eq!([host, joiner].map(|peer| peer.results().len()), [3, 3]);
    for suffix in ["", "-2", "-3"] {
        assert_eq!(folder.read(&format!("a{suffix}.fhr")), folder.read(&format!("b{suffix}.fhr")));
    }
    for (file, seed) in [("a.fhr", 7), ("a-2.fhr", 8), ("a-3.fhr", 9)] {
        folder.run(&format!("verify {file} --seed {seed}")).exits(0);
    }
    assert_eq!(folder.run("info a-3.fhr --json").json()["names"], json!(["Red", "\u{1b}[2Jx"]));
    assert!(!folder.run("info a-3.fhr").stdout.contains('\u{1b}'));
    assert_eq!(folder.run("trace a.fhr").lines()[1]["players"][1]["profile"], "hare");
}

#[test]
fn a_match_starts_with_the_fewest_players_and_goes_on_past_a_bad_joiner_to_seat_a_good_one() {
    let folder = Folder::new();
    let (mut host, address) = host(&folder, "--players 4 --min-players 1 --countdown 0.2");
    host.wait_for("playing as player 0, with nobody else");
    let refused = folder.run(&format!("join {address} --headless --profile wolf")).exits(2);
    refused.remarks("has no profile \"wolf\"");
    let late =
        Process::start(&folder, &format!("join {address} --name late --profile hare -o late.fhr"));
    host.wait_for("playing as player 0, with player 1");
    drop(late);
    host.wait_for("\"late\" has gone");
}

#[test]
fn options_that_cannot_work_are_refused_with_the_cause() {
    let run = |options| {
        Folder::new().run(&format!("host --headless --listen 127.0.0.1:0 {options}")).exits(2)
    };
    run("--min-players 3").remarks("the room has 2 seats");
    run("--profile wolf").remarks("has no profile");
    run("--profile a --profile b").remarks("2 profiles for 1 local player");
    run("--name abcdefghijklmnopqrstuvwxyz0123456").remarks("size of a name is 33");
    run("--input-delay soon").remarks("or auto");
    run("--listen 127.0.0.1:0").remarks("one address of each family");
}
