use std::fs;
use std::path::Path;

use foothold::Game;
use foothold::game::Checksummer;
use foothold::replay::{self, Info, Limits, Status, VerifyOptions};
use foothold::rules::{PlatformerGame, SerdeGame};
use foothold::sim::Platformer;
use foothold_snapshots::armoury::Armoury;
use foothold_snapshots::pins::{self, CHECKSUMS, DIGESTS};
use foothold_snapshots::recipes::Recording;
use foothold_snapshots::short_ways::{Hoard, Orbit};
use foothold_snapshots::workshop::Workshop;
use foothold_snapshots::{Result, names, path, store};

use crate::open;

/// Shows an error as lines, where `unwrap` would escape them.
#[track_caller]
pub(crate) fn expect(result: Result<()>) {
    if let Err(error) = result {
        panic!("{error}");
    }
}

fn check(folder: &Path) -> Result<()> {
    pins::check(&folder.join(CHECKSUMS), &pins::checksums(folder)?)
}

#[test]
fn replays_verify_to_their_checksums() {
    expect(check(&path("released")));
}

#[test]
fn levels_load_to_their_digests() {
    let folder = path("released");
    expect(pins::check(&folder.join(DIGESTS), &pins::digests(&folder).unwrap()));
}

/// A pin holds any status that it is given, so this says which are right.
#[test]
fn each_replay_opens_whole_and_its_states_decode() {
    for name in names(&path("released"), ".fhr").unwrap() {
        let status = match name.as_str() {
            "partial.fhr" => Status::Partial,
            "unfinished.fhr" => Status::Unfinished,
            _ => Status::Ok,
        };
        match name.as_str() {
            "workshop.fhr" => opens_whole::<Workshop>(&name, status),
            "armoury.fhr" => opens_whole::<Armoury>(&name, status),
            "hoard.fhr" => opens_whole::<PlatformerGame<Hoard>>(&name, status),
            "orbit.fhr" => opens_whole::<SerdeGame<Orbit>>(&name, status),
            _ => opens_whole::<Platformer>(&name, status),
        }
    }
}

fn opens_whole<G: Game>(name: &str, status: Status) {
    let replay = open::<G>(&format!("released/{name}"));
    assert_eq!((replay.verdict().status, &replay.info().problem), (status, &None), "{name}");
    let (file, options) = (fs::File::open(path("released").join(name)), VerifyOptions::default());
    let side_by_side = replay::verify::<G>(file.unwrap(), &options.with_threads(3)).unwrap();
    assert_eq!(&side_by_side, replay.verdict(), "{name}");
    let (mut at, mut checksummer) = (replay.seek(0), Checksummer::new());
    while at.advance() {
        let checksum = checksummer.checksum(replay.game(), at.state());
        let mut sections = foothold::codec::Decoder::new(checksummer.encoded());
        let state = replay.game().decode_state(&mut sections).unwrap();
        assert_eq!(checksummer.checksum(replay.game(), &state), checksum, "{name}, {}", at.tick());
    }
}

#[test]
fn metadata_reads_back() {
    let bytes = fs::read(path("released/campaign.fhr")).unwrap();
    let metadata = Info::read(&bytes[..], Limits::default()).unwrap().metadata;
    assert_eq!((&*metadata["title"], &*metadata[""]), ("Tour complète ✓", ""));
}

#[test]
fn names_choices_and_the_loss_of_a_majority_read_back() {
    let replay = open::<PlatformerGame<Hoard>>("released/hoard.fhr");
    assert_eq!(replay.info().names, ["Rød"; 3]);
    assert_eq!(Vec::from_iter(replay.choices(1).iter().map(|it| it.bytes())), [b"tall"; 3]);
    assert!(replay.info().no_majority_from.is_some_and(|tick| tick.abs_diff(700) < 10));
    assert!(replay.verdict().outcome.as_ref().unwrap().scores.iter().any(|&score| score > 0));
}

/// The replay in `file`, under the name `a.fhr`.
fn recording(file: &str) -> [Recording; 1] {
    [Recording { name: "a.fhr".to_owned(), bytes: fs::read(path(file)).unwrap() }]
}

fn folder_with_a_release() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let first = recording("released/campaign.fhr");
    assert_eq!(store::release(folder.path(), &first).unwrap(), ["a.fhr"]);
    expect(check(folder.path()));
    folder
}

#[test]
fn a_released_replay_is_never_recorded_again() {
    let folder = folder_with_a_release();
    let (folder, other) = (folder.path(), recording("released/far.fhr"));
    let file = folder.join("a.fhr");
    let before = fs::read(&file).unwrap();
    assert!(store::release(folder, &other).unwrap().is_empty());

    let list = fs::read(folder.join(CHECKSUMS)).unwrap();
    fs::remove_file(folder.join(CHECKSUMS)).unwrap();
    let error = store::release(folder, &other).unwrap_err().to_string();
    assert!(error.contains("refusing to overwrite a.fhr"), "{error}");
    assert!(fs::read(&file).unwrap() == before);

    fs::write(folder.join(CHECKSUMS), list).unwrap();
    fs::remove_file(&file).unwrap();
    let error = store::release(folder, &other).unwrap_err().to_string();
    assert!(error.contains("found `nothing`") && !file.exists(), "{error}");
}

#[test]
fn a_swapped_damaged_or_unpinned_replay_fails_the_check() {
    let [Recording { bytes: other, .. }] = recording("released/far.fhr");
    let [Recording { bytes: mut damaged, .. }] = recording("released/campaign.fhr");
    *damaged.last_mut().unwrap() ^= 1;
    for (name, bytes, symptom) in [
        ("a.fhr", &other, "found `ok"),
        ("a.fhr", &damaged, "found `corrupt"),
        ("b.fhr", &other, "b.fhr: pinned `nothing`"),
    ] {
        let folder = folder_with_a_release();
        fs::write(folder.path().join(name), bytes).unwrap();
        let error = check(folder.path()).unwrap_err().to_string();
        assert!(error.contains(symptom), "{error}");
    }
}
