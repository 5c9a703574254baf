//! Sessions that come and go.

use std::time::Duration;

use bevy_app::{App, AppExit, Last};
use bevy_ecs::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::Level;
use foothold::net::{Conditions, Match, MatchOptions, SimulatedNetwork};
use foothold::replay::{Ending, Limits, RecordOptions, Replay};
use foothold::rules::{SerdeGame, SerdeRules};
use foothold::session::{Session, Tape};
use foothold::sim::{EventKind, Input, Platformer, Setup};
use serde::{Deserialize, Serialize};

use crate::{Entered, Heard, count, frame_time, play, running, session, state};

fn arena() -> Platformer {
    Platformer::new(Level::built_in("arena").unwrap(), Setup::new(2)).unwrap()
}

fn recorded(mut session: Session<Platformer>) -> (App, Tape) {
    let tape = Tape::new();
    session.record_to(tape.clone(), &RecordOptions::default());
    (running(session, 60), tape)
}

fn finished(tape: &Tape) -> Replay<Platformer> {
    let replay = Replay::open(&tape.bytes()[..], Limits::default()).unwrap();
    assert!(replay.verdict().is_ok(), "{}", replay.verdict());
    assert!(matches!(replay.info().ending, Some(Ending::Stopped | Ending::Left)));
    replay
}

/// The guest goes by `leave` after a second. The host must hear of it well before a timeout.
fn assert_says_goodbye(leave: fn(&mut App)) {
    let link = Conditions::default().with_round_trip(Duration::from_millis(60));
    let (network, options) = (SimulatedNetwork::new(link, 1), MatchOptions::default());
    let socket = network.transport();
    let guest = Match::join(socket.address(), network.transport(), &options).unwrap();
    let (mut guest, tape) = recorded(Session::online(guest));
    let mut host = running(Session::online(Match::host(arena(), socket, &options).unwrap()), 60);
    assert_eq!((state(&host), state(&guest)), (SessionState::Lobby, SessionState::Connecting));
    for frame in 1..110 {
        network.set_time(frame_time(60) * frame);
        if frame == 80 {
            leave(&mut guest);
        }
        host.update();
        if guest.should_exit().is_none() {
            guest.update();
        }
    }
    let heard = &host.world().resource::<Heard<Platformer>>().0;
    assert!(heard.iter().any(|it| it.event.kind == EventKind::PlayerLeft));
    assert!(finished(&tape).info().ticks > 20);
}

#[test]
fn an_app_that_exits_in_its_last_schedule_says_goodbye_and_finishes_its_replay() {
    assert_says_goodbye(|app| {
        app.add_systems(Last, |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success));
    });
}

#[test]
fn so_does_one_that_removes_its_session() {
    assert_says_goodbye(|app| _ = app.world_mut().remove_resource::<FootholdSession<Platformer>>());
}

#[test]
fn an_app_that_is_only_dropped_finishes_its_replay() {
    let (mut app, tape) = recorded(Session::local(arena()));
    play::<Platformer>(&mut app, 10, Input::RIGHT);
    drop(app);
    assert_eq!(finished(&tape).info().ticks, 10);
}

#[test]
fn states_and_entities_follow_a_couch_then_its_replay_then_nothing() {
    use SessionState::{Ended, NoSession, Playing};
    let (mut app, tape) = recorded(Session::local(arena()));
    play::<Platformer>(&mut app, 10, Input::RIGHT);
    let old = app.world_mut().remove_resource::<FootholdSession<Platformer>>().unwrap();
    old.into_inner().finish().unwrap();
    app.insert_resource(FootholdSession::new(Session::playback(finished(&tape))));
    play::<Platformer>(&mut app, 12, Input::NONE);
    assert_eq!(count::<SimPlayer>(&mut app), 2);
    app.world_mut().remove_resource::<FootholdSession<Platformer>>();
    app.update();
    assert_eq!(count::<SimSize>(&mut app) + count::<SimStage>(&mut app), 0);
    assert_eq!(
        app.world().resource::<Entered>().0,
        [NoSession, Playing, Playing, Ended, NoSession]
    );
}

#[derive(Serialize, Deserialize)]
struct Clicker;

impl SerdeRules for Clicker {
    const ID: &str = "clicker";
    type State = u32;
    type Input = bool;
    type Event = u32;
    type Outcome = u32;

    fn start(_: &SerdeGame<Self>) -> u32 {
        0
    }

    fn step(_: &SerdeGame<Self>, clicks: &mut u32, held: &[Option<bool>], events: &mut Vec<u32>) {
        if held[0] == Some(true) {
            *clicks += 1;
            events.push(*clicks);
        }
    }

    fn outcome(_: &SerdeGame<Self>, clicks: &u32) -> u32 {
        *clicks
    }
}

#[test]
fn a_game_without_the_platformer_runs_and_no_key_sticks() {
    type Game = SerdeGame<Clicker>;
    let mut app = running(Session::local(Game::new(Clicker, Setup::new(1)).unwrap()), 144);
    play::<Game>(&mut app, 1, false);
    play::<Game>(&mut app, 1, true);
    (0..20).for_each(|_| app.update());
    assert_eq!((count::<SimStage>(&mut app), session::<Game>(&app).state()), (0, Some(&1)));
    assert_eq!(app.world().resource::<Heard<Game>>().0.last().unwrap().confirmed(), Some(&1));
}
