//! Everyone that a member knows of: those on its sheet, and those who have lately dropped off it.

use std::collections::VecDeque;
use std::time::Duration;

use super::sheet::MAX_REMEMBERED;
use crate::net::transport::Address;
use crate::net::wire::contact::Tie;
use crate::net::wire::endpoint::Endpoint;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Sheet;

/// For how long we go on calling a member that fell silent, so that a room that split grows together.
const MEMORY: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct Circle {
    /// Each with its name, and the time that it was last on the sheet.
    known: Vec<(PeerId, String, Duration)>,
    /// Those who have said farewell, whatever a late datagram of theirs says.
    departed: VecDeque<PeerId>,
}

impl Circle {
    pub(crate) fn update(&mut self, sheet: &Sheet, endpoint: &mut Endpoint) {
        let (me, now) = (endpoint.id, endpoint.now());
        for row in sheet.rows.iter().filter(|row| row.id != me && !row.is_plain) {
            let name = row.players.first().map_or("", |player| &player.name);
            match self.known.iter_mut().find(|known| known.0 == row.id) {
                Some((_, old, at)) if old == name => *at = now,
                Some(known) => *known = (row.id, name.to_owned(), now),
                None => self.known.push((row.id, name.to_owned(), now)),
            }
        }
        for &(id, _) in sheet.addresses.iter().filter(|(id, _)| *id != me) {
            if self.name(id).is_none() && sheet.row(id).is_none() {
                self.known.push((id, String::new(), now.saturating_sub(MEMORY / 2)));
            }
        }
        let mut surplus = self.known.len().saturating_sub(MAX_REMEMBERED);
        self.known.retain(|&(id, _, at)| {
            let is_surplus = at < now && surplus > 0;
            surplus -= usize::from(is_surplus);
            now < at + MEMORY
                && !is_surplus
                && !self.departed.contains(&id)
                && !sheet.banned.contains(&id)
        });
        for &(id, _, at) in &self.known {
            endpoint.keep_in_touch(id, if at == now { Tie::Mesh } else { Tie::Feed });
        }
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = PeerId> {
        self.known.iter().map(|known| known.0)
    }

    pub(crate) fn addresses(&self, endpoint: &Endpoint) -> Vec<(PeerId, Address)> {
        self.ids().filter_map(|id| Some((id, endpoint.address_of(id)?.clone()))).collect()
    }

    pub(crate) fn name(&self, id: PeerId) -> Option<&str> {
        self.known.iter().find(|known| known.0 == id).map(|known| &*known.1)
    }

    pub(crate) fn take_farewell(&mut self, id: PeerId) {
        if !self.has_departed(id) {
            self.departed.truncate(MAX_REMEMBERED);
            self.departed.push_front(id);
        }
    }

    pub(crate) fn has_departed(&self, id: PeerId) -> bool {
        self.departed.contains(&id)
    }
}
