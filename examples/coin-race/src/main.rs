//! Plays, watches, verifies and measures the race, with every command that Foothold has.

fn main() -> std::process::ExitCode {
    foothold_cli::run::<coin_race::CoinRace>()
}
