//! What a player does when states differ.

use super::{Phase, Player};
use crate::game::Game;
use crate::net::play::inquest::Inquest;
use crate::net::play::round::accord::Ruling;
use crate::net::session::end::End;
use crate::net::session::local::{Local, Next};
use crate::net::session::stats::{DropCause, Dropout};
use crate::net::stream::history::History;
use crate::replay::DesyncReport;

impl<G: Game> Player<G> {
    /// Opens an inquest on each member that differs, and lets guests have what nobody disputes.
    pub(super) fn compare_states(&mut self, local: &mut Local, history: &mut History<G>) {
        while let Some((other, tick)) = self.round.find_desync(&history.simulation) {
            self.disputes.open(Inquest::new(other, tick, &history.simulation, local.now()));
        }
        history.simulation.forget_agreed(self.round.agreed_by(self.round.others()));
        if matches!(self.phase, Phase::Desynced) {
            return;
        }
        self.ruling = self.round.rule();
        match self.ruling {
            Ruling::Sound => {
                let present = self.round.those(|link| !link.has_left) - self.silent(local);
                history.tape.agree_through(self.round.agreed_by(present));
            }
            Ruling::Open => {}
            Ruling::Lost => self.phase = Phase::Desynced,
        }
    }

    pub(super) fn hold_inquests(
        &mut self,
        local: &mut Local,
        history: &History<G>,
    ) -> Option<Next> {
        let inquest = self.disputes.update(&mut local.endpoint, local.options.patience)?;
        if matches!(self.phase, Phase::Desynced) {
            return Some(Next::End(self.end_in_desync(&inquest, local, history)));
        }
        local.desyncs.push(report(&inquest, local, history));
        None
    }

    pub(super) fn end_in_desync(
        &mut self,
        inquest: &Inquest<G>,
        local: &mut Local,
        history: &History<G>,
    ) -> End {
        self.disputes.close();
        // Nobody but a majority plays on after a desync.
        if self.successor.as_ref().is_some_and(|next| next.place_of(local.endpoint.id).is_none()) {
            local
                .stats
                .dropouts
                .push(Dropout { tick: history.committed(), cause: DropCause::Outvoted });
        }
        let report = report(inquest, local, history);
        local.desyncs.push(report.clone());
        End::Desynced(report.into())
    }

    /// Reports on the inquests that are still open, and gives the end if one is ours.
    pub(crate) fn close_inquests(
        &mut self,
        local: &mut Local,
        history: &History<G>,
    ) -> Option<End> {
        for inquest in self.disputes.close() {
            if matches!(self.phase, Phase::Desynced) {
                return Some(self.end_in_desync(&inquest, local, history));
            }
            local.desyncs.push(report(&inquest, local, history));
        }
        None
    }
}

fn report<G: Game>(inquest: &Inquest<G>, local: &Local, history: &History<G>) -> DesyncReport {
    let committed = &history.simulation.timeline.confirmed().state;
    inquest.report(history.game(), &local.slots, committed, local.options.limits)
}
