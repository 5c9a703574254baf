//! A folder in which `foothold` runs, and what it said.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const FOOTHOLD: &str = env!("CARGO_BIN_EXE_foothold");

/// A gap that takes a good jump, and a goal.
pub(crate) const GAP: &str = "name = 'Gap'
tiles = '''
....................
.P..............G...
######...###########
'''
[profiles.heavy]
gravity = 6000
";

/// Clears the gap of [`GAP`], with ticks to spare.
pub(crate) const LEAP: &str = "24 right\n25 right jump\n200 right\n";

/// Commands run in it with no display.
pub(crate) struct Folder(TempDir);

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, contents)
    }

    pub(crate) fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    /// Has `gap.toml` and `leap.txt`.
    pub(crate) fn with_gap() -> Self {
        Self::with("gap.toml", GAP).and("leap.txt", LEAP)
    }

    /// Also has `leap.fhr`, and `bots.fhr` of 700 ticks.
    pub(crate) fn with_replays() -> Self {
        let folder = Self::with_gap();
        folder.run("record gap.toml --script leap.txt -o leap.fhr").exits(0);
        folder.run("record arena --bots 2 --ticks 700 -o bots.fhr").exits(0);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn files(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell splits them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(FOOTHOLD);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env_remove("DISPLAY").env("NO_COLOR", "1");
        command
    }

    /// The same, run by a shell after its `setting`, such as a `trap` or a `ulimit`.
    #[cfg(unix)]
    pub(crate) fn command_after(&self, setting: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"{setting}; exec "$0" {arguments}"#), FOOTHOLD]);
        shell.current_dir(&self.0).env_remove("DISPLAY").env("NO_COLOR", "1");
        shell
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The one result of a command that succeeds.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).exits(0).json()
    }

    /// Asserts that a command cannot run, and says each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, words: &[&str]) {
        let Ran { stdout, stderr, .. } = self.run(arguments).exits(2);
        assert_eq!(stdout, "");
        for word in words {
            assert!(stderr.contains(word), "{arguments}: no {word:?} in {stderr}");
        }
    }

    #[track_caller]
    pub(crate) fn record(&self, level: &str, script: &str, replay: &str) {
        self.write("script.txt", script);
        self.run(&format!("record {level} --script script.txt -o {replay}")).exits(0);
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|text| text.try_into().unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Standard error has these words, however its lines were wrapped.
    #[track_caller]
    pub(crate) fn remarks(self, words: &str) -> Self {
        let unwrapped: Vec<_> =
            self.stderr.split_whitespace().filter(|&word| word != "│").collect();
        assert!(unwrapped.join(" ").contains(words), "{}", self.stderr);
        self
    }

    /// The file that it says a recording is kept in.
    #[track_caller]
    pub(crate) fn kept(&self) -> String {
        let (_, rest) = self.stderr.split_once("is kept in ").expect(&self.stderr);
        rest.lines().next().unwrap().to_owned()
    }

    pub(crate) fn lines(&self) -> Vec<Value> {
        lines(&self.stdout)
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub(crate) fn lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| line.parse().unwrap()).collect()
}
