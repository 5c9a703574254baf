//! How a player goes: for good, to watch, or until its machine keeps up again.

use std::time::Duration;

use super::{Phase, Player};
use crate::game::Game;
use crate::net::membership::liveness::is_too_slow;
use crate::net::session::end::End;
use crate::net::session::local::{Local, Next, Seating};
use crate::net::session::stats::{DropCause, Dropout};
use crate::net::stream::history::History;
use crate::net::wire::contact::QUIET;

/// Long enough for one of our last reports to get through a bad link.
const SHORTEST_GOODBYE: Duration = Duration::from_millis(250);
pub(crate) const LONGEST_GOODBYE: Duration = Duration::from_secs(3);
/// The guests of a member that has gone take this long to turn to another.
const STRAYING_TIME: Duration = Duration::from_secs(1);
/// At the end of a match, for a latecomer who still fetches its past: about twenty hours of it.
const LONGEST_HANDOVER: Duration = Duration::from_secs(60);

pub(crate) struct Closing {
    pub(crate) exit: Exit,
    since: Duration,
    /// The others have gone on without us.
    pub(crate) is_released: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Exit {
    End(End),
    /// To watch, or to take other slots.
    StepDown,
    /// This machine is too slow.
    Rest,
}

impl<G: Game> Player<G> {
    pub(crate) fn leave(&mut self, exit: Exit, now: Duration, history: &mut History<G>) {
        match &mut self.phase {
            Phase::Playing => {}
            Phase::Closing(Closing { exit: old @ (Exit::StepDown | Exit::Rest), .. }) => {
                return *old = exit;
            }
            _ => return,
        }
        // Where the match goes on, a chunk that ends early would set our stream apart.
        let is_last_tick = history.committed() == self.round.roster.terms.last_tick
            || history.simulation.is_over();
        if is_last_tick || self.round.those(|link| !link.has_left).is_empty() {
            history.tape.end_chunk();
        }
        self.phase = Phase::Closing(Closing { exit, since: now, is_released: false });
    }

    /// Whether we say goodbye. A majority may have counted on our vote, so after casting one we
    /// see that election through, and say goodbye in the next round.
    pub(super) fn has_left(&self) -> bool {
        !self.is_playing() && self.election.frozen.is_none()
    }

    pub(super) fn may_vote(&self) -> bool {
        !self.has_left() && !matches!(self.phase, Phase::Desynced)
    }

    /// Gives up our seat if we no longer want it, or hold the others up.
    pub(super) fn step_down_if_due(&mut self, local: &mut Local, history: &mut History<G>) {
        if !self.is_playing() {
            return;
        }
        if local.seating != Seating::Exactly(self.round.roster.members[self.round.me].slots) {
            self.leave(Exit::StepDown, local.now(), history);
        } else if self.paused.is_none() && self.is_too_slow(local) {
            self.note_dropout(DropCause::TooSlow, local, history);
            self.leave(Exit::Rest, local.now(), history);
        }
    }

    /// Being behind one member could mean that its clock runs fast, so we must also be behind all,
    /// or have seen a gap between our own updates.
    fn is_too_slow(&self, local: &Local) -> bool {
        let (endpoint, timeout) = (&local.endpoint, local.options.silence_timeout);
        let heard = self.round.roster.those(|member| endpoint.heard_within(member.id, QUIET));
        let witnesses = heard & self.round.those(|link| !link.has_left);
        let is_ahead = |id| is_too_slow(local.lag_behind(id), timeout);
        let mut ahead = self.round.roster.ids(witnesses).map(is_ahead);
        if endpoint.clock.is_recent(endpoint.clock.woke_at, timeout) {
            ahead.any(|is_ahead| is_ahead)
        } else {
            !witnesses.is_empty() && ahead.all(|is_ahead| is_ahead)
        }
    }

    /// Why the others will have gone on without us.
    pub(super) fn cause_of_silence(&self, local: &Local) -> DropCause {
        let lags = self.round.roster.ids(self.round.others()).map(|id| local.lag_behind(id).total);
        let has_slept = lags.max() > Some(local.options.silence_timeout / 2);
        if has_slept { DropCause::TooSlow } else { DropCause::Unreachable }
    }

    pub(super) fn note_dropout(&self, cause: DropCause, local: &mut Local, history: &History<G>) {
        local.stats.dropouts.push(Dropout { tick: history.committed(), cause });
    }

    pub(super) fn close(&self, local: &Local, history: &History<G>) -> Option<Next> {
        let (Phase::Closing(closing), now) = (&self.phase, local.now()) else { return None };
        let staying = self.round.those(|link| !link.has_left);
        let is_late = now > closing.since + LONGEST_GOODBYE;
        let end = match &closing.exit {
            Exit::End(end) => end,
            _ if staying.is_empty() => &End::Abandoned,
            _ => return is_late.then(|| Next::Follow(self.round.roster.clone())),
        };
        let is_needed = self.audience.is_fetching_past(&local.endpoint.clock)
            || self.liveness.was_troubled_within(STRAYING_TIME, now);
        let is_handing_over =
            *end == End::Finished && is_needed && now < closing.since + LONGEST_HANDOVER;
        let is_alone = self.round.others().is_empty() && self.audience.ids().next().is_none();
        let is_done = (closing.is_released || (staying - self.unheard(local, history)).is_empty())
            && self.audience.has_received(history.offer().stream_bytes)
            && now > closing.since + SHORTEST_GOODBYE;
        let may_go = ((is_alone || is_done) && self.disputes.is_empty()) || is_late;
        (may_go && !is_handing_over).then(|| Next::End(end.clone()))
    }

    /// The end, if we stop this instant.
    pub(crate) fn abandon(&mut self, local: &mut Local, history: &mut History<G>) -> End {
        self.leave(Exit::End(End::Left), local.now(), history);
        self.beat(local, history);
        match (self.close_inquests(local, history), &self.phase) {
            (Some(end), _) => end,
            (_, Phase::Closing(Closing { exit: Exit::End(end), .. })) => end.clone(),
            _ => End::Left,
        }
    }
}
