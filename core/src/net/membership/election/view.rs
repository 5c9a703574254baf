use std::time::Duration;

use crate::game::Tick;
use crate::net::membership::applicants::Applicant;
use crate::net::wire::message::Standing;
use crate::net::wire::set::Set;

/// What one member knows of its round.
pub(crate) struct View {
    pub(crate) now: Duration,
    pub(crate) me: usize,
    pub(crate) committed: Tick,
    pub(crate) standing: Standing,
    /// All who have not said goodbye.
    pub(crate) voters: Set,
    /// The voters that we hear and that hear us.
    pub(crate) reachable: Set,
    /// Those who stand before us: the better connected, who can gather more promises, and among
    /// equals the earlier.
    pub(crate) seniors: Set,
    /// The members that a room has put out.
    pub(crate) barred: Set,
    pub(crate) applicants: Vec<Applicant>,
    /// The silent members whose seats applicants have come back for. A side that would have a majority
    /// with them goes on.
    pub(crate) inherited: Set,
    /// Whether we have given up on a majority, and are to carry on without one.
    pub(crate) may_fork: bool,
    /// The branch of a round that is decided without a true majority.
    pub(crate) fresh_branch: u32,
    pub(crate) silence_timeout: Duration,
    pub(crate) idle_ticks: Tick,
    pub(crate) max_idle_ticks: Tick,
}
