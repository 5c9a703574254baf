//! `foothold verify`.

mod demands;
mod find;

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc;

use foothold::game::Digest;
use foothold::present::Presentable;
use foothold::replay::{self, Status, Verdict, VerifyOptions};
use foothold::sim::Setup;
use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, ensure};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::limits::LimitArgs;
use crate::Answer;
use crate::game::{OutcomeOf, Request, Tools, usual_players};
use crate::output::{Output, note, plain};
use demands::Demands;
use find::Found;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Replays, and folders to search for .fhr files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Refuse a replay that was made on any other level or tuning; repeat it for each stage
    #[arg(long)]
    level: Vec<String>,
    #[command(flatten)]
    demands: Demands,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Checked<O> {
    file: String,
    #[serde(flatten)]
    finding: Finding<O>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Finding<O> {
    #[serde(serialize_with = "with_the_usual_keys")]
    Unreadable(String),
    #[serde(untagged)]
    Read(Verdict<O>),
}

/// So that a script need not test for a verdict's keys.
fn with_the_usual_keys<S: Serializer>(reason: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let keys = json!({
        "ticks": 0, "checksum": null, "outcome": null, "versions": [], "ending": null,
        "first_bad_tick": null, "fields_tick": null, "fields": [], "reason": reason,
        "is_over": false, "setup": null, "no_majority_from": null, "work": 0,
    });
    keys.serialize(serializer)
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let mut options = VerifyOptions::default();
    options.limits = args.limits.into();
    if !args.level.is_empty() {
        let setup = Setup::new(usual_players::<T>(1));
        let game = Request::of_stages(args.level.clone(), setup).game::<T>(None)?;
        options.digest = Some(Digest::of(&game));
    }
    options.match_over = args.demands.finished;
    let found = find::replays(&args.paths);
    // The cores that have no file of their own help with the others'.
    options.threads = rayon::current_num_threads() / found.len().max(1);
    let style = ProgressStyle::with_template("verifying {wide_bar} {percent}%, {eta} left");
    let bytes = found.iter().filter_map(|file| file.bytes.as_ref().ok()).sum();
    let progress = ProgressBar::new(bytes).with_style(style.into_diagnostic()?);

    let mut summary = Summary::default();
    let printed = in_order(
        &found,
        |file| check::<T>(file, &options, &args.demands, &progress),
        |checked| {
            summary.add(&checked.finding);
            progress.suspend(|| output.result(&checked, &checked))
        },
    );
    progress.finish_and_clear();
    printed?;

    if found.len() > 1 && output.is_json() {
        note(&summary);
    } else if found.len() > 1 {
        output.result(&(), &summary)?;
    }
    let unreadable = summary.unreadable;
    ensure!(unreadable == 0, "{unreadable} of {} could not be read", found.len());
    Ok(summary.statuses.keys().all(|&status| status == Status::Ok).into())
}

fn check<T: Tools>(
    found: &Found,
    options: &VerifyOptions,
    demands: &Demands,
    progress: &ProgressBar,
) -> Checked<OutcomeOf<T>> {
    let verify = || -> io::Result<_> {
        let file = progress.wrap_read(File::open(&found.path)?);
        replay::verify_if(
            file,
            options,
            |game: &T::Game| demands.accept(&game.setup()),
            |_, _, _| {},
        )
    };
    let verdict = found.bytes.clone().and_then(|_| verify().map_err(|error| error.to_string()));
    let finding = verdict.map_or_else(Finding::Unreadable, Finding::Read);
    Checked { file: found.path.display().to_string(), finding }
}

/// Does `work` on all cores, and passes each result on once all before it have been.
fn in_order<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
    mut pass_on: impl FnMut(U) -> Result<()>,
) -> Result<()> {
    rayon::in_place_scope(|scope| {
        let (sender, results) = mpsc::channel();
        let work = &work;
        scope.spawn(move |_| {
            let send = |(index, item)| sender.send((index, work(item))).ok();
            items.iter().enumerate().par_bridge().try_for_each(send);
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                pass_on(result)?;
                next += 1;
            }
        }
        Ok(())
    })
}

impl<O: Serialize> fmt::Display for Checked<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", plain(&self.file))?;
        match &self.finding {
            Finding::Unreadable(reason) => write!(f, "unreadable: {}", plain(reason)),
            Finding::Read(verdict) => write!(f, "{verdict:#}"),
        }
    }
}

#[derive(Default)]
struct Summary {
    statuses: BTreeMap<Status, usize>,
    unreadable: usize,
}

impl Summary {
    fn add<O>(&mut self, finding: &Finding<O>) {
        match finding {
            Finding::Unreadable(_) => self.unreadable += 1,
            Finding::Read(verdict) => *self.statuses.entry(verdict.status).or_default() += 1,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let read = self.statuses.iter().map(|(status, count)| format!("{count} {status}"));
        let unread = (self.unreadable > 0).then(|| format!("{} unreadable", self.unreadable));
        let total = self.statuses.values().sum::<usize>() + self.unreadable;
        write!(f, "{total} files: {}", read.chain(unread).collect::<Vec<_>>().join(", "))
    }
}
