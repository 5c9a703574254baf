use crate::Tick;

/// How large a replay may be. Memory is only ever taken for bytes that have arrived, and each tick
/// takes at least a byte, so a small file is cheap whatever it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The largest chunk, which bounds the stored content and each stored state. Default: 64 MiB.
    pub max_chunk_bytes: u32,
    /// The highest tick. Default: 10 million, which is 46 hours at 60 ticks a second.
    pub max_ticks: Tick,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_chunk_bytes: 64 << 20, max_ticks: 10_000_000 }
    }
}
