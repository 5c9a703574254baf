//! The options that the netplay commands share.

use std::time::Duration;

use foothold::Tick;
use foothold::game::MAX_PLAYERS;
use foothold::net::{MAX_INPUT_DELAY, MAX_PREDICTION_WINDOW, MatchOptions};
use foothold::replay::Limits;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct RollbackArgs {
    /// Ticks before a local input takes effect, or `auto` to follow the ping [default: 2]
    #[arg(long, value_name = "TICKS|auto", value_parser = input_delay)]
    input_delay: Option<InputDelay>,
    /// Ticks that a peer may predict before it stalls; 0 is lockstep [default: 12]
    #[arg(long, value_name = "TICKS")]
    #[arg(value_parser = clap::value_parser!(Tick).range(..=i64::from(MAX_PREDICTION_WINDOW)))]
    prediction: Option<Tick>,
    /// Play on without a majority of the players; the replay says so
    #[arg(long)]
    carry_on: bool,
}

#[derive(Clone, Copy, Debug)]
enum InputDelay {
    Ticks(Tick),
    Auto,
}

impl RollbackArgs {
    pub(super) fn options(self) -> MatchOptions {
        let options = MatchOptions::default().with_carry_on(self.carry_on);
        let options = match self.input_delay {
            Some(InputDelay::Ticks(ticks)) => options.with_input_delay(ticks),
            Some(InputDelay::Auto) => options.with_auto_input_delay(),
            None => options,
        };
        self.prediction.into_iter().fold(options, MatchOptions::with_prediction_window)
    }
}

fn input_delay(text: &str) -> Result<InputDelay, String> {
    match text.parse() {
        Ok(ticks @ ..=MAX_INPUT_DELAY) => Ok(InputDelay::Ticks(ticks)),
        _ if text.eq_ignore_ascii_case("auto") => Ok(InputDelay::Auto),
        _ => Err(format!("write a number of ticks in 0..={MAX_INPUT_DELAY}, or auto")),
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|it| it.as_secs() <= 3600).ok_or("write a number of seconds from 0 to 3600")
}

pub(super) fn player_count() -> impl clap::builder::TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(1..=MAX_PLAYERS as u64)
}

/// No more ticks than a replay is read with.
pub(super) fn tick_count() -> impl clap::builder::TypedValueParser<Value = Tick> {
    clap::value_parser!(Tick).range(1..=i64::from(Limits::default().max_ticks))
}
