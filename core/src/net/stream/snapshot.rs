//! What lets a latecomer start near the present, however long the match has been.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::error::FeedError;
use crate::codec::value;
use crate::game::{self, Game, Tick};
use crate::net::wire::message::{Fingerprint, MAX_NAME_BYTES, SnapshotOffer, blob_checksum};
use crate::replay::{Bookmark, Budget, Limits, Note};

/// A download has this long to finish, less one interval.
const KEPT: usize = 4;
pub(crate) const SNAPSHOT_INTERVAL_SECONDS: u32 = 5;

/// What the stream's notes have said so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Facts {
    /// By slot.
    pub(crate) names: Vec<String>,
    pub(crate) no_majority_from: Option<Tick>,
}

impl Facts {
    pub(crate) fn take(&mut self, note: &Note) {
        match note {
            Note::Name { slot, name } => {
                self.names
                    .get_mut(usize::from(*slot))
                    .into_iter()
                    .for_each(|it| it.clone_from(name));
            }
            &Note::NoMajority { from } => {
                self.no_majority_from = self.no_majority_from.or(Some(from));
            }
            Note::Choice(_) => {}
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) place: Bookmark,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) facts: Facts,
    pub(crate) state: Vec<u8>,
}

impl Snapshot {
    /// Reads what was downloaded for `offer`, and its state.
    pub(crate) fn open<G: Game>(
        game: &G,
        offer: SnapshotOffer,
        bytes: &[u8],
        limits: Limits,
    ) -> Result<(Self, G::State), FeedError> {
        let damaged = |why: &dyn fmt::Display| {
            FeedError::unreadable(format_args!(
                "the state of tick {} is unusable: {why}",
                offer.tick
            ))
        };
        if blob_checksum(bytes) != offer.checksum {
            return Err(damaged(&"it does not have its checksum"));
        }
        let snapshot: Self = value::read(bytes).map_err(|error| damaged(&error))?;
        let names = &snapshot.facts.names;
        if (snapshot.place.tick, snapshot.place.offset) != (offer.tick, offer.offset)
            || names.len() != game.players()
            || names.iter().any(|name| name.len() > MAX_NAME_BYTES)
        {
            return Err(damaged(&"it is not the one that was offered"));
        }
        let decode = || game::decode_state(game, &snapshot.state);
        let state = Budget::new(limits, bytes.len() as u64).load("it", decode);
        let state = state.map_err(|error| damaged(&error))?.map_err(|error| damaged(&error))?;
        Ok((snapshot, state))
    }
}

/// The last few, encoded, oldest first.
#[derive(Default)]
pub(crate) struct Snapshots(VecDeque<(SnapshotOffer, Vec<u8>)>);

impl Snapshots {
    pub(crate) fn keep(&mut self, snapshot: &Snapshot) {
        let oldest = (self.0.len() == KEPT).then(|| self.0.pop_front()).flatten();
        let mut bytes = oldest.map(|(_, bytes)| bytes).unwrap_or_default();
        bytes.clear();
        value::write(snapshot, &mut bytes);
        let Bookmark { tick, offset, .. } = snapshot.place;
        let offer = SnapshotOffer {
            tick,
            offset,
            bytes: bytes.len() as u32,
            checksum: blob_checksum(&bytes),
        };
        self.0.push_back((offer, bytes));
    }

    /// The newest that is no later than tick `agreed`.
    pub(crate) fn offer(&self, agreed: Tick) -> Option<SnapshotOffer> {
        self.0.iter().map(|&(offer, _)| offer).rfind(|offer| offer.tick <= agreed)
    }

    pub(crate) fn bytes(&self, tick: Tick) -> Option<&[u8]> {
        self.0.iter().find(|(offer, _)| offer.tick == tick).map(|(_, bytes)| &bytes[..])
    }
}
