//! Every command of `foothold`, for this game.

fn main() -> std::process::ExitCode {
    foothold_cli::run::<versus::Rules>()
}
