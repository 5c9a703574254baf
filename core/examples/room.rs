//! An evening in a room, from the lobby to a rematch: a host and a friend on a simulated network.
//! On a real one, each is its own program, with a `UdpTransport` or the transport of
//! `foothold-online`.

use std::error::Error;
use std::time::Duration;

use foothold::Game;
use foothold::level::Level;
use foothold::net::{
    Conditions, MatchOptions, Room, RoomEvent, RoomPhase, RoomSettings, SimulatedNetwork,
};
use foothold::sim::{Input, Platformer, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let link =
        Conditions::default().with_round_trip(Duration::from_millis(100)).with_loss_percent(5.0);
    let network = SimulatedNetwork::new(link, 1);
    let (socket, options) =
        (network.transport(), MatchOptions::default().with_key("a long secret"));
    let address = socket.address();

    // Up to four can play, and a match starts when at least two are in and all are ready.
    let game = Platformer::new(Level::built_in("arena").ok_or("no such level")?, Setup::new(4))?;
    let settings = RoomSettings::default().with_min_players(2).with_matches(2);
    let host = Room::host(
        game,
        socket,
        &options.clone().with_names(["Red"]).with_last_tick(120),
        settings,
    )?;
    let friend = Room::join(address, network.transport(), &options.with_names(["Blue"]))?;

    let (mut rooms, mut now, mut results) = ([host, friend], Duration::ZERO, Vec::new());
    while rooms.iter().any(|room| room.end().is_none()) {
        now += Duration::from_millis(16);
        network.set_time(now);
        for room in &mut rooms {
            frame(room, now)?;
            results.extend(room.take_previous().map(|played| played.checksum()));
        }
    }
    assert!(results.len() == 4 && results[0] == results[1] && results[2] == results[3]);
    Ok(rooms.into_iter().try_for_each(Room::finish)?)
}

/// One frame of one program.
fn frame(room: &mut Room<Platformer>, now: Duration) -> Result<(), Box<dyn Error>> {
    room.update(now, &[Input::RIGHT]);
    for event in room.events().to_vec() {
        match event {
            RoomEvent::Joined { name, .. } => room.send_to_all(format!("Hello, {name}"))?,
            RoomEvent::Message { name, bytes, .. } if room.is_host() => {
                println!("{name:?} says {:?}", String::from_utf8_lossy(&bytes));
            }
            RoomEvent::MatchEnded if room.is_host() => {
                let played = room.previous().ok_or("no match")?;
                let (game, state) = played.game().zip(played.committed_state()).ok_or("no game")?;
                println!(
                    "match {} of {:?}: {:?}",
                    room.match_count(),
                    played.names(),
                    game.outcome(state)
                );
            }
            _ => {}
        }
    }
    // A real game draws `room.seats()` here, and waits for a key. In play it draws `room.current()`.
    if room.phase() == RoomPhase::Lobby {
        room.set_ready(true);
    }
    Ok(())
}
