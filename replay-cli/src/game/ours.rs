use foothold::math::Vec2;
use foothold::sim::{BodyId, Event, Platformer, State};

use super::{Error, Request, Tools};

/// The [`Tools`] of the platformer itself, which the `foothold` program runs.
#[derive(Debug)]
pub struct Foothold;

impl Tools for Foothold {
    type Game = Platformer;
    const ABOUT: &str = "Deterministic replays and rollback netplay for 2D platformers";
    const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");
    const FIRST_LEVEL: &str = "first-steps";

    fn build(request: &mut Request) -> Result<Platformer, Error> {
        request.platformer()
    }

    fn corrupt(game: &Platformer, state: &mut State, slot: usize) {
        let corner = state.players()[slot].body().rect().min;
        let mut events: Vec<Event> = Vec::new();
        let mut world = game.world(state, &mut events);
        let steps = [Vec2::int(1, 0), Vec2::int(-1, 0), Vec2::int(0, -1)];
        if !steps
            .into_iter()
            .any(|step| world.teleport(BodyId::Player(slot), corner + step).is_ok())
        {
            // The player is dead or boxed in; drawing a number changes the state all the same.
            world.random(2);
        }
    }
}
