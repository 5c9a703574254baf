//! What a stranger can make the server hold or do. docs/server.md states each of these.

use std::time::{Duration, Instant};

pub(super) const MAX_CONNECTIONS: usize = 4096;
pub(super) const MAX_CONNECTIONS_PER_ADDRESS: usize = 128;
pub(super) const MAX_ROOMS: usize = 2048;
pub(super) const MAX_MEMBERS: usize = 64;

/// Parcels that wait for one member. Those after them are lost.
pub(super) const QUEUED_PARCELS: usize = 256;
/// What the system holds for one member besides, which it would otherwise grow to megabytes.
pub(super) const SEND_BUFFER_BYTES: u32 = 64 * 1024;

const BYTES_PER_SECOND: u32 = 512 * 1024;
/// A small message costs as much work as one of this size.
const LEAST_COUNTED_BYTES: usize = 256;
pub(super) const TRAFFIC_BURST: Duration = Duration::from_secs(2);

pub(super) const GUESS_COST: Duration = Duration::from_secs(3);
pub(super) const GUESS_BURST: Duration = GUESS_COST.saturating_mul(19);
/// Past this many addresses in debt at once, the others are counted in groups.
pub(super) const MAX_GUESSERS: usize = 65_536;

/// For a request's headers, and for a member's hello.
pub(super) const GREETING_TIMEOUT: Duration = Duration::from_secs(5);
/// For a connection that only fetches files.
pub(super) const HTTP_LIFETIME: Duration = Duration::from_secs(120);
pub(super) const PING_INTERVAL: Duration = Duration::from_secs(1);
pub(super) const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn cost_of_message(bytes: usize) -> Duration {
    Duration::from_secs(bytes.max(LEAST_COUNTED_BYTES) as u64) / BYTES_PER_SECOND
}

/// A rate limit: each use costs time, and time pays the debt off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Debt {
    paid_at: Instant,
}

impl Debt {
    pub(super) fn new(now: Instant) -> Self {
        Self { paid_at: now }
    }

    pub(super) fn add(&mut self, cost: Duration, now: Instant) {
        self.paid_at = self.paid_at.max(now) + cost;
    }

    pub(super) fn owed(self, now: Instant) -> Duration {
        self.paid_at.saturating_duration_since(now)
    }
}
