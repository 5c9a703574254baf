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

/// A folder with `gap.toml` and `leap.txt`, in which commands run.
pub(crate) struct Folder(TempDir);

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("gap.toml", GAP);
        folder.write("leap.txt", LEAP);
        folder
    }

    /// Also has `leap.fhr`, and `bots.fhr` of 700 ticks.
    pub(crate) fn with_replays() -> Self {
        let folder = Self::new();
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

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(FOOTHOLD);
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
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

    pub(crate) fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
