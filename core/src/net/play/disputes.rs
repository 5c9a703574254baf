//! A member's open inquests: one for each member that it differs from.

use std::time::Duration;

use super::inquest::Inquest;
use crate::game::Game;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Fetch, Piece, Rejection, Verdict};

/// An inquest stays open until nobody has asked for our evidence for this long.
const LINGER: Duration = Duration::from_secs(1);
/// It closes after this many times our patience, whoever still sends or asks.
const MAX_PATIENCES: u32 = 6;

pub(crate) struct Disputes<G: Game> {
    inquests: Vec<Inquest<G>>,
    asked_at: Option<Duration>,
}

impl<G: Game> Disputes<G> {
    pub(crate) fn new() -> Self {
        Self { inquests: Vec::new(), asked_at: None }
    }

    pub(crate) fn open(&mut self, inquest: Inquest<G>) {
        self.inquests.push(inquest);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.inquests.is_empty()
    }

    /// One who has noticed before we have differs from us where the others do.
    pub(crate) fn serve(&mut self, endpoint: &mut Endpoint, to: PeerId, fetch: &Fetch) -> Verdict {
        let own = self.inquests.iter().find(|inquest| inquest.other.id == to);
        let inquest = own.or(self.inquests.first()).ok_or(Rejection::Stale)?;
        self.asked_at = Some(endpoint.now());
        inquest.serve(endpoint, to, fetch)
    }

    pub(crate) fn take(&mut self, from: PeerId, piece: Piece, now: Duration) -> Verdict {
        let inquest = self.inquests.iter_mut().find(|inquest| inquest.other.id == from);
        inquest.ok_or(Rejection::Stale)?.take(piece, now)
    }

    /// Asks for what is missing, and returns an inquest that has it or has waited long enough.
    pub(crate) fn update(
        &mut self,
        endpoint: &mut Endpoint,
        patience: Duration,
    ) -> Option<Inquest<G>> {
        let clock = endpoint.clock;
        self.inquests.iter_mut().filter(|it| !it.has_their_state()).for_each(|it| it.ask(endpoint));
        let is_over = |inquest: &Inquest<G>| {
            let wait = if inquest.has_their_state() { LINGER } else { patience };
            let is_wanted = clock.is_recent(self.asked_at, LINGER);
            (clock.now > inquest.progressed_at + wait && !is_wanted)
                || clock.now > inquest.began_at + MAX_PATIENCES * patience
        };
        Some(self.inquests.remove(self.inquests.iter().position(is_over)?))
    }

    /// Closes them all now, those with the other side's state first.
    pub(crate) fn close(&mut self) -> Vec<Inquest<G>> {
        self.inquests.sort_by_key(|inquest| !inquest.has_their_state());
        std::mem::take(&mut self.inquests)
    }
}
