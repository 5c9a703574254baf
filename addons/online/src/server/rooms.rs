//! Who is in which room.

use std::collections::HashMap;
use std::time::Instant;

use tokio::sync::{mpsc, watch};
use tracing::info;

use super::limits::{MAX_MEMBERS, MAX_ROOMS, PING_INTERVAL, QUEUED_PARCELS};
use crate::RoomCode;
use crate::protocol::{Entry, MemberId, Parcel, Refusal};

/// A room lasts while someone is in it. Those who lost their connection open it again.
#[derive(Default)]
pub(super) struct Rooms {
    rooms: HashMap<RoomCode, Room>,
    seats_given: u64,
}

#[derive(Default)]
struct Room {
    members: Vec<Member>,
    roll: watch::Sender<Vec<MemberId>>,
}

struct Member {
    seat: Seat,
    heard_at: Instant,
    parcels: mpsc::Sender<Vec<u8>>,
}

/// One connection's place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seat {
    pub(super) room: RoomCode,
    pub(super) rank: u32,
    id: MemberId,
    /// Tells a member's new connection from the one that it replaced.
    number: u64,
}

/// What there is to tell one member.
pub(super) struct Mailbox {
    pub(super) roll: watch::Receiver<Vec<MemberId>>,
    pub(super) parcels: mpsc::Receiver<Vec<u8>>,
}

impl Rooms {
    pub(super) fn len(&self) -> usize {
        self.rooms.len()
    }

    pub(super) fn members(&self) -> usize {
        self.rooms.values().map(|room| room.members.len()).sum()
    }

    pub(super) fn has(&self, code: RoomCode) -> bool {
        self.rooms.contains_key(&code)
    }

    pub(super) fn enter(
        &mut self,
        id: MemberId,
        entry: Entry,
        now: Instant,
    ) -> Result<(Seat, Mailbox), Refusal> {
        let (code, rank) = match entry {
            Entry::Open(Some(code)) if self.has(code) => return Err(Refusal::CodeTaken),
            Entry::Join(code) if !self.has(code) => return Err(Refusal::NoSuchRoom),
            Entry::Open(None) => (self.unused_code().ok_or(Refusal::ServerFull)?, None),
            Entry::Open(Some(code)) | Entry::Join(code) => (code, None),
            Entry::Return { room, rank } => (room, Some(rank)),
        };
        if !self.has(code) {
            if self.len() >= MAX_ROOMS {
                return Err(Refusal::ServerFull);
            }
            info!(rooms = self.len() + 1, "a room opened");
        }
        let room = self.rooms.entry(code).or_default();
        room.members.retain(|member| member.seat.id != id);
        if room.members.len() >= MAX_MEMBERS {
            return Err(Refusal::RoomFull);
        }
        self.seats_given += 1;
        let rank = rank.unwrap_or_else(|| room.next_rank());
        let seat = Seat { room: code, rank, id, number: self.seats_given };
        let (sender, parcels) = mpsc::channel(QUEUED_PARCELS);
        room.members.push(Member { seat, heard_at: now, parcels: sender });
        room.call_roll(now);
        Ok((seat, Mailbox { roll: room.roll.subscribe(), parcels }))
    }

    pub(super) fn leave(&mut self, seat: Seat, now: Instant) {
        let Some(room) = self.rooms.get_mut(&seat.room) else { return };
        room.members.retain(|member| member.seat != seat);
        room.call_roll(now);
        if room.members.is_empty() {
            self.rooms.remove(&seat.room);
            info!(rooms = self.len(), "a room closed");
        }
    }

    /// Notes a sign of life, and passes its parcel on if that is for someone in the same room.
    pub(super) fn hear(&mut self, seat: Seat, parcel: Option<Parcel>, now: Instant) {
        let Some(room) = self.rooms.get_mut(&seat.room) else { return };
        let Some(sender) = room.members.iter_mut().find(|it| it.seat == seat) else { return };
        sender.heard_at = now;
        if let Some(parcel) = parcel
            && let Some(receiver) = room.members.iter().find(|it| it.seat.id == parcel.member)
            && let Ok(place) = receiver.parcels.try_reserve()
        {
            place.send(Parcel { member: seat.id, ..parcel }.to_bytes());
        }
    }

    fn unused_code(&self) -> Option<RoomCode> {
        loop {
            let mut entropy = [0; 8];
            getrandom::getrandom(&mut entropy).ok()?;
            let code = RoomCode::from_entropy(u64::from_le_bytes(entropy));
            if !self.has(code) {
                return Some(code);
            }
        }
    }
}

impl Room {
    fn next_rank(&self) -> u32 {
        self.members.iter().map(|member| member.seat.rank.saturating_add(1)).max().unwrap_or(0)
    }

    /// A newcomer calls the first on the roll, so one who may have crashed goes last.
    fn call_roll(&mut self, now: Instant) {
        self.members.sort_by_key(|it| (now > it.heard_at + 3 * PING_INTERVAL, it.seat.rank));
        self.roll.send_replace(self.members.iter().map(|member| member.seat.id).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roll(mailbox: &Mailbox) -> Vec<u64> {
        mailbox.roll.borrow().iter().map(|member| member.0).collect()
    }

    #[test]
    fn rooms_and_their_members_are_limited() {
        let (mut rooms, now) = (Rooms::default(), Instant::now());
        let mut enter = |id, entry| rooms.enter(MemberId(id), entry, now).map(|(seat, _)| seat);
        let seats: Vec<_> = (0..MAX_ROOMS).map(|_| enter(0, Entry::Open(None)).unwrap()).collect();
        assert_eq!(enter(0, Entry::Open(None)), Err(Refusal::ServerFull));

        let room = seats[0].room;
        (1..MAX_MEMBERS as u64).for_each(|id| assert!(enter(id, Entry::Join(room)).is_ok()));
        assert_eq!(enter(999, Entry::Join(room)), Err(Refusal::RoomFull));
        assert!(enter(5, Entry::Return { room, rank: 5 }).is_ok(), "it replaces itself");
    }

    #[test]
    fn the_roll_keeps_its_order_through_a_restart_and_puts_the_silent_last() {
        let (mut rooms, now) = (Rooms::default(), Instant::now());
        let room = "ABCDEF".parse().unwrap();
        let (second, _) = rooms.enter(MemberId(2), Entry::Return { room, rank: 1 }, now).unwrap();
        rooms.enter(MemberId(1), Entry::Return { room, rank: 0 }, now).unwrap();
        assert_eq!(roll(&rooms.enter(MemberId(3), Entry::Join(room), now).unwrap().1), [1, 2, 3]);

        let later = now + 5 * PING_INTERVAL;
        rooms.hear(second, None, later);
        let (_, mailbox) = rooms.enter(MemberId(4), Entry::Join(room), later).unwrap();
        assert_eq!(roll(&mailbox), [2, 4, 1, 3]);
    }

    #[test]
    fn a_replaced_connection_does_not_take_its_successor_along() {
        let (mut rooms, now) = (Rooms::default(), Instant::now());
        let (old, _) = rooms.enter(MemberId(1), Entry::Open(None), now).unwrap();
        let entry = Entry::Return { room: old.room, rank: old.rank };
        let (new, _) = rooms.enter(MemberId(1), entry, now).unwrap();
        rooms.leave(old, now);
        assert_eq!((rooms.len(), rooms.members()), (1, 1));
        rooms.leave(new, now);
        assert_eq!(rooms.len(), 0);
    }
}
