//! Loads a level again when one of its files is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use foothold::present::Presentable;
use foothold::sim::Setup;
use foothold_draw::Look;
use miette::{GraphicalReportHandler, GraphicalTheme, Report};

use crate::artist::art;
use crate::game::{Request, Tools};
use crate::output::note;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// When a file was written and its length, or `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Watcher {
    name: String,
    setup: Setup,
    files: BTreeMap<PathBuf, Stamp>,
    /// Whether a file has changed since the last load.
    is_stale: bool,
    last_poll: Instant,
    warnings: usize,
    fault: Option<String>,
}

impl Watcher {
    /// `files` are those that the level called `name` was read from.
    pub(crate) fn new(name: &str, setup: Setup, files: &[PathBuf], warnings: usize) -> Self {
        let mut watcher = Self {
            name: name.to_owned(),
            setup,
            files: BTreeMap::new(),
            is_stale: false,
            last_poll: Instant::now(),
            warnings,
            fault: None,
        };
        watcher.watch(files);
        watcher
    }

    /// The game and its art, if its level has been saved and loads. It waits for the files to stay the
    /// same from one poll to the next, because editors write them in steps.
    pub(super) fn poll<T: Tools>(&mut self, look: Look) -> Option<(T::Game, art::Stages)> {
        if self.last_poll.elapsed() < POLL_INTERVAL {
            return None;
        }
        self.last_poll = Instant::now();
        let mut is_changing = false;
        for (path, known) in &mut self.files {
            let now = stamp(path);
            is_changing |= std::mem::replace(known, now) != now;
        }
        let was_stale = std::mem::replace(&mut self.is_stale, is_changing);
        if was_stale && !is_changing { self.load::<T>(look) } else { None }
    }

    /// Why the files as they are now do not load.
    pub(super) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(super) fn status(&self) -> String {
        match self.warnings {
            0 => "watching".into(),
            count => format!("watching; warnings in the terminal: {count}"),
        }
    }

    fn load<T: Tools>(&mut self, look: Look) -> Option<(T::Game, art::Stages)> {
        let mut request = Request::new(&self.name, self.setup.clone());
        let built = request.build::<T>();
        self.watch(request.files());
        self.fault = built.as_ref().err().map(in_plain_text);
        let game = built.inspect_err(|error| note(format_args!("{error:?}"))).ok()?;
        self.warnings = request.warn().len();
        let art = art::Stages::new(game.platformer(), request.loaded(), look);
        Some((game, art))
    }

    /// A known file keeps its stamp, so that a save during a load is not missed.
    fn watch(&mut self, files: &[PathBuf]) {
        for path in files {
            self.files.entry(path.clone()).or_insert_with_key(|path| stamp(path));
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// As the terminal shows it, in characters that the font has.
fn in_plain_text(error: &Report) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::none()).with_wrap_lines(false);
    let mut text = String::new();
    match handler.render_report(&mut text, error.as_ref()) {
        Ok(()) => text.trim_end().trim_start_matches('\n').to_owned(),
        Err(_) => error.to_string(),
    }
}
