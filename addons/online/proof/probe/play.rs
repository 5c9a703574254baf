use std::thread;
use std::time::{Duration, Instant};

use foothold::level::Level;
use foothold::net::{Address, Match, MatchOptions, Status, Transport};
use foothold::sim::{Bot, Input, Platformer, Setup};
use serde_json::json;

use crate::result::Result;

/// Tells of each committed tick, until the match ends, which none should.
pub(crate) fn run(
    transport: impl Transport,
    host: Option<Address>,
    clock: Instant,
    has_server: impl Fn() -> bool,
) -> Result {
    // So that a loaded machine drops nobody.
    let options = MatchOptions::default().with_silence_timeout(Duration::from_secs(60));
    let options = options.with_key("a long secret");
    let mut bot = Bot::new(usize::from(host.is_some()), 0);
    let mut peer = match host {
        Some(host) => Match::<Platformer>::join(host, transport, &options)?,
        None => {
            let level = Level::built_in("arena").ok_or("no such level")?;
            Match::host(Platformer::new(level, Setup::new(2))?, transport, &options)?
        }
    };
    let (mut input, mut chosen_at, mut told) = (Input::NONE, 0, None);
    loop {
        if let Some((game, state)) = peer.game().zip(peer.state())
            && chosen_at != peer.tick()
        {
            (input, chosen_at) = (bot.input(game.view(state)), peer.tick());
        }
        peer.update(clock.elapsed(), &[input]);
        let (tick, stats) = (peer.committed_tick(), peer.stats());
        if peer.status() != Status::Connecting && told.replace(tick) != Some(tick) {
            let news = json!({
                "ms": clock.elapsed().as_millis(),
                "tick": tick,
                "checksum": peer.checksum(),
                "route": stats.links.first().map(|link| link.route),
                "server": has_server(),
                "stalled": stats.stalled_ticks,
                "ping": stats.ping().as_millis(),
                "datagrams": stats.datagrams_sent,
                "bytes": stats.bytes_sent,
            });
            println!("{news}");
        }
        if let Some(end) = peer.end() {
            return Err(end.to_string().into());
        }
        thread::sleep(Duration::from_millis(4));
    }
}
