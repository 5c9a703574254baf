//! Verifying and seeking in replays of the duel scene.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use foothold::replay::{self, Limits, RecordOptions, Replay, VerifyOptions};
use foothold::sim::Platformer;
use foothold::{Game, Tick};
use foothold_benches::table::{self, against, bytes, rounded, time, times};
use foothold_benches::{SCENES, inputs, row};

use crate::fastest_ns;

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
    table::header(&["two-player replays", "measured", "target", "aim"]);
    row!("size of an hour", bytes(fs::metadata(&hour).expect("a file").len()), "", "");
    print_verifying(&hour);
    print_seeking(&hour);
    fs::remove_file(hour).expect("a file");
    for seed in 0..FILES {
        record(&game, HOUR_TICKS / 12, seed, &folder.path().join(format!("{seed}.fhr")));
    }
    print_scaling(&foothold, folder.path());
}

fn print_verifying(hour: &Path) {
    let ns = fastest_ns(|| {
        let file = File::open(hour).expect("a file");
        let verdict =
            replay::verify::<Platformer>(file, &VerifyOptions::default()).expect("a file");
        assert!(verdict.is_ok(), "{verdict}");
    });
    let millions = f64::from(HOUR_TICKS) / ns * 1e3;
    let [target, aim] = [3.0, 6.0].map(|goal| against(format!("{goal} million"), millions >= goal));
    let measured = format!("{} million ticks/s", rounded(millions));
    row!("verifying an hour on one core, reading included", measured, target, aim);
}

fn print_seeking(hour: &Path) {
    let open = || Replay::<Platformer>::open(File::open(hour).expect("a file"), Limits::default());
    row!("opening an hour to seek in it", time(fastest_ns(open)), "", "");
    let replay = open().expect("a replay");
    assert_eq!(replay.info().ticks, HOUR_TICKS);
    // A prime stride meets every distance from the states that the replay keeps.
    let seek_ns = |tick| fastest_ns(|| assert_eq!(replay.seek(tick).state().tick(), tick));
    let slowest = (0..HOUR_TICKS).step_by(211).map(seek_ns).fold(0.0, f64::max);
    row!("the slowest of 1,024 seeks in it", time(slowest), "", "");
}

fn print_scaling(foothold: &Path, folder: &Path) {
    let [one, two] = ["1", "2"].map(|threads| {
        fastest_ns(|| {
            let mut verify = Command::new(foothold);
            verify.arg("verify").arg(folder).env("RAYON_NUM_THREADS", threads);
            let printed = verify.output().expect("the foothold binary").stdout;
            assert!(String::from_utf8_lossy(&printed).contains(&format!("{FILES} ok")));
        })
    });
    let [target, aim] = [1.7, 1.9].map(|goal| against(format!("{goal}x"), one / two >= goal));
    let title = format!("`foothold verify` on {FILES} five-minute files, two cores against one");
    row!(title, times(one / two), target, aim);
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
