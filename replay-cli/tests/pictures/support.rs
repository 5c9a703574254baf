use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use tiny_skia::Pixmap;

pub(crate) type Rgb = [u8; 3];

pub(crate) const SKY: Rgb = [0x15, 0x1b, 0x29];
pub(crate) const PLAYERS: [Rgb; 2] = [[0xff, 0x85, 0x52], [0x5f, 0xa8, 0xff]];
pub(crate) const MOVING: Rgb = [0x45, 0xc4, 0xc9];
pub(crate) const HAZARD: Rgb = [0xf0, 0x56, 0x6e];

/// A folder with `everything.toml`, in which commands run with no display.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("everything.toml", include_str!("everything.toml"));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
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

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_foothold"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("DISPLAY");
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {output:?}");
        output
    }

    /// The lines of a command that succeeds.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Vec<Value> {
        lines(&self.run(&format!("{arguments} --json"), 0).stdout)
    }

    /// Standard error of a command that exits with this status.
    #[track_caller]
    pub(crate) fn remarks(&self, arguments: &str, status: i32) -> String {
        String::from_utf8(self.run(arguments, status).stderr).unwrap()
    }

    #[track_caller]
    pub(crate) fn record(&self, level: &str, script: &str, replay: &str) {
        self.write("script.txt", script);
        self.run(&format!("record {level} --script script.txt -o {replay}"), 0);
    }

    #[track_caller]
    pub(crate) fn render(&self, arguments: &str) -> Picture {
        self.run(&format!("render {arguments} -o still.png"), 0);
        Picture::decode(&self.read("still.png"))
    }
}

pub(crate) fn lines(stdout: &[u8]) -> Vec<Value> {
    str::from_utf8(stdout).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<Rgb>,
}

impl Picture {
    fn decode(png: &[u8]) -> Self {
        let image = Pixmap::decode_png(png).unwrap();
        let pixels = image.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
        Self { width: image.width() as usize, pixels }
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// The left, top, right and bottom of all that has exactly this colour.
    pub(crate) fn extent(&self, colour: Rgb) -> Option<[usize; 4]> {
        let found = self.pixels.iter().enumerate().filter(|&(_, &pixel)| pixel == colour);
        let points = found.map(|(index, _)| (index % self.width, index / self.width));
        points
            .map(|(x, y)| [x, y, x + 1, y + 1])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}
