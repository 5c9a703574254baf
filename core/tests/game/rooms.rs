//! Sessions that meet online: their phases, their pauses, and their choices.

use std::time::Duration;

use foothold::Game;
use foothold::codec::{Decoder, Encoder};
use foothold::net::{Conditions, Match, MatchOptions, Room, RoomSettings, SimulatedNetwork};
use foothold::replay::RecordOptions;
use foothold::rules::{PlatformerGame, PlatformerRules, State, Turn};
use foothold::session::Phase::{self, *};
use foothold::session::{Session, Tape};
use foothold::sim::{Platformer, Setup};
use serde::{Deserialize, Serialize};

use crate::games::*;

/// A choice is a letter, and each stage notes the letters that it began with.
#[derive(Serialize, Deserialize)]
struct Letters;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Noted {
    chosen: [u8; 2],
    began_with: Vec<[u8; 2]>,
}

type Lettered = PlatformerGame<Letters>;

impl PlatformerRules for Letters {
    const ID: &str = "letters";
    type State = Noted;
    type Input = ();
    type Event = ();

    fn step(&self, _: &mut Noted, _: &mut Turn<'_, Self>) {}

    fn begin_stage(&self, state: &mut Noted, _: &mut Turn<'_, Self>) {
        state.began_with.push(state.chosen);
    }

    fn check_choice(_: &Lettered, _: &[u8]) -> Result<(), String> {
        Ok(())
    }

    fn apply_choice(_: &Lettered, state: &mut State<Noted>, slot: usize, choice: &[u8]) {
        state.own.chosen[slot] = choice[0];
    }
}

fn letters() -> Lettered {
    PlatformerGame::new(Letters, Platformer::new(corridor(), Setup::new(2)).unwrap()).unwrap()
}

/// A host, a guest, and whoever comes later.
struct Party {
    network: SimulatedNetwork,
    sessions: Vec<Session<Lettered>>,
    /// The phases that each has been through.
    phases: [Vec<Phase>; 3],
    watcher: Option<Session<Lettered>>,
    frame: u32,
}

impl Party {
    fn new(is_room: bool) -> Self {
        let link = Conditions::default().with_round_trip(Duration::from_millis(60));
        let network = SimulatedNetwork::new(link, 1);
        let [host, guest, watcher] = [(); 3].map(|()| network.transport());
        let [a, b] = ["a", "b"].map(|letter| MatchOptions::default().with_choices([letter]));
        let (address, plain) = (host.address(), MatchOptions::default());
        let [host, guest, watcher] = if is_room {
            let settings = RoomSettings::default().with_countdown(Duration::from_millis(200));
            let rooms = [
                Room::host(letters(), host, &a, settings),
                Room::join(address.clone(), guest, &b),
                Room::watch(address, watcher, &plain),
            ];
            rooms.map(|room| Session::in_room(room.unwrap()))
        } else {
            let peers = [
                Match::host(letters(), host, &plain.clone().with_longest_pause(Duration::MAX)),
                Match::join(address.clone(), guest, &plain),
                Match::watch(address, watcher, &plain),
            ];
            peers.map(|peer| Session::online(peer.unwrap()))
        };
        let (sessions, watcher) = (vec![host, guest], Some(watcher));
        Self { network, sessions, phases: Default::default(), watcher, frame: 0 }
    }

    fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * 60 {
            self.frame += 1;
            self.network.set_time(at(self.frame, 60));
            for (session, phases) in self.sessions.iter_mut().zip(&mut self.phases) {
                session.update(at(self.frame, 60), &[]);
                phases.push(session.phase());
                phases.dedup();
            }
        }
    }

    fn start(&mut self) {
        self.play(1);
        let rooms = self.sessions.iter_mut().filter_map(Session::room_mut);
        rooms.for_each(|room| room.set_ready(true));
        self.play(4);
    }

    fn let_watcher_in(&mut self) {
        self.sessions.extend(self.watcher.take());
        self.play(3);
    }

    fn now(&self) -> Vec<Phase> {
        self.sessions.iter().map(Session::phase).collect()
    }
}

#[test]
fn connecting_the_lobby_and_catching_up_are_told_apart() {
    for is_room in [false, true] {
        let mut party = Party::new(is_room);
        party.start();
        party.let_watcher_in();
        let [host, guest, watcher] = &party.phases;
        assert_eq!(party.now(), [Running; 3]);
        assert!(host[0] == Lobby && !host.contains(&Connecting), "{host:?}");
        assert!(guest[0] == Connecting && guest.contains(&Lobby), "{guest:?}");
        assert!(watcher[0] == Connecting && watcher.contains(&CatchingUp), "{watcher:?}");
    }
}

#[test]
fn a_player_pauses_everyone_and_a_spectator_is_told_that_it_cannot() {
    for is_room in [false, true] {
        let mut party = Party::new(is_room);
        assert_eq!(obeyed(&mut party.sessions[0]), "record");
        party.start();
        party.let_watcher_in();
        assert!(!party.sessions[2].set_paused(true) && party.sessions[1].set_paused(true));
        party.play(2);
        assert!(party.sessions[1].set_paused(true) && !party.sessions[2].set_paused(false));
        party.play(1);
        assert_eq!(party.now(), [Paused; 3]);
        assert!(party.sessions[0].set_paused(false));
        party.play(2);
        assert_eq!(party.now(), [Running; 3]);
    }
}

#[test]
fn the_first_stage_begins_once_and_with_a_rooms_choices() {
    let (mut party, tape) = (Party::new(true), Tape::new());
    party.sessions[0].record_to(tape.clone(), &RecordOptions::default());
    party.start();
    party.let_watcher_in();
    for session in party.sessions {
        assert_eq!(session.state().unwrap().own.began_with, [*b"ab"]);
        session.finish().unwrap();
    }
    let replay = open::<Lettered>(&tape.bytes());
    assert!(replay.verdict().is_ok(), "{}", replay.verdict());
    assert_eq!(replay.seek(1).state().own.began_with, [*b"ab"]);
}

#[test]
fn a_later_choice_does_not_begin_the_stage_again() {
    let (game, idle) = (letters(), [Some(Default::default()); 2]);
    let mut state = game.start();
    for (slot, letter) in [b"a", b"b"].into_iter().enumerate() {
        game.apply_choice(&mut state, slot, letter);
        // What is chosen must survive being stored.
        let mut out = Encoder::new();
        game.encode_state(&state, &mut out);
        state = game.decode_state(&mut Decoder::new(out.as_bytes())).unwrap();
        game.step(&mut state, &idle, &mut Vec::new());
    }
    assert_eq!((state.world.tick(), state.own.chosen), (2, *b"ab"));
    assert_eq!(state.own.began_with, [*b"a\0"]);
}
