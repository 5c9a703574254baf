//! Members of a room that a test drives itself, at 60 frames a second.

use std::ops::{Index, IndexMut};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use foothold::net::{
    Address, Conditions, End, Match, MatchOptions, Room, RoomEvent, RoomPhase, RoomSettings,
    SimulatedNetwork,
};
use foothold::replay::RecordOptions;

use crate::common::Tally;
use crate::support::{SECOND, Tap, Tape};

pub(crate) const MATCH_TICKS: u32 = 240;

pub(crate) struct Evening {
    pub(crate) network: SimulatedNetwork,
    pub(crate) members: Vec<Person>,
    pub(crate) now: Duration,
    pub(crate) deadline: Duration,
    seed: u64,
}

pub(crate) struct Person {
    pub(crate) room: Room<Tally>,
    pub(crate) address: Address,
    pub(crate) tap: Tap,
    pub(crate) has_crashed: bool,
    pub(crate) events: Vec<RoomEvent>,
    pub(crate) matches: Vec<Match<Tally>>,
    pub(crate) files: Arc<Mutex<Vec<Tape>>>,
}

pub(crate) fn named(name: &str) -> MatchOptions {
    MatchOptions::default().with_names([name])
}

impl Evening {
    /// A room for four, whose host is member 0.
    pub(crate) fn new(conditions: Conditions, settings: RoomSettings) -> Self {
        Self::seeded(conditions, settings, 1, &named("0").with_last_tick(MATCH_TICKS))
    }

    pub(crate) fn seeded(
        conditions: Conditions,
        settings: RoomSettings,
        seed: u64,
        options: &MatchOptions,
    ) -> Self {
        let network = SimulatedNetwork::new(conditions, seed);
        let mut evening = Self {
            network,
            members: Vec::new(),
            now: Duration::ZERO,
            deadline: 200 * SECOND,
            seed,
        };
        evening.add(options, |wire, options| {
            Room::host(Tally::endless(4), wire, options, settings).unwrap()
        });
        evening
    }

    /// With this many members, who are all in.
    pub(crate) fn of(count: usize, conditions: Conditions, settings: RoomSettings) -> Self {
        let mut evening = Self::new(conditions, settings);
        for index in 1..count {
            evening.join(0, &named(&index.to_string()));
            evening.run_until(|it| {
                it.present().all(|one| one.room.seats().iter().flatten().count() > index)
            });
        }
        evening.run_until(|it| it.present().all(|one| one.room.current().game().is_some()));
        evening
    }

    pub(crate) fn join(&mut self, through: usize, options: &MatchOptions) -> usize {
        let address = self.members[through].address.clone();
        self.add(options, |wire, options| Room::join(address, wire, options).unwrap())
    }

    pub(crate) fn watch(&mut self, through: usize, options: &MatchOptions) -> usize {
        let address = self.members[through].address.clone();
        self.add(options, |wire, options| Room::watch(address, wire, options).unwrap())
    }

    fn add(
        &mut self,
        options: &MatchOptions,
        make: impl FnOnce(Tap, &MatchOptions) -> Room<Tally>,
    ) -> usize {
        let (wire, files) = (Tap::on(self.network.transport()), Arc::<Mutex<Vec<Tape>>>::default());
        let (address, shelf) = (wire.address(), Arc::clone(&files));
        let mut room = make(
            wire.clone(),
            &options.clone().with_test_seed(self.seed << 8 | self.members.len() as u64),
        );
        let open = move |_| {
            let file = Tape::default();
            shelf.lock().unwrap().push(file.clone());
            Ok(file)
        };
        room.record_with(open, &RecordOptions::default());
        let (events, matches) = Default::default();
        self.members.push(Person {
            room,
            address,
            tap: wire,
            has_crashed: false,
            events,
            matches,
            files,
        });
        self.members.len() - 1
    }

    pub(crate) fn present(&self) -> impl Iterator<Item = &Person> {
        self.members.iter().filter(|person| person.is_present())
    }

    pub(crate) fn frame(&mut self) {
        self.now += Duration::from_nanos(16_666_667);
        assert!(
            self.now < self.deadline,
            "it hangs: {:#?}",
            self.present().map(|it| format!("{:?}", it.room)).collect::<Vec<_>>()
        );
        self.network.set_time(self.now);
        for person in self.members.iter_mut().filter(|person| person.is_present()) {
            let Some(now) = self.network.clock(&person.address) else { continue };
            person.room.update(now, &[(now.as_millis() / 100 % 4) as u8; 2]);
            person.events.extend_from_slice(person.room.events());
            person.matches.extend(person.room.take_previous());
        }
    }

    pub(crate) fn run_for(&mut self, duration: Duration) {
        let end = self.now + duration;
        self.run_until(|evening| evening.now >= end);
    }

    /// Returns how long it took.
    pub(crate) fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Duration {
        let began = self.now;
        while !is_done(self) {
            self.frame();
        }
        self.now - began
    }

    /// Everyone says that they are ready. Returns how long it takes until all who have a seat play.
    pub(crate) fn start(&mut self) -> Duration {
        self.members.iter_mut().for_each(|person| person.room.set_ready(true));
        let is_waiting = |it: &Person| {
            !it.room.current().local_slots().is_empty() && !it.room.current().status().is_playing()
        };
        self.run_until(|it| {
            it.present().all(|one| one.room.phase() == RoomPhase::Playing && !is_waiting(one))
        })
    }

    /// Runs until all are back in the lobby, having finished alike.
    #[track_caller]
    pub(crate) fn finish(&mut self) {
        self.run_until(|it| it.present().all(|one| one.room.phase() == RoomPhase::Lobby));
        let ends: Vec<_> = self
            .present()
            .map(|it| it.matches.last().map(|last| (last.end(), last.checksum())))
            .collect();
        assert!(
            ends.iter().all(|end| *end == ends[0] && end.unwrap().0 == Some(&End::Finished)),
            "{ends:?}"
        );
    }

    pub(crate) fn end_of(&mut self, member: usize) -> End {
        self.run_until(|it| it[member].end().is_some());
        self[member].end().unwrap().clone()
    }

    /// Whether all see the same room, with one host, and it has exactly them in it.
    pub(crate) fn agrees(&self) -> bool {
        let view = |it: &Person| {
            let members = it.room.members().into_iter().map(|it| (it.id, it.slots, it.is_host));
            let seats = it
                .room
                .seats()
                .into_iter()
                .map(|seat| seat.map(|it| (it.name, it.choice, it.is_ready, it.ping)));
            (members.collect::<Vec<_>>(), seats.collect::<Vec<_>>())
        };
        let views: Vec<_> = self.present().map(view).collect();
        views.iter().all(|it| *it == views[0] && it.0.len() == views.len())
            && self.present().filter(|it| it.room.is_host()).count() == views.len().min(1)
    }

    pub(crate) fn names(&self, member: usize) -> Vec<Option<String>> {
        self[member].seats().into_iter().map(|seat| Some(seat?.name)).collect()
    }
}

impl Person {
    pub(crate) fn is_present(&self) -> bool {
        !self.has_crashed && self.room.end().is_none()
    }

    pub(crate) fn file(&self, index: usize) -> Tape {
        self.files.lock().unwrap()[index].clone()
    }
}

impl Index<usize> for Evening {
    type Output = Room<Tally>;

    fn index(&self, member: usize) -> &Room<Tally> {
        &self.members[member].room
    }
}

impl IndexMut<usize> for Evening {
    fn index_mut(&mut self, member: usize) -> &mut Room<Tally> {
        &mut self.members[member].room
    }
}
