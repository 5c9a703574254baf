//! What every connection shares.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::watch;

use super::ServerOptions;
use super::callers::{Caller, Callers};
use super::rooms::{Mailbox, Rooms, Seat};
use crate::protocol::{Entry, MemberId, Refusal};

pub(super) struct House {
    pub(super) options: ServerOptions,
    /// Each member's connection holds a receiver, so the server can wait for their goodbyes.
    pub(super) is_closing: watch::Sender<bool>,
    rooms: Mutex<Rooms>,
    callers: Mutex<Callers>,
}

impl House {
    pub(super) fn new(options: ServerOptions) -> Self {
        let (rooms, callers) = Default::default();
        Self { options, is_closing: watch::Sender::new(false), rooms, callers }
    }

    pub(super) fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn callers(&self) -> MutexGuard<'_, Callers> {
        self.callers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn closing(mut is_closing: watch::Receiver<bool>) {
        let _ = is_closing.wait_for(|&is_closing| is_closing).await;
    }

    /// Every way of naming a code tells whether it is in use, so naming an unused one is a guess.
    /// Past the limit a right code is refused too, or the refusal would tell it from a wrong one.
    pub(super) fn enter(
        &self,
        caller: Caller,
        member: MemberId,
        entry: Entry,
    ) -> Result<(Seat, Mailbox), Refusal> {
        let (mut rooms, mut callers, now) = (self.rooms(), self.callers(), Instant::now());
        if let Entry::Open(Some(room)) | Entry::Join(room) | Entry::Return { room, .. } = entry {
            if !callers.may_guess(caller, now) {
                return Err(Refusal::TooManyTries);
            }
            if !rooms.has(room) {
                callers.count_guess(caller, now);
            }
        }
        rooms.enter(member, entry, now)
    }
}
