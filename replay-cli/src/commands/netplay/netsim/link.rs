//! How bad `netsim`'s link is.

use std::time::Duration;

use foothold::net::Conditions;

pub(super) const MAX_LAG_MS: u64 = 10_000;
const BURST_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "The link")]
pub(super) struct LinkArgs {
    /// The round trip
    #[arg(long, value_name = "MS", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_LAG_MS))]
    pub(super) rtt: u64,
    /// How much sooner or later a datagram may arrive
    #[arg(long, value_name = "MS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_LAG_MS))]
    pub(super) jitter: u64,
    /// The share of datagrams that is lost
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = percent)]
    pub(super) loss: f64,
    /// The share that arrives twice
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    duplicate: f64,
    /// The share that is held back for up to 100 ms
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percent)]
    reorder: f64,
    /// Lose everything for this long, once in every two seconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=2000))]
    burst: u64,
}

impl LinkArgs {
    pub(super) fn conditions(self) -> Conditions {
        Conditions::default()
            .with_round_trip(Duration::from_millis(self.rtt))
            .with_jitter(Duration::from_millis(self.jitter))
            .with_loss_percent(self.loss)
            .with_duplication_percent(self.duplicate)
            .with_reordering_percent(self.reorder)
            .with_loss_bursts(Duration::from_millis(self.burst), BURST_INTERVAL)
    }
}

pub(super) fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|share| (0.0..=100.0).contains(share)).ok_or("write a number from 0 to 100")
}
