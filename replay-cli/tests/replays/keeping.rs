//! Neither a recording nor an older file is lost.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::{fs, thread};

use crate::common::{Folder, GAP, Ran};

#[test]
fn a_slip_of_the_hand_does_not_overwrite_any_file_that_is_read() {
    let folder = Folder::with_replays().and("tuning.toml", "[player]\ngravity = 900");
    folder.write("own.toml", format!("include = 'tuning.toml'\n{GAP}"));
    for (arguments, file) in [
        ("record gap.toml --script leap.txt", "gap.toml"),
        ("record gap.toml --script leap.txt", "./leap.txt"),
        ("record own.toml --script leap.txt", "tuning.toml"),
        ("rerun leap.fhr --level own.toml", "tuning.toml"),
        ("host own.toml --headless --listen 127.0.0.1:0 --players 1 --ticks 1", "tuning.toml"),
    ] {
        let before = folder.read(file);
        folder.refuses(&format!("{arguments} -o {file}"), &["the command reads that file"]);
        assert_eq!(folder.read(file), before);
    }
}

#[test]
#[cfg(unix)]
fn an_output_that_is_a_link_stays_one() {
    let folder = Folder::with_replays().and("kept/latest.fhr", "old");
    std::os::unix::fs::symlink("kept/latest.fhr", folder.path("link.fhr")).unwrap();
    folder.run("record gap.toml --script leap.txt -o link.fhr").exits(0);
    assert!(folder.path("link.fhr").is_symlink());
    assert_eq!(folder.read("kept/latest.fhr"), folder.read("leap.fhr"));

    fs::remove_file(folder.path("kept/latest.fhr")).unwrap();
    folder.refuses("record gap.toml --script leap.txt -o link.fhr", &["cannot write link.fhr"]);
    assert!(folder.path("link.fhr").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_protection() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with_gap().and("a.fhr", "old");
    let protect =
        |mode| fs::set_permissions(folder.path("a.fhr"), fs::Permissions::from_mode(mode));
    protect(0o444).unwrap();
    folder.refuses("record gap.toml --script leap.txt -o a.fhr", &["a.fhr", "it is read-only"]);
    protect(0o600).unwrap();
    folder.run("record gap.toml --script leap.txt -o a.fhr").exits(0);
    assert_eq!(folder.path("a.fhr").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_recorder_that_is_killed_over_an_old_file_leaves_both() {
    let folder = Folder::with("a.fhr", "precious");
    let mut recorder =
        folder.command("record arena --bots 2 --ticks 10000000 -o a.fhr").spawn().unwrap();
    while folder.files().iter().all(|name| folder.read(name).len() < 20_000) {
        assert!(recorder.try_wait().unwrap().is_none());
        thread::yield_now();
    }
    recorder.kill().unwrap();
    recorder.wait().unwrap();

    let part = folder.files().remove(1);
    assert!(part.starts_with("a.fhr.") && part.ends_with(".part"), "{part}");
    assert_eq!(
        folder.run(&format!("verify {part} --json")).exits(1).json()["status"],
        "unfinished"
    );
    assert_eq!(folder.read("a.fhr"), b"precious");
}

#[test]
fn a_killed_recorder_leaves_a_replay_of_what_it_had_played() {
    let folder = Folder::with_gap();
    let mut recorder =
        folder.command("record arena --bots 2 --ticks 10000000 -o killed.fhr").spawn().unwrap();
    while fs::metadata(folder.path("killed.fhr")).map_or(0, |file| file.len()) < 20_000 {
        assert!(recorder.try_wait().unwrap().is_none());
        thread::yield_now();
    }
    recorder.kill().unwrap();
    recorder.wait().unwrap();

    let killed = folder.run("verify killed.fhr --json").exits(1).json();
    assert_eq!(killed["status"], "unfinished");
    assert!(killed["ticks"].as_u64().unwrap() > 3000);
    let whole = format!("record arena --bots 2 --ticks {} -o whole.fhr --json", killed["ticks"]);
    assert_eq!(folder.run(&whole).exits(0).json()["checksum"], killed["checksum"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error_and_never_a_short_file_called_complete() {
    let folder = Folder::with("old.fhr", "precious");
    for name in ["old.fhr", "new.fhr"] {
        // A limit on the size of files makes writes fail as a full disk does.
        let arguments = format!("record arena --bots 2 --ticks 36000 -o {name}");
        let mut limited = folder.command_after("trap '' XFSZ; ulimit -f 32", &arguments);
        let ran = Ran::of(&mut limited).exits(2).remarks(&format!("cannot write {name}"));
        assert_eq!(ran.stdout, "");
        let kept = folder.run(&format!("verify {} --json", ran.kept())).exits(1).json();
        assert!(kept["status"] == "unfinished" && kept["ticks"].as_u64() > Some(3000));
    }
    assert_eq!(folder.read("old.fhr"), b"precious");
}

#[test]
fn no_command_replaces_a_file_that_is_being_recorded() {
    let folder = Folder::with_replays();
    let mut first = folder.command("host --listen 127.0.0.1:0 --headless -o peer-0.fhr");
    let mut first = first.stderr(Stdio::piped()).spawn().unwrap();
    let mut remarks = BufReader::new(first.stderr.take().unwrap()).lines();
    assert!(remarks.next().unwrap().unwrap().starts_with("listening"));
    let seconds = [
        "record gap.toml --script leap.txt -o peer-0.fhr",
        "rerun leap.fhr --level gap.toml -o peer-0.fhr",
        "netsim --ticks 30 --out .",
    ]
    .map(|second| folder.run(second));
    first.kill().unwrap();
    first.wait().unwrap();

    for second in seconds {
        let kept = second.exits(2).remarks("another program is using it").kept();
        assert_eq!(Ran::of(folder.command("verify").arg(kept)).status, Some(0));
    }
    assert_eq!(folder.read("peer-0.fhr"), b"");
}

#[test]
#[cfg(windows)]
fn a_recording_whose_target_is_open_in_a_viewer_is_kept_beside_it() {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};

    // The first is noticed before recording, and the second only when it is to be replaced.
    for sharing in [FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE] {
        let folder = Folder::with_gap().and("a.fhr", "precious");
        let _viewer = fs::File::options().read(true).share_mode(sharing).open(folder.path("a.fhr"));
        let ran = folder.run("record gap.toml --script leap.txt -o a.fhr").exits(2);
        folder.run(&format!("verify {}", ran.kept())).exits(0);
        assert_eq!(folder.read("a.fhr"), b"precious");
    }
}
