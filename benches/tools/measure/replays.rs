//! Verifying and seeking in replays of the duel scene, and of bots on `arena`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use foothold::level::Level;
use foothold::replay::{self, Limits, RecordOptions, Replay, VerifyOptions};
use foothold::sim::{Bot, Platformer, Setup};
use foothold::{Game, Tick};
use foothold_benches::table::{self, bytes, rounded, time, times};
use foothold_benches::{SCENES, inputs, row};

use crate::timing::fastest_ns;

const HOUR_TICKS: Tick = 60 * 60 * 60;
const FILES: u64 = 128;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The binary that verifies many files [default: a release build of this workspace's]
    #[arg(long, value_name = "PATH")]
    foothold: Option<PathBuf>,
}

pub(crate) fn print(args: &Args) {
    let foothold = args.foothold.clone().unwrap_or_else(build_foothold);
    let (game, folder) = (SCENES[0].build().game, tempfile::tempdir().expect("a folder"));
    let hour = folder.path().join("hour.fhr");
    record(&game, HOUR_TICKS, 0, &hour);
    table::header(&["replays", "measured"]);
    row!("size of an hour of the duel", bytes(fs::metadata(&hour).expect("a file").len()));
    print_verifying("verifying it on one core, reading included", &hour);
    print_seeking(&hour);
    record_bots(&hour);
    print_verifying("verifying an hour of four bots on `arena`", &hour);
    record(&game, 10 * HOUR_TICKS, 0, &hour);
    print_scaling("one replay of ten hours", &foothold, &hour, "ok");
    fs::remove_file(hour).expect("a file");
    for seed in 0..FILES {
        record(&game, HOUR_TICKS / 12, seed, &folder.path().join(format!("{seed}.fhr")));
    }
    print_scaling(
        &format!("{FILES} five-minute files"),
        &foothold,
        folder.path(),
        &format!("{FILES} ok"),
    );
}

fn print_verifying(title: &str, hour: &Path) {
    let ns = fastest_ns(|| {
        let file = File::open(hour).expect("a file");
        let verdict =
            replay::verify::<Platformer>(file, &VerifyOptions::default()).expect("a file");
        assert!(verdict.is_ok(), "{verdict}");
    });
    let millions = f64::from(HOUR_TICKS) / ns * 1e3;
    row!(title, format!("{} million ticks/s", rounded(millions)));
}

fn print_seeking(hour: &Path) {
    let open = || Replay::<Platformer>::open(File::open(hour).expect("a file"), Limits::default());
    row!("opening it to seek in it", time(fastest_ns(open)));
    let replay = open().expect("a replay");
    assert_eq!(replay.info().ticks, HOUR_TICKS);
    // A prime stride meets every distance from the states that the replay keeps.
    let seek_ns = |tick| fastest_ns(|| assert_eq!(replay.seek(tick).state().tick(), tick));
    let slowest = (0..HOUR_TICKS).step_by(211).map(seek_ns).fold(0.0, f64::max);
    row!("the slowest of 1,024 seeks in it", time(slowest));
}

fn print_scaling(title: &str, foothold: &Path, path: &Path, verdict: &str) {
    let [one, two] = ["1", "2"].map(|threads| {
        fastest_ns(|| {
            let mut verify = Command::new(foothold);
            verify.arg("verify").arg(path).env("RAYON_NUM_THREADS", threads);
            let output = verify.output().expect("the foothold binary");
            assert!(
                output.status.success()
                    && String::from_utf8_lossy(&output.stdout).contains(verdict)
            );
        })
    });
    row!(format!("`foothold verify` on {title}, two cores against one"), times(one / two));
}

fn record_bots(path: &Path) {
    let arena = Level::built_in("arena").expect("a built-in level");
    let game = Platformer::new(arena, Setup::new(4)).expect("a valid setup");
    let (mut bots, mut bytes) = ([0, 1, 2, 3].map(|slot| Bot::new(slot, 1)), Vec::new());
    replay::record(&game, &mut bytes, &RecordOptions::default(), HOUR_TICKS, |state, slot| {
        Some(bots[slot].input(game.view(state)))
    })
    .expect("memory");
    fs::write(path, bytes).expect("room for the replay");
}

fn record(game: &Platformer, ticks: Tick, seed: u64, path: &Path) {
    let mut inputs = inputs::run_and_jump(game.players(), ticks as usize, seed).into_iter();
    let mut bytes = Vec::new();
    replay::record(game, &mut bytes, &RecordOptions::default(), ticks, |_, _| inputs.next()?)
        .expect("memory");
    fs::write(path, bytes).expect("room for the replay");
}

/// It lands one folder above this program.
fn build_foothold() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--release", "-p", "foothold-cli"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    assert!(cargo.status().expect("cargo").success());
    let this = std::env::current_exe().expect("this program's path");
    this.with_file_name("..").join("foothold").with_extension(std::env::consts::EXE_EXTENSION)
}
