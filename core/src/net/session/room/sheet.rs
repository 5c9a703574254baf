//! Reading and checking a room's sheet.

use crate::game::MAX_PLAYERS;
use crate::net::membership::roster::LAST_TICK;
use crate::net::wire::envelope::{MatchId, PeerId};
use crate::net::wire::message::{Entrant, RoomStage, Row, Sheet, Start};
use crate::net::wire::set::Set;

/// Eight players, and spectators.
pub const MAX_ROOM_MEMBERS: usize = 32;
/// Members, and those who have lately fallen silent.
pub(crate) const MAX_REMEMBERED: usize = 64;
pub(crate) const MAX_BANNED: usize = 64;
/// Above the largest valid sheet.
pub(crate) const MAX_SHEET_BYTES: u32 = 32 << 10;

impl Sheet {
    pub(crate) fn row(&self, id: PeerId) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == id)
    }

    pub(crate) fn seated(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.slots.is_empty())
    }

    pub(crate) fn taken(&self) -> Set {
        self.rows.iter().fold(Set::EMPTY, |slots, row| slots | row.slots)
    }

    pub(crate) fn free(&self) -> Set {
        Set::below(self.slots.into()) - self.taken()
    }

    /// Players whose slots the new game lacks lose them.
    pub(crate) fn set_game(&mut self, (game, slots): ([u8; 8], u8)) {
        (self.game, self.slots) = (game, slots);
        for row in self.rows.iter_mut().filter(|row| !Set::below(slots.into()).covers(row.slots)) {
            row.slots = Set::EMPTY;
        }
    }

    pub(crate) fn needed_players(&self) -> usize {
        self.rules.min_players.min(self.slots).into()
    }

    /// How many more must take a seat before the rules let a match start.
    pub(crate) fn missing_players(&self) -> usize {
        match self.rules.start {
            Start::WhenFull => self.free().len(),
            _ => self.needed_players().saturating_sub(self.taken().len()),
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.stage, RoomStage::Playing(..))
    }

    /// Whether the room ends with the match that it names.
    pub(crate) fn is_last_match(&self) -> bool {
        self.rules.matches.is_some_and(|matches| self.played.saturating_add(1) >= matches)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let fits = |(index, row): (usize, &Row)| {
            Entrant::are_valid(&row.players)
                && [0, row.players.len()].contains(&row.slots.len())
                && self.rows[..index].iter().all(|other| other.id != row.id)
        };
        (1..=MAX_PLAYERS).contains(&usize::from(self.slots))
            && self.rows.len() <= MAX_ROOM_MEMBERS
            && self.addresses.len() <= MAX_REMEMBERED
            && self.banned.len() <= MAX_BANNED
            && self.rows.iter().enumerate().all(fits)
            && self.rows.iter().map(|row| row.slots.len()).sum::<usize>() == self.taken().len()
            && Set::below(self.slots.into()).covers(self.taken())
            && self.match_id != MatchId::ANY
            && self.last_tick <= LAST_TICK
            && self.version.max(self.next_rank).max(self.played) < 1 << 31
    }
}

impl Row {
    pub(crate) fn name(&self) -> String {
        self.players.first().map(|player| player.name.clone()).unwrap_or_default()
    }
}
