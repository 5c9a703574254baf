//! `foothold completions`

use std::io::{self, Write};

use clap_complete::Shell;

use crate::Answer;
use crate::output::printed;

pub(super) const EXAMPLES: &str = "Example:
  foothold completions bash > ~/.local/share/bash-completion/completions/foothold";

pub(super) fn run(shell: Shell, mut program: clap::Command) -> miette::Result<Answer> {
    // Writing straight to standard output would panic if that is closed.
    let (mut script, name) = (Vec::new(), program.get_name().to_owned());
    clap_complete::generate(shell, &mut program, name, &mut script);
    printed(io::stdout().write_all(&script))?;
    Ok(Answer::Yes)
}
