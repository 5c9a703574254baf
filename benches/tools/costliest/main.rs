//! A fuzzer that breeds the replays which cost a verifier the most.

mod forge;
mod genes;
mod level;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use cpu_time::ThreadTime;
use foothold::math::Random;
use foothold::replay::{self, Limits, Status, VerifyOptions};
use foothold::sim::Platformer;
use foothold_benches::row;
use foothold_benches::table::{self, bytes, rounded, time};

use genes::Genes;

/// Each line of descent gets this many tries without a gain before it starts afresh.
const PATIENCE: u32 = 150;
const SEARCH_TICKS: u32 = 20;
const FINAL_TICKS: u32 = 3600;

/// Searches for the replays that cost the most. Build it with --release.
#[derive(Parser)]
struct Args {
    /// For how long to search for each aim
    #[arg(long, default_value_t = 100)]
    seconds: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// What to search for [default: each]
    #[arg(long)]
    aim: Vec<Aim>,
    /// A folder for the worst replay of each aim
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Aim {
    /// The most work for each byte
    Work,
    /// The most time for each unit of work, which shows work that is not counted
    Time,
    /// The most memory for each byte
    Memory,
}

/// What verifying one replay took.
#[derive(Clone, Copy)]
struct Cost {
    status: Status,
    bytes: f64,
    work: f64,
    ns: f64,
    peak_bytes: u64,
}

impl Aim {
    /// The terms that are added keep the overheads of a tiny replay from winning.
    fn score(self, cost: Cost) -> f64 {
        match self {
            Self::Work => cost.work / cost.bytes,
            Self::Time => cost.ns / (cost.work + 4.0 * cost.bytes + 50_000.0),
            Self::Memory => cost.peak_bytes as f64 / (cost.bytes + 20_000.0),
        }
    }
}

fn main() -> std::io::Result<()> {
    let args = Args::parse();
    let aims =
        if args.aim.is_empty() { &[Aim::Work, Aim::Time, Aim::Memory] } else { &args.aim[..] };
    let mut recipes = Vec::new();
    table::header(&["aim", "tries", "file", "verdict", "work a byte", "time", "a unit", "memory"]);
    for &aim in aims {
        let (mut genes, tries) = search(aim, args.seed, Duration::from_secs(args.seconds));
        let mut limits = Limits::default();
        // Beyond what a small file can earn, and yet an end to the recording.
        limits.max_work = 2_000_000_000;
        let replay = forge::replay(&mut genes, FINAL_TICKS, limits).expect("it was made before");
        let Cost { status, bytes: size, work, ns, peak_bytes } =
            measure(&replay, Limits::default());
        let (name, per_byte) = (format!("{aim:?}").to_lowercase(), rounded(work / size));
        row!(
            name,
            tries,
            bytes(size as u64),
            status,
            per_byte,
            time(ns),
            time(ns / work),
            bytes(peak_bytes)
        );
        recipes.push(format!("\n{name}: {genes}"));
        if let Some(folder) = &args.out {
            std::fs::write(folder.join(name).with_extension("fhr"), replay)?;
        }
    }
    println!("{}", recipes.join("\n"));
    Ok(())
}

/// Climbs from a harmless replay, again and again. Returns the best, and the number of tries.
fn search(aim: Aim, seed: u64, duration: Duration) -> (Genes, u32) {
    let (mut random, began, mut tries) = (Random::new(seed), Instant::now(), 0);
    let mut best = trial(aim, Genes::default(), 0.0);
    while began.elapsed() < duration {
        let (mut line, mut misses) = (trial(aim, Genes::default(), 0.0), 0);
        while misses < PATIENCE && began.elapsed() < duration {
            let child = trial(aim, line.1.mutated(&mut random), line.0);
            (tries, misses) = (tries + 1, if child.0 > line.0 * 1.1 { 0 } else { misses + 1 });
            // A change that does no harm may be half of one that helps.
            if child.0 > line.0 * 0.97 {
                line = (child.0.max(line.0), child.1);
            }
        }
        if line.0 > best.0 {
            best = line;
        }
    }
    // What makes no difference only hides the cause.
    for name in best.1.changed_names() {
        let (score, simpler) = trial(aim, best.1.without(&name), 0.0);
        if score > best.0 * 0.8 {
            best.1 = simpler;
        }
    }
    (best.1, tries)
}

/// A score that would beat the `rival`'s is measured twice, since times are noisy.
fn trial(aim: Aim, mut genes: Genes, rival: f64) -> (f64, Genes) {
    let mut limits = Limits::default();
    limits.max_work = 2 * limits.max_tick_work;
    let Some(replay) = forge::replay(&mut genes, SEARCH_TICKS, limits) else { return (0.0, genes) };
    let score = || aim.score(measure(&replay, limits));
    let first = score();
    (if first > rival { first.min(score()) } else { first }, genes)
}

fn measure(replay: &[u8], limits: Limits) -> Cost {
    let (mut options, mut verdict) = (VerifyOptions::default(), None);
    options.limits = limits;
    let began = ThreadTime::now();
    let memory = allocation_counter::measure(|| {
        verdict = replay::verify::<Platformer>(replay, &options).ok();
    });
    let (ns, verdict) = (began.elapsed().as_nanos() as f64, verdict.expect("memory can be read"));
    let (bytes, work) = (replay.len() as f64, verdict.work as f64);
    Cost { status: verdict.status, bytes, work, ns, peak_bytes: memory.bytes_max }
}
