//! `foothold bench`.

use std::fmt;
use std::path::Path;

use foothold::bench::{BenchOptions, Count, Report, Workload};
use foothold::present::Presentable;
use foothold::replay::Limits;
use foothold::sim::{Setup, State};
use foothold::{Game, Tick};
use miette::{Context, IntoDiagnostic, Result, ensure};
use serde::Serialize;

use crate::Answer;
use crate::game::{Foothold, InputOf, Request, Tools, bots, usual_players};
use crate::load;
use crate::output::{Output, counted, note, plain};

const DEFAULT_PLAYERS: usize = 2;
const DEFAULT_TICKS: Tick = 7200;
/// Over four hours of play. Every tick's inputs and time are held in memory.
const MAX_TICKS: i64 = 1_000_000;

pub(super) const EXAMPLES: &str = "Examples:
  foothold bench arena --players 4
  foothold bench match.fhr --max-collision-tests 200 --max-state-bytes 1024";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file or a built-in level's name, which bots play, or a replay (.fhr)
    #[arg(value_name = "LEVEL | FILE", default_value = Foothold::DEFAULT_LEVEL)]
    subject: String,
    /// How many bots play the level [default: 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How long they play, unless the match is over sooner [default: 7200]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(Tick).range(1..=MAX_TICKS))]
    ticks: Option<Tick>,
    /// The seed of the match and its bots [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    budgets: Budgets,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Budgets (exit with 1 if one is passed)")]
struct Budgets {
    /// For the median tick
    #[arg(long, value_name = "NS")]
    max_tick_ns: Option<u64>,
    /// For the slowest tick
    #[arg(long, value_name = "NS")]
    max_worst_tick_ns: Option<u64>,
    /// For the median rollback frame
    #[arg(long, value_name = "NS")]
    max_rollback_frame_ns: Option<u64>,
    /// For the collision tests in any one tick, which are the same on every machine
    #[arg(long, value_name = "N")]
    max_collision_tests: Option<u64>,
    /// For the largest encoded state, which is the same on every machine
    #[arg(long, value_name = "BYTES")]
    max_state_bytes: Option<u64>,
}

#[derive(Serialize)]
struct Measured {
    ok: bool,
    subject: String,
    #[serde(flatten)]
    report: Report,
    collision_tests: Count,
    over_budget: Vec<Excess>,
}

#[derive(Serialize)]
struct Excess {
    budget: &'static str,
    limit: u64,
    measured: u64,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let path = Path::new(&args.subject);
    if !load::is_replay(path) {
        let (game, inputs) = let_bots_play::<T>(args)?;
        return measure(&Workload::new(&game, inputs).into_diagnostic()?, args, output);
    }
    ensure!(
        (args.players, args.ticks, args.seed) == (None, None, None),
        "--players, --ticks and --seed are for levels: a replay brings its own match"
    );
    // A budget that holds for some other match, or for the part before the damage, proves nothing.
    let replay = load::replay_if::<T::Game>(path, Limits::default(), load::is_sound)?;
    let workload = Workload::of_replay(&replay).into_diagnostic();
    measure(&workload.wrap_err(format!("cannot measure {}", plain(&args.subject)))?, args, output)
}

/// A row for each tick.
type Inputs<T> = Vec<Option<InputOf<T>>>;

/// Bots play first, so that their thinking is not timed.
fn let_bots_play<T: Tools>(args: &Args) -> Result<(T::Game, Inputs<T>)> {
    let (players, seed) =
        (args.players.unwrap_or(usual_players::<T>(DEFAULT_PLAYERS)), args.seed.unwrap_or(0));
    let setup = Setup::new(players).with_seed(seed);
    let (game, mut bot) = (Request::new(&args.subject, setup).game::<T>(None)?, bots::<T>(seed));
    let (mut state, mut inputs) = (game.start(), Vec::new());
    let (players, ticks) = (game.players(), args.ticks.unwrap_or(DEFAULT_TICKS) as usize);
    while inputs.len() < ticks * players && !game.is_over(&state) {
        inputs.extend((0..players).map(|slot| Some(bot(&game, &state, slot))));
        game.step(&mut state, &inputs[inputs.len() - players..], &mut Vec::new());
    }
    Ok((game, inputs))
}

fn measure<G: Presentable>(
    workload: &Workload<'_, G>,
    args: &Args,
    output: Output,
) -> Result<Answer> {
    if cfg!(debug_assertions) {
        note("warning: this is a debug build, whose times are many times those of a release build");
    }
    let report = workload.measure(&BenchOptions::default());
    let collision_tests = workload.count(|state| G::world(state).map_or(0, State::collision_tests));
    let over_budget = args.budgets.passed_by(&report, collision_tests);
    let (ok, subject) = (over_budget.is_empty(), args.subject.clone());
    let measured = Measured { ok, subject, report, collision_tests, over_budget };
    output.result(&measured, &measured)?;
    Ok(ok.into())
}

impl Budgets {
    fn passed_by(&self, report: &Report, collision_tests: Count) -> Vec<Excess> {
        let whole = |ns: f64| ns.ceil() as u64;
        let budgets = [
            ("max-tick-ns", self.max_tick_ns, whole(report.tick_ns)),
            ("max-worst-tick-ns", self.max_worst_tick_ns, whole(report.worst_tick_ns)),
            ("max-rollback-frame-ns", self.max_rollback_frame_ns, whole(report.rollback_frame_ns)),
            ("max-collision-tests", self.max_collision_tests, collision_tests.most as u64),
            ("max-state-bytes", self.max_state_bytes, report.state_bytes as u64),
        ];
        let excess = |(budget, limit, measured): (_, Option<u64>, u64)| {
            limit.filter(|&limit| measured > limit).map(|limit| Excess { budget, limit, measured })
        };
        budgets.into_iter().filter_map(excess).collect()
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (players, Count { mean, most, most_at, .. }) =
            (self.report.players, self.collision_tests);
        writeln!(f, "{}, {}\n{}", plain(&self.subject), counted(players, "player"), self.report)?;
        write!(f, "collision tests {mean:>6.1} a tick; at most {most}, at tick {most_at}")?;
        self.over_budget.iter().try_for_each(|Excess { budget, limit, measured }| {
            write!(f, "\nover budget: {measured} against --{budget} {limit}")
        })
    }
}
