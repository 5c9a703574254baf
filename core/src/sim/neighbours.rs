//! Finding the bodies near a box between two steps, so that a call for each of many bodies does not
//! try every pair.

use super::census::{Census, Searches};
use super::{Body, BodyId, Event, World, price};
use crate::game::work::spend_on;
use crate::math::{Fx, Rect};

/// Searches that try every body, before a census is worth taking.
const PLAIN_SEARCHES: u8 = 4;
/// No census is worth taking of so few.
const FEW_BODIES: usize = 32;

impl<E: From<Event>> World<'_, E> {
    /// Calls `found` with each living body that has an image touching `area`, some maybe twice, and
    /// with others.
    pub(super) fn visit_bodies(&mut self, area: Rect, mut found: impl FnMut(&Self, BodyId, &Body)) {
        let extras = self.state.extras.len();
        match &mut self.searches {
            Searches::ByCensus => {}
            Searches::Plain(PLAIN_SEARCHES..) if extras > FEW_BODIES => self.take_census(),
            Searches::Plain(count) => {
                *count = count.saturating_add(1);
                if spend_on(extras, price::SWEEP) {
                    self.state.bodies().for_each(|(id, body)| found(self, id, body));
                }
                return;
            }
        }
        let mut offer = |id| self.state.body(id).into_iter().for_each(|body| found(self, id, body));
        (0..self.state.players.len()).map(BodyId::Player).for_each(&mut offer);
        if let Some(Census { grid, ids, .. }) = self.state.scratch.census() {
            grid.visit(self.level(), area.grown(Fx::EPSILON), |item, _| offer(ids[item]));
        }
    }

    fn take_census(&mut self) {
        let (census, extras) = (&mut self.state.scratch.get().census, &self.state.extras);
        census.grid.fill(extras.iter().map(|extra| extra.body.rect));
        census.ids.clear();
        census.ids.extend(extras.iter().map(|extra| extra.id()));
        (census.room, self.searches) = (2 * extras.len(), Searches::ByCensus);
    }

    /// Whatever puts a body somewhere between two steps must call this.
    pub(super) fn note_place(&mut self, id: BodyId) {
        let Some(rect) = self.state.body(id).map(Body::rect) else { return };
        let census = &mut self.state.scratch.get().census;
        match self.searches {
            Searches::ByCensus if census.ids.len() < census.room => {
                census.grid.add(rect);
                census.ids.push(id);
            }
            Searches::ByCensus => self.searches = Searches::Plain(PLAIN_SEARCHES),
            Searches::Plain(_) => {}
        }
    }
}
