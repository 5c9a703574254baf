//! A player's share of the statistics.

use crate::game::{Game, Tick};
use crate::net::play::round::Round;
use crate::net::session::local::Local;
use crate::net::session::stats::{LinkStats, Pause, Stats};
use crate::net::wire::contact::QUIET;
use crate::net::wire::message::{Member, Roster};

/// Counts the ticks that each change of players stalls.
#[derive(Default)]
pub(crate) struct Meter {
    /// The count of stalled ticks when we noticed the need for a change that is not over yet.
    stalled_before: Option<u64>,
    has_changed: bool,
}

impl Meter {
    pub(crate) fn note_change(&mut self, stats: &Stats) {
        self.has_changed = true;
        self.stalled_before.get_or_insert(stats.stalled_ticks);
    }

    pub(crate) fn update(
        &mut self,
        is_troubled: bool,
        roster: &Roster,
        committed: Tick,
        stats: &mut Stats,
    ) {
        let is_join = roster.everyone().iter().any(|place| roster.is_new(place));
        if self.has_changed && committed > if is_join { roster.idle_until } else { roster.start } {
            self.has_changed = false;
            let stalled_ticks =
                stats.stalled_ticks - self.stalled_before.take().unwrap_or_default();
            stats.pauses.push(Pause { tick: roster.start, is_join, stalled_ticks });
        }
        let is_changing = is_troubled || self.has_changed;
        self.stalled_before =
            is_changing.then(|| self.stalled_before.unwrap_or(stats.stalled_ticks));
    }

    pub(crate) fn list_links<G: Game>(round: &Round<G>, Local { endpoint, stats, .. }: &mut Local) {
        let link = |Member { id, slots, .. }| LinkStats {
            slots: slots.iter().collect(),
            ping: endpoint.ping(id).unwrap_or_default(),
            route: endpoint.route(id),
            bytes_sent: endpoint.contact(id).map_or(0, |contact| contact.bytes_sent),
        };
        stats.links =
            round.others().iter().map(|place| link(round.roster.members[place])).collect();
    }

    pub(crate) fn measure_links<G: Game>(
        round: &Round<G>,
        Local { endpoint, stats, .. }: &mut Local,
    ) {
        for (link, id) in stats.links.iter_mut().zip(round.roster.ids(round.others())) {
            let Some(contact) = endpoint.contact(id) else { continue };
            stats.link_bytes += contact.bytes_sent.saturating_sub(link.bytes_sent);
            stats.link_time += endpoint.clock.elapsed;
            (link.bytes_sent, link.ping) =
                (contact.bytes_sent, contact.vitals.ping().unwrap_or_default());
            // One that has fallen silent, as after its goodbye, keeps the route that it had.
            if endpoint.clock.is_recent(contact.heard_at, QUIET) {
                link.route = endpoint.route(id);
            }
        }
    }
}
