use crate::Tick;

/// How large and how costly a replay may be. Memory is only ever taken for bytes that have arrived,
/// and [work](crate::game::work) is counted the same on every machine, so a small file is cheap
/// whatever it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The largest chunk, which bounds the stored content and each stored state. Default: 64 MiB.
    pub max_chunk_bytes: u32,
    /// The highest tick. Default: 10 million, which is 46 hours at 60 ticks a second.
    pub max_ticks: Tick,
    /// The most work in one tick. Default: 4 million, which is most of a frame.
    pub max_tick_work: u64,
    /// The most work for each byte that has been read, beyond a start of 16 times
    /// [`max_tick_work`](Self::max_tick_work). Loading a game or a state may take one such tick's
    /// work, and a hundredth of this for each byte. Default: 200,000.
    pub max_work_per_byte: u64,
    /// The most work in all, loading included. Default: 100,000 million, which is some minutes.
    pub max_work: u64,
}

impl Limits {
    /// For replays that you made yourself.
    pub const NONE: Self = Self {
        max_chunk_bytes: u32::MAX,
        max_ticks: Tick::MAX,
        max_tick_work: u64::MAX,
        max_work_per_byte: u64::MAX,
        max_work: u64::MAX,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_chunk_bytes: 64 << 20,
            max_ticks: 10_000_000,
            max_tick_work: 4_000_000,
            max_work_per_byte: 200_000,
            max_work: 100_000_000_000,
        }
    }
}
