//! From the command line to an exit status.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Subcommand};
use foothold::level::Level;
use miette::MietteHandlerOpts;

use crate::Answer;
use crate::commands;
use crate::game::{Error, Foothold, Tools, usual_players};
use crate::load::Damaged;
use crate::output::{self, Output};

const EXIT_STATUS: &str = "Exit status: 0 yes; 1 it ran and the answer is no (diverged, damaged, different); \
     2 it could not run.";

#[derive(clap::Parser)]
#[command(after_help = EXIT_STATUS)]
struct Cli<C: Subcommand> {
    #[command(subcommand)]
    command: Command<C>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command<C: Subcommand> {
    #[command(flatten)]
    Own(C),
    #[command(flatten)]
    Ours(Box<commands::Command>),
}

#[derive(Subcommand)]
enum NoCommand {}

/// Runs the command that the program's arguments name, on `T`'s game.
pub fn run<T: Tools>() -> ExitCode {
    run_with::<T, NoCommand>(|command, _| match command {})
}

/// Like [`run`], with the commands of `C` as well, which `own` runs. Give them other names than
/// the built-in ones.
pub fn run_with<T: Tools, C: Subcommand>(
    own: impl FnOnce(C, Output) -> Result<Answer, Error>,
) -> ExitCode {
    // Windows' shells leave a pattern such as `*.fhr` to the program.
    run_from::<T, C>(wild::args_os(), own)
}

/// Like [`run_with`], on these `arguments`, the first of which is the program's name.
pub fn run_from<T: Tools, C: Subcommand>(
    arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
    own: impl FnOnce(C, Output) -> Result<Answer, Error>,
) -> ExitCode {
    let program = || branded::<T>(Cli::<C>::command());
    let matches = program().get_matches_from(arguments);
    let cli = Cli::<C>::from_arg_matches(&matches).unwrap_or_else(|it| it.exit());
    // A wrapped line would split a path, which editors and `grep` then miss.
    let _ = miette::set_hook(Box::new(|_| {
        Box::new(MietteHandlerOpts::new().wrap_lines(false).build())
    }));
    let output = Output::new(cli.json);
    let answer = match cli.command {
        Command::Own(command) => own(command, output).map_err(|error| error.0),
        Command::Ours(command) => command.run::<T>(program, output),
    };
    match answer.or_else(|error| answer_to_damage(error, output)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            output::note(format_args!("{error:?}"));
            ExitCode::from(2)
        }
    }
}

fn answer_to_damage(error: miette::Report, output: Output) -> miette::Result<Answer> {
    let damaged: Damaged = error.downcast()?;
    if output.is_json() {
        output.result(&damaged, &damaged)?;
    }
    output::note(damaged);
    Ok(Answer::No)
}

/// The commands are declared once, with Foothold's name, levels and number of players. This puts
/// the game's in their place.
fn branded<T: Tools>(program: clap::Command) -> clap::Command {
    let program = program.name(T::NAME).version(T::PROGRAM_VERSION).about(T::ABOUT);
    program.mut_subcommands(|command| {
        if !commands::Command::has_subcommand(command.get_name()) {
            return command;
        }
        let examples = command.get_after_help().map(|text| examples::<T>(&text.to_string()));
        examples.into_iter().fold(command, clap::Command::after_help).mut_args(default::<T>)
    })
}

fn default<T: Tools>(arg: clap::Arg) -> clap::Arg {
    const COUNTS: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
    // Which of our levels a replay is to be rerun on cannot be guessed, but a game may have one.
    if arg.get_id() == "level"
        && arg.is_required_set()
        && T::DEFAULT_LEVEL != Foothold::DEFAULT_LEVEL
    {
        return arg.required(false).default_value(T::DEFAULT_LEVEL);
    }
    let Some(ours) = arg.get_default_values().first().and_then(|it| it.to_str()) else {
        return arg;
    };
    let theirs = match ours.parse() {
        Ok(count) if arg.get_id() == "players" => COUNTS[usual_players::<T>(count)],
        _ if ours == Foothold::DEFAULT_LEVEL => T::DEFAULT_LEVEL,
        _ if ours == Foothold::FIRST_LEVEL => T::FIRST_LEVEL,
        _ => return arg,
    };
    arg.default_value(theirs)
}

fn examples<T: Tools>(text: &str) -> String {
    if T::NAME == Foothold::NAME {
        return text.to_owned();
    }
    let text = Level::built_in_names().fold(text.to_owned(), |text, name| {
        text.replace(&format!(" {name}"), &format!(" {}", T::DEFAULT_LEVEL))
    });
    text.replace(Foothold::NAME, T::NAME)
}
