//! A game without the platformer. Two bots play it over a lagging link.

use foothold::math::{Fx, Vec2};
use foothold::net::{Conditions, NetSim};
use foothold::rules::{SerdeGame, SerdeRules};
use serde::{Deserialize, Serialize};

const EDGE: Fx = Fx::int(90);

#[derive(Serialize, Deserialize)]
struct Pong;

/// The table is 320 by 180, with (0, 0) in the middle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Table {
    ball: Vec2,
    speed: Vec2,
    bats: [Fx; 2],
    scores: [u32; 2],
}

impl SerdeRules for Pong {
    const ID: &str = "pong";
    type State = Table;
    /// Down is positive.
    type Input = i8;
    /// This player scored.
    type Event = usize;
    type Outcome = [u32; 2];

    fn start(_: &SerdeGame<Self>) -> Table {
        Table { speed: Vec2::int(3, 2), ..Table::default() }
    }

    fn step(_: &SerdeGame<Self>, table: &mut Table, held: &[Option<i8>], scored: &mut Vec<usize>) {
        let Table { ball, speed, bats, scores } = table;
        for (bat, held) in bats.iter_mut().zip(held) {
            *bat = (*bat + 2 * i32::from(held.unwrap_or(0).signum())).clamp(-EDGE, EDGE);
        }
        *ball += *speed;
        if ball.y * speed.y.signum() > EDGE {
            speed.y = -speed.y;
        }
        let side = usize::from(ball.x > Fx::ZERO);
        if ball.x.abs() > Fx::int(160) && (ball.y - bats[side]).abs() < Fx::int(16) {
            // The further from the bat's middle, the steeper the return.
            *speed = Vec2::new(Fx::int(-3) * ball.x.signum(), speed.y + (ball.y - bats[side]) / 4);
        } else if ball.x.abs() > Fx::int(160) {
            (*ball, speed.y, scores[1 - side]) = (Vec2::ZERO, Fx::int(2), scores[1 - side] + 1);
            scored.push(1 - side);
        }
    }

    fn outcome(_: &SerdeGame<Self>, table: &Table) -> [u32; 2] {
        table.scores
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = SerdeGame::new(Pong, foothold::sim::Setup::new(2))?;
    let link = Conditions::default().with_round_trip(std::time::Duration::from_millis(150));
    let bot = |_: &_, it: &Table, slot: usize| (it.ball.y - it.bats[slot]).signum() as i8;
    let report = NetSim::new(game, 1800).with_conditions(link).run(bot)?;
    println!("{} ticks, in sync: {}", report.ticks, report.in_sync);
    Ok(())
}
