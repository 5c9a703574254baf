//! The options that limit how large a replay may be.

use foothold::Tick;
use foothold::replay::Limits;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Refuse a replay that goes past this tick
    #[arg(long, value_name = "T", default_value_t = Limits::default().max_ticks)]
    max_ticks: Tick,
    /// Refuse a replay whose level, or any other part, is larger than this
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().max_chunk_bytes)]
    max_chunk_bytes: u32,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        let mut limits = Self::default();
        (limits.max_ticks, limits.max_chunk_bytes) = (args.max_ticks, args.max_chunk_bytes);
        limits
    }
}
