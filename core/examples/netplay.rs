//! A netplay game loop. Two peers play five seconds over loopback UDP, each on its own thread.

use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use foothold::level::Level;
use foothold::net::{Match, MatchOptions, UdpTransport};
use foothold::rollback::EventStatus;
use foothold::sim::{Input, Platformer, Setup};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let game = Platformer::new(level, Setup::new(2))?;
    let options = MatchOptions::default().with_key("a long secret").with_last_tick(300);

    let socket = UdpTransport::bind("127.0.0.1:0")?;
    let (address, same_options) = (socket.local_addr(), options.clone());
    let joiner = thread::spawn(move || {
        let socket = UdpTransport::bind("127.0.0.1:0").expect("a free port");
        // The level and the setup come from the host.
        play(Match::join(address, socket, &same_options).expect("valid options"), Input::LEFT)
    });
    let ours = play(Match::host(game, socket, &options)?, Input::RIGHT);
    let theirs = joiner.join().map_err(|_| "the joiner panicked")?;
    println!("host: {ours}\njoiner: {theirs}");
    assert_eq!(ours, theirs);
    Ok(())
}

fn play(mut peer: Match<Platformer>, direction: Input) -> String {
    let (clock, mut sounds) = (Instant::now(), 0);
    loop {
        let jump = if peer.tick() % 60 < 20 { Input::JUMP } else { Input::NONE };
        peer.update(clock.elapsed(), &[direction | jump]);
        for notice in peer.events() {
            // Play a sound when it is `Announced`, and fade it if it is `Cancelled`.
            sounds += u32::from(notice.status == EventStatus::Confirmed);
        }
        // Draw `peer.blend()` of the way from `peer.previous_state()` to `peer.state()`.
        if let Some(end) = peer.end() {
            return format!("{end} with {sounds} events and checksum {:?}", peer.checksum());
        }
        thread::sleep(Duration::from_millis(8));
    }
}
