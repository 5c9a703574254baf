//! The options that limit how large and how costly a replay may be.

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
    /// Refuse a replay with a tick that takes more work than this; a unit is a few nanoseconds
    #[arg(long, value_name = "UNITS", default_value_t = Limits::default().max_tick_work)]
    max_tick_work: u64,
    /// Refuse one that takes more work than this for each of its bytes
    #[arg(long, value_name = "UNITS", default_value_t = Limits::default().max_work_per_byte)]
    max_work_per_byte: u64,
    /// Refuse one that takes more work than this in all
    #[arg(long, value_name = "UNITS", default_value_t = Limits::default().max_work)]
    max_work: u64,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        let mut limits = Self::default();
        (limits.max_ticks, limits.max_chunk_bytes) = (args.max_ticks, args.max_chunk_bytes);
        (limits.max_tick_work, limits.max_work) = (args.max_tick_work, args.max_work);
        limits.max_work_per_byte = args.max_work_per_byte;
        limits
    }
}
