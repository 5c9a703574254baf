//! A headless peer in a process of its own.

use std::io::{BufRead, BufReader, Lines, Read};
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::Value;

use crate::common::{Folder, Ran};

/// It is killed when a test fails.
pub(crate) struct Process {
    pub(crate) child: Child,
    remarks: Lines<BufReader<ChildStderr>>,
}

impl Process {
    pub(crate) fn start(folder: &Folder, arguments: &str) -> Self {
        Self::spawn(folder.command(&format!("{arguments} --headless --json")))
    }

    /// With its shell's `setting`, such as a `trap`.
    #[cfg(unix)]
    pub(crate) fn start_after(setting: &str, folder: &Folder, arguments: &str) -> Self {
        Self::spawn(folder.command_after(setting, &format!("{arguments} --headless --json")))
    }

    fn spawn(mut command: Command) -> Self {
        #[cfg(unix)]
        set_signals(&mut command);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { remarks: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    }

    pub(crate) fn host(folder: &Folder, arguments: &str) -> (Self, String) {
        let mut host = Self::start(folder, &format!("host arena --listen 127.0.0.1:0 {arguments}"));
        let address = host.wait_for("listening on ");
        (host, address)
    }

    /// The rest of the next remark that starts with `words`.
    pub(crate) fn wait_for(&mut self, words: &str) -> String {
        let rest = self.remarks.find_map(|line| Some(line.ok()?.strip_prefix(words)?.to_owned()));
        rest.unwrap_or_else(|| panic!("it ended without saying `{words}`"))
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) fn press_ctrl_c(&mut self) {
        #[cfg(unix)]
        self.signal("INT");
        #[cfg(windows)]
        crate::console::press_ctrl_c(&self.child);
    }

    pub(crate) fn close_terminal(&mut self) {
        #[cfg(unix)]
        self.signal("HUP");
        #[cfg(windows)]
        crate::console::close(&mut self.child);
    }

    pub(crate) fn result(self) -> Value {
        let [result] = &self.results()[..] else { panic!("it did not play one match") };
        result.clone()
    }

    pub(crate) fn results(self) -> Vec<Value> {
        self.end().exits(0).lines()
    }

    /// Its remarks are those that were not waited for.
    pub(crate) fn end(mut self) -> Ran {
        let mut stdout = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        let stderr = self.remarks.by_ref().map(|line| line.unwrap() + "\n").collect();
        Ran { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Undoes a `nohup` that the tests run under, and kills a peer that would hang its test.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot set a child's signals")]
fn set_signals(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    const LONGEST_LIFE_SECONDS: u32 = 300;
    // SAFETY: both calls are allowed between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            libc::alarm(LONGEST_LIFE_SECONDS);
            Ok(())
        });
    }
}
