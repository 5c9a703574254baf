use foothold::math::{Angle, Fx, Random, Vec2};
use foothold::rules::{SerdeGame, SerdeRules};
use serde::{Deserialize, Serialize};

/// Ships steer round a sun, by the arithmetic that a game's own rules would use.
#[derive(Debug, Serialize, Deserialize)]
pub struct Orbit {
    /// How hard the sun pulls.
    pub pull: Fx,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sky {
    ships: Vec<Ship>,
    random: Random,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ship {
    at: Vec2,
    velocity: Vec2,
    thrust: Fx,
    score: i64,
}

impl SerdeRules for Orbit {
    const ID: &str = "orbit";
    const TICK_RATE: u32 = 30;
    type State = Sky;
    type Input = i8;
    type Event = ();
    type Outcome = Vec<i64>;

    fn start(game: &SerdeGame<Self>) -> Sky {
        let ship = |slot| Ship {
            at: Vec2::int(100 + 40 * slot as i32, 0),
            velocity: Vec2::int(0, 3),
            thrust: Fx::int(1) / 50,
            score: 0,
        };
        let ships = (0..game.setup().players()).map(ship).collect();
        Sky { ships, random: Random::new(game.setup().seed()) }
    }

    fn step(game: &SerdeGame<Self>, sky: &mut Sky, helms: &[Option<i8>], _: &mut Vec<()>) {
        for (ship, helm) in sky.ships.iter_mut().zip(helms) {
            let turn = Angle::from_degrees(Fx::int(helm.unwrap_or(0).into()));
            let ahead = ship.velocity.normalised().rotated(turn);
            let wind = Fx::int(sky.random.below(100) as i32) / 10_000;
            ship.velocity += ahead * ship.thrust - ship.at.with_length(game.rules().pull);
            ship.velocity = ship.velocity.lerp(Vec2::new(turn.cos(), turn.sin()), wind);
            ship.at += ship.velocity;
            let bearing = ship.at.angle().mirrored().to_degrees().rem_euclid(Fx::int(50));
            ship.score += bearing.round() + ship.at.dot(ahead).ceil();
        }
    }

    fn outcome(_: &SerdeGame<Self>, sky: &Sky) -> Vec<i64> {
        sky.ships.iter().map(|ship| ship.score).collect()
    }

    fn apply_choice(_: &SerdeGame<Self>, sky: &mut Sky, slot: usize, choice: &[u8]) {
        sky.ships[slot].thrust = Fx::int(choice.len() as i32) / 100;
    }
}
