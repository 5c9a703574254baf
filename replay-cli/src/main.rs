//! The `foothold` command.

fn main() -> std::process::ExitCode {
    foothold_cli::run::<foothold_cli::Foothold>()
}
