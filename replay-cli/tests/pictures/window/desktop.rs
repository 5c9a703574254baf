//! A display of a test's own, with a keyboard and a mouse.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::common::{Folder, lines};
use crate::picture::{Picture, Rgb};

const PATIENCE: Duration = Duration::from_secs(60);
const SIZE: (usize, usize) = (1280, 720);

/// A process that does not outlive its test.
pub(super) struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // A display that is asked to stop removes its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
            self.signal("CONT");
            let _ = self.0.wait();
        }
    }
}

impl Process {
    pub(super) fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]).status().unwrap();
    }

    /// Waits for it to succeed, and returns its results.
    #[track_caller]
    pub(super) fn results(mut self) -> Vec<Value> {
        let status = until("it exits", || self.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
        lines(&std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap())
    }
}

pub(super) struct Desktop {
    _server: Process,
    display: String,
    pub(super) folder: Folder,
}

impl Desktop {
    pub(super) fn new() -> Self {
        let (folder, screen) = (Folder::new(), format!("{}x{}x24", SIZE.0, SIZE.1));
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen])
            .arg("-fbdir")
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        Self { _server: server, display: format!(":{}", number.unwrap().unwrap()), folder }
    }

    /// Standard error goes to a file named for the command, such as `host.log`.
    pub(super) fn start(&self, arguments: &str) -> Process {
        let log = self.folder.path(&format!("{}.log", arguments.split(' ').next().unwrap()));
        let mut command = self.folder.command(&format!("{arguments} --json"));
        command.env("DISPLAY", &self.display).stdout(Stdio::piped());
        Process(command.stderr(File::create(log).unwrap()).spawn().unwrap())
    }

    /// Starts a command, and waits for its window to draw.
    pub(super) fn open(&self, arguments: &str) -> Process {
        let process = self.start(arguments);
        self.wait_for([0x0d, 0x11, 0x1b]);
        process
    }

    pub(super) fn xdotool(&self, arguments: &str) {
        let mut command = Command::new("xdotool");
        let status = command.args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    /// Sends input that all falls in one frame, as on a slow machine, and waits for the picture to
    /// change.
    #[track_caller]
    pub(super) fn act(&self, process: &Process, arguments: &str) {
        process.signal("STOP");
        let before = self.pixels();
        self.xdotool(arguments);
        process.signal("CONT");
        until(arguments, || (self.pixels() != before).then_some(()));
    }

    /// Where this colour is, once it is on the screen.
    #[track_caller]
    pub(super) fn wait_for(&self, colour: Rgb) -> [usize; 4] {
        until("a colour is shown", || self.screen().extent(colour))
    }

    pub(super) fn screen(&self) -> Picture {
        let pixels = self.pixels().chunks(4).map(|bgra| [bgra[2], bgra[1], bgra[0]]).collect();
        Picture { width: SIZE.0, pixels }
    }

    /// Xvfb keeps its screen in a file that ends with the pixels.
    fn pixels(&self) -> Vec<u8> {
        let mut dump = self.folder.read("Xvfb_screen0");
        dump.split_off(dump.len() - 4 * SIZE.0 * SIZE.1)
    }
}

#[track_caller]
pub(super) fn until<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting: {what}");
        sleep(Duration::from_millis(50));
    }
}
