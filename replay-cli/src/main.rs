//! The `foothold` command.

mod bots;
mod commands;
mod destination;
mod draw;
mod interrupt;
mod load;
mod output;
mod recorded;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use clap::Parser;
use miette::MietteHandlerOpts;

use commands::{Answer, Command};
use load::Damaged;
use output::Output;

/// Deterministic replays and rollback netplay for 2D platformers
#[derive(Debug, Parser)]
#[command(name = "foothold", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

const EXIT_STATUS: &str = "Exit status: 0 yes; 1 it ran and the answer is no (diverged, damaged, different); \
     2 it could not run.";

fn main() -> ExitCode {
    let cli = Cli::parse();
    // A wrapped line would split a path, which editors and `grep` then miss.
    let _ = miette::set_hook(Box::new(|_| {
        Box::new(MietteHandlerOpts::new().wrap_lines(false).build())
    }));
    match answer(cli.command, Output::new(cli.json)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("{error:?}"));
            ExitCode::from(2)
        }
    }
}

fn answer(command: Command, output: Output) -> miette::Result<Answer> {
    command.run(output).or_else(|error| {
        let damaged: Damaged = error.downcast()?;
        if output.is_json() {
            output.result(&damaged, &damaged)?;
        }
        output::note(damaged);
        Ok(Answer::No)
    })
}
