//! Input scripts.

use std::path::Path;

use foothold::sim::{Input, Script, ScriptWord};
use miette::Result;

use super::file::text;
use super::snippet::{Fault, Snippet};
use crate::output::{note, plain};

/// It warns of what looks like a slip.
pub(crate) fn script<I: Copy + Default>(
    path: &Path,
    words: &[ScriptWord<'_, I>],
    pad: fn(&mut I) -> Option<&mut Input>,
) -> Result<Script<I>> {
    let text = text(path)?;
    let script = Script::parse_with(&text, words, pad).map_err(|error| {
        let line = text.lines().nth(error.line() - 1).unwrap_or_default();
        let snippet = Snippet::of_word(path, (error.line(), error.column()), line);
        Fault::report(error.message(), error.suggestion(), Some(snippet))
    })?;
    for slip in script.warnings() {
        let place = format!("{}:{}:{}", plain(path.display()), slip.line(), slip.column());
        let advice = slip.suggestion().map(|advice| format!("; {advice}")).unwrap_or_default();
        note(format_args!("warning: {place}: {}{advice}", slip.message()));
    }
    Ok(script)
}
