//! Results go to standard output, and remarks to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use miette::{IntoDiagnostic, Result, miette};
use serde::Serialize;

/// Prints results in the form that the user asked for.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    /// Whether the user gave `--json`.
    pub fn is_json(self) -> bool {
        self.json
    }

    /// Prints `data` as a line of JSON, or `text` for a person.
    ///
    /// # Errors
    ///
    /// If `data` has no JSON form, or writing fails for another reason than that nobody reads.
    pub fn print(self, data: &impl Serialize, text: impl Display) -> io::Result<()> {
        self.result(data, text).map_err(io::Error::other)
    }

    pub(crate) fn result(self, data: &impl Serialize, text: impl Display) -> Result<()> {
        let line = if self.json {
            serde_json::to_string(data).into_diagnostic()?
        } else {
            text.to_string()
        };
        printed(writeln!(io::stdout().lock(), "{line}"))
    }
}

/// Judges a write to standard output. A reader may stop early, as `head` does: the command then goes
/// on, so that its exit status still gives the answer.
pub(crate) fn printed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if !has_no_reader(&error) => {
            Err(miette!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

fn has_no_reader(error: &io::Error) -> bool {
    // The standard library knows two of the three ways in which Windows says so.
    #[cfg(windows)]
    if error.raw_os_error() == Some(windows_sys::Win32::Foundation::ERROR_PIPE_NOT_CONNECTED as i32)
    {
        return true;
    }
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// A user's text, with control characters escaped so that it cannot steer the terminal.
pub(crate) fn plain(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// "1 spawn", "2 spawns".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}
