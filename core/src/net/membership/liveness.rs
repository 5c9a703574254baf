//! The timers by which a member judges its round: whether it is stuck, outnumbered or lost, and
//! whether this machine keeps up.

use std::time::Duration;

use crate::game::MAX_PLAYERS;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::set::Set;
use crate::net::wire::vitals::Lag;

/// After an outage, links come back one by one; evicting at once would pick on the last.
const RECOVERY: Duration = Duration::from_millis(400);
/// For how long a link that failed counts against its ends.
const GRUDGE: Duration = Duration::from_secs(3);
/// Lost time that is more than one hitch and the spacing of pulses can explain.
pub(crate) const NOTICEABLE_LAG: Duration = Duration::from_millis(450);

pub(crate) struct Liveness {
    /// When there was last a plain reason for not committing: a new round, or a silent member.
    excused_at: Duration,
    /// When the match last moved, or had a reason to stand still that will pass.
    hoped_at: Duration,
    /// The latest stretch in which we could not reach a majority.
    outnumbered: Option<std::ops::Range<Duration>>,
    is_outnumbered: bool,
    /// Since when a new round has been wanted.
    troubled_since: Option<Duration>,
    /// When one last was, in any round.
    troubled_at: Option<Duration>,
    /// By member: when we last could not reach it directly.
    failed_at: [Option<Duration>; MAX_PLAYERS],
}

impl Liveness {
    pub(crate) fn new(now: Duration) -> Self {
        Self {
            excused_at: now,
            hoped_at: now,
            outnumbered: None,
            is_outnumbered: false,
            troubled_since: None,
            troubled_at: None,
            failed_at: [None; MAX_PLAYERS],
        }
    }

    /// For the next round. New rounds alone are no progress, so the wait for that goes on.
    pub(crate) fn carried_over(&self, now: Duration) -> Self {
        Self { hoped_at: self.hoped_at, troubled_at: Some(now), ..Self::new(now) }
    }

    pub(crate) fn hope(&mut self, now: Duration) {
        self.hoped_at = now;
    }

    pub(crate) fn excuse(&mut self, now: Duration) {
        self.excused_at = now;
    }

    pub(crate) fn note_links(&mut self, failing: Set, now: Duration) {
        failing.iter().for_each(|place| self.failed_at[place] = Some(now));
    }

    pub(crate) fn note_round(&mut self, has_majority: bool, is_troubled: bool, now: Duration) {
        if !has_majority {
            let going_on = self.outnumbered.as_ref().filter(|_| self.is_outnumbered);
            self.outnumbered = Some(going_on.map_or(now, |stretch| stretch.start)..now);
        }
        self.is_outnumbered = !has_majority;
        self.troubled_since = is_troubled.then(|| self.troubled_since.unwrap_or(now));
        self.troubled_at = self.troubled_at.max(is_troubled.then_some(now));
    }

    pub(crate) fn failing(&self, now: Duration) -> Set {
        (0..MAX_PLAYERS)
            .filter(|&place| self.failed_at[place].is_some_and(|at| now < at + GRUDGE))
            .collect()
    }

    /// Whether the members that hold the match up have had time enough.
    pub(crate) fn is_stuck(&self, silence_timeout: Duration, now: Duration) -> bool {
        now > self.hoped_at.max(self.excused_at) + 2 * silence_timeout
    }

    pub(crate) fn is_lost(&self, patience: Duration, now: Duration) -> bool {
        now > self.hoped_at + patience
    }

    /// Whether we have had no majority for longer than links take to come back.
    pub(crate) fn is_cut_off(&self) -> bool {
        let is_long = |stretch: &std::ops::Range<Duration>| stretch.end > stretch.start + RECOVERY;
        self.is_outnumbered && self.outnumbered.as_ref().is_some_and(is_long)
    }

    pub(crate) fn has_recovered(&self, now: Duration) -> bool {
        self.outnumbered.as_ref().is_none_or(|stretch| now > stretch.end + RECOVERY)
    }

    pub(crate) fn was_troubled_within(&self, span: Duration, now: Duration) -> bool {
        self.troubled_at.is_some_and(|at| now < at + span)
    }

    pub(crate) fn troubled_since(&self) -> Option<Duration> {
        self.troubled_since
    }
}

/// The time that we have lost beside peer `id`, in the span by which slowness is judged.
pub(crate) fn lag_behind(endpoint: &Endpoint, id: PeerId, silence_timeout: Duration) -> Lag {
    endpoint.contact(id).map(|contact| contact.vitals.lag(2 * silence_timeout)).unwrap_or_default()
}

/// Whether, in several hitches, we have lost nearly as much time as would count as silence.
pub(crate) fn is_too_slow(lag: Lag, silence_timeout: Duration) -> bool {
    lag.total > silence_timeout * 5 / 6 && lag.recurring > NOTICEABLE_LAG
}
