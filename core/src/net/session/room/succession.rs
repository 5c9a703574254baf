//! Who hosts: following the best claim that is heard, and taking over when there is none.

use std::time::Duration;

use super::circle::Circle;
use super::host::Host;
use super::sheet::MAX_SHEET_BYTES;
use crate::codec::value;
use crate::net::session::local::Local;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Authority, Blob, Piece, Rejection, Sheet, require};
use crate::net::wire::transfer::Download;

/// How long a member leaves to each one that came before it to take over.
const TURN: Duration = Duration::from_millis(500);

pub(crate) enum Role {
    /// We know of no host yet. If the other side is a plain match, we never will.
    Caller,
    Follower(Following),
    Host(Host),
}

pub(crate) struct Following {
    pub(crate) host: Authority,
    /// The version of its sheet that we have, and a later one that is arriving.
    pub(crate) version: u32,
    arriving: Option<(u32, Download)>,
    /// When it last said that it hosts, or we were sent to it.
    claimed_at: Duration,
    pub(crate) lost_at: Option<Duration>,
}

impl Role {
    pub(crate) fn authority(&self) -> Option<Authority> {
        match self {
            Self::Caller => None,
            Self::Follower(following) => Some(following.host),
            Self::Host(host) => Some(host.authority),
        }
    }

    /// The claim to pass on, unless it has failed.
    pub(crate) fn live_authority(&self) -> Option<Authority> {
        self.authority()
            .filter(|_| !matches!(self, Self::Follower(Following { lost_at: Some(_), .. })))
    }

    /// Hears `from` a peer of a `claim`. Our own host's word goes, even if it names another.
    pub(crate) fn take_claim(&mut self, from: PeerId, claim: Authority, now: Duration) {
        let ours = self.live_authority();
        match self {
            Self::Follower(following) if following.host.id == claim.id && from == claim.id => {
                (following.host, following.claimed_at) = (claim, now);
            }
            _ if self.authority().is_some_and(|ours| ours.id == claim.id) => {}
            _ if ours.is_none_or(|ours| claim > ours || from == ours.id) => {
                *self = Self::Follower(Following {
                    host: claim,
                    version: 0,
                    arriving: None,
                    claimed_at: now,
                    lost_at: None,
                });
            }
            _ => {}
        }
    }
}

impl Following {
    /// Returns the sheet once all of a newer one has come.
    pub(crate) fn take_piece(
        &mut self,
        version: u32,
        piece: Piece,
    ) -> Result<Option<Sheet>, Rejection> {
        require(piece.total <= MAX_SHEET_BYTES)?;
        self.arriving.take_if(|(arriving, _)| *arriving < version);
        if version <= self.version || self.arriving.as_ref().is_some_and(|it| it.0 > version) {
            return Ok(None);
        }
        let (_, download) =
            self.arriving.get_or_insert_with(|| (version, Download::new(Blob::Sheet, 0)));
        download.take(piece)?;
        let Some((_, download)) = self.arriving.take_if(|(_, it)| it.is_complete()) else {
            return Ok(None);
        };
        let sheet: Sheet = value::read(&download.bytes).map_err(|_| Rejection::Malformed)?;
        require(sheet.is_valid() && sheet.version == version)?;
        self.version = version;
        Ok(Some(sheet))
    }

    /// Whether the host is gone, and it is our turn to take over.
    pub(crate) fn is_our_turn(
        &mut self,
        sheet: Option<&Sheet>,
        circle: &Circle,
        Local { endpoint, options, .. }: &Local,
    ) -> bool {
        let (now, timeout) = (endpoint.now(), options.silence_timeout);
        let is_there = |id| !circle.has_departed(id) && endpoint.heard_within(id, timeout);
        // One that we hear may have stopped hosting, or never have heard of us.
        let is_hosting = now < self.claimed_at + timeout
            || (is_there(self.host.id) && now < self.claimed_at + options.patience);
        let is_lost = circle.has_departed(self.host.id) || !is_hosting;
        self.lost_at = is_lost.then(|| self.lost_at.unwrap_or(now));
        let rows =
            sheet.iter().flat_map(|sheet| &sheet.rows).take_while(|row| row.id != endpoint.id);
        let seniors =
            rows.filter(|row| !row.is_plain && row.id != self.host.id && is_there(row.id));
        self.lost_at.is_some_and(|at| now >= at + TURN * seniors.count() as u32)
    }
}
