//! A headless peer in a process of its own.

use std::io::{BufRead, BufReader, Lines, Read};
use std::process::{Child, ChildStderr, Stdio};

use serde_json::Value;

use crate::common::Folder;

/// It is killed when a test fails.
pub(crate) struct Process {
    pub(crate) child: Child,
    remarks: Lines<BufReader<ChildStderr>>,
}

impl Process {
    pub(crate) fn start(folder: &Folder, arguments: &str) -> Self {
        let mut command = folder.command(&format!("{arguments} --headless --json"));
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
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) fn result(self) -> Value {
        let [result] = &self.results()[..] else { panic!("it did not play one match") };
        result.clone()
    }

    pub(crate) fn results(mut self) -> Vec<Value> {
        let mut json = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut json).unwrap();
        let remarks: Vec<_> = self.remarks.by_ref().collect();
        assert!(self.child.wait().unwrap().success(), "{json} {remarks:?}");
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
