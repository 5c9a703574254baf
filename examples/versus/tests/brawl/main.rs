//! The brawl without Bevy: its rules, whole matches, and its commands.

mod arena;
mod combat;
#[cfg(feature = "commands")]
mod commands;
mod matches;

use foothold::Game;
use foothold::math::Vec2;
use foothold::rules::{self, Event::*};
use foothold::sim::{BodyId, EventKind, Input as Pad, Platformer, Setup, View};
use versus::{Event, Hands, Input, Phase, Rules, State, Versus};

const IDLE: Input = Input { pad: Pad::NONE, own: Hands { shoot: false, dodge: false } };

fn game(setup: Setup) -> Versus {
    Versus::new(Rules, Platformer::new(versus::arena(), setup).unwrap()).unwrap()
}

/// Two players in the first round's fight.
struct Bout {
    game: Versus,
    state: rules::State<State>,
    events: Vec<rules::Event<Event>>,
}

impl Bout {
    /// With their feet at these pixels.
    fn new(feet: [(i32, i32); 2]) -> Self {
        let game = game(Setup::new(2));
        let mut bout = Self { state: game.start(), game, events: Vec::new() };
        bout.wait_for(Phase::Fight);
        bout.place(0, feet[0]);
        bout.place(1, feet[1]);
        bout
    }

    fn place(&mut self, slot: usize, (x, y): (i32, i32)) {
        let mut world = self.game.platformer().world(&mut self.state.world, &mut self.events);
        world.respawn_at(slot, Vec2::int(x, y)).unwrap();
    }

    fn play(&mut self, ticks: u32, inputs: [Input; 2]) {
        (0..ticks)
            .for_each(|_| self.game.step(&mut self.state, &inputs.map(Some), &mut self.events));
    }

    fn wait_for(&mut self, phase: Phase) {
        while self.state.own.phase != phase {
            assert!(self.state.world.tick() < 10_000, "{phase:?} never came");
            self.play(1, [IDLE; 2]);
        }
    }

    /// Player 0 draws and lets go.
    fn shoot(&mut self, pad: Pad) {
        self.play(1, [draw(pad), IDLE]);
        self.play(1, [IDLE; 2]);
    }

    fn view(&self) -> View<'_> {
        self.game.platformer().view(&self.state.world)
    }

    fn feet(&self, slot: usize) -> Vec2 {
        self.state.world.body(BodyId::Player(slot)).unwrap().rect().feet()
    }

    fn saw(&self, event: Event) -> bool {
        self.events.contains(&Own(event))
    }

    fn saw_a(&self, kind: EventKind) -> bool {
        self.events.iter().any(|event| matches!(event, World(event) if event.kind == kind))
    }
}

fn draw(pad: Pad) -> Input {
    Input { pad, own: Hands { shoot: true, dodge: false } }
}
