//! `foothold completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::Answer;
use crate::Cli;
use crate::output::printed;

pub(super) const EXAMPLES: &str = "Example:
  foothold completions bash > ~/.local/share/bash-completion/completions/foothold";

pub(super) fn run(shell: Shell) -> miette::Result<Answer> {
    // Writing straight to standard output would panic if that is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "foothold", &mut script);
    printed(io::stdout().write_all(&script))?;
    Ok(Answer::Yes)
}
