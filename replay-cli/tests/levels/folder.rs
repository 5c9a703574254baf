//! A folder of files to run `foothold` in.

// Each of two test binaries uses a part of this.
#![allow(dead_code)]

use std::fs;
use std::path::PathBuf;

use foothold::level::{Level, LevelDef};
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) struct Imported {
    pub(crate) def: LevelDef,
    pub(crate) summary: Value,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self::new().and(name, content)
    }

    pub(crate) fn and(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_foothold"));
        let output =
            command.args(args).current_dir(self.0.path()).env("NO_COLOR", "1").output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// The result of a command that succeeds.
    #[track_caller]
    pub(crate) fn json(&self, args: &[&str]) -> Value {
        let run = self.run(&[args, &["--json"]].concat());
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// Asserts that a command cannot run, and says each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, args: &[&str], words: &[&str]) {
        let Run { status, stdout, stderr } = self.run(args);
        assert_eq!((status, &*stdout), (Some(2), ""), "{stderr}");
        for word in words {
            assert!(stderr.contains(word), "no {word:?} in {stderr}");
        }
    }

    #[track_caller]
    pub(crate) fn import(&self, file: &str) -> Imported {
        let summary = self.json(&["import", file, "-o", "out.toml"]);
        Imported { def: Level::load(self.path("out.toml")).unwrap().def().clone(), summary }
    }
}

impl Imported {
    /// The tiles, as far as the last one of each row.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for (column, row, tile) in self.def.tiles.iter() {
            rows.resize(row as usize + 1, String::new());
            let line = &mut rows[row as usize];
            *line = format!("{line:.<0$}{1}", column as usize, tile.symbol());
        }
        rows
    }

    /// Whether the summary has `words` under `key`.
    pub(crate) fn says(&self, key: &str, words: &str) -> bool {
        self.summary[key].to_string().contains(words)
    }
}
