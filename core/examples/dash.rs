//! A game on the platformer: it adds a dash. Two bots play it over a lagging link.

use foothold::level::Level;
use foothold::math::Vec2;
use foothold::net::{Conditions, NetSim};
use foothold::rules::{Input, PlatformerGame, PlatformerRules, Turn};
use foothold::sim::{Bot, Platformer, Setup};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Dash;

#[derive(Clone, Debug, PartialEq, Serialize)]
enum Event {
    Dashed { player: usize },
}

impl PlatformerRules for Dash {
    const ID: &str = "dash";
    /// For each player, the ticks until they may dash again. They dash for the first 8 of 40.
    type State = [u8; 8];
    /// Whether the dash button is held.
    type Input = bool;
    type Event = Event;

    fn step(&self, waits: &mut [u8; 8], turn: &mut Turn<'_, Self>) {
        for (slot, wait) in turn.slots().zip(waits) {
            *wait = wait.saturating_sub(1);
            if turn.input(slot).own && *wait == 0 && turn.player(slot).is_alive() {
                *wait = 40;
                turn.emit(Event::Dashed { player: slot });
            }
            if *wait > 32 {
                turn.world.drive(slot, Vec2::int(9 * turn.player(slot).facing().sign(), 0));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let game = PlatformerGame::new(Dash, Platformer::new(level, Setup::new(2))?)?;
    let link = Conditions::default().with_round_trip(std::time::Duration::from_millis(150));
    let mut bots = [Bot::new(0, 1), Bot::new(1, 1)];
    let report = NetSim::new(game, 600).with_conditions(link).run(|game, state, slot| {
        let pad = bots[slot].input(game.platformer().view(&state.world));
        Input { pad, own: state.world.tick() % 90 < 5 }
    })?;
    assert!(report.in_sync);
    println!("{} ticks in sync, {} rollbacks", report.ticks, report.peers[0].stats.rollbacks);
    Ok(())
}
