//! The commands for pictures.

use super::Answer;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> miette::Result<Answer> {
        match self {}
    }
}
