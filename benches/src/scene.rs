use foothold::Game;
use foothold::bench::{Runner, Workload};
use foothold::level::{Level, LevelDef};
use foothold::sim::{EventKind, Input, Platformer, Setup, State};

use crate::inputs;
use crate::rooms::Rooms;

/// Five minutes: far more branches than a processor can learn.
const TICKS: usize = 18_000;

/// The three scenes that every comparison uses.
pub const SCENES: [Standard; 3] = [
    Standard { name: "duel", players: 2, rooms: Rooms { across: 4, down: 2 } },
    Standard { name: "party", players: 4, rooms: Rooms { across: 8, down: 8 } },
    Standard { name: "marathon", players: 4, rooms: Rooms { across: 32, down: 32 } },
];

/// What one of the [`SCENES`] is made of.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    /// What tables and commands call it.
    pub name: &'static str,
    /// How many play.
    pub players: usize,
    /// Its level.
    pub rooms: Rooms,
}

impl Standard {
    /// Builds its level and inputs.
    pub fn build(&self) -> Scene {
        Scene::new(self.rooms.level(self.players), self.players)
    }
}

/// A match that is ready to measure.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The level and the players.
    pub game: Platformer,
    /// Where the match starts.
    pub start: State,
    /// A row for each tick.
    pub inputs: Vec<Option<Input>>,
}

impl Scene {
    /// Players who run and jump through `level` for five minutes.
    pub fn new(level: LevelDef, players: usize) -> Self {
        let level = Level::new(level).expect("a valid level");
        let game = Platformer::new(level, Setup::new(players)).expect("a valid setup");
        Self { start: game.start(), game, inputs: inputs::run_and_jump(players, TICKS, 1) }
    }

    pub(crate) fn cut_to(mut self, ticks: usize) -> Self {
        self.inputs.truncate(ticks * self.game.players());
        self
    }

    /// The match, for `foothold::bench`.
    pub fn workload(&self) -> Workload<'_, Platformer> {
        Workload::starting_from(&self.game, self.start.clone(), self.inputs.clone())
            .expect("whole rows of inputs")
    }

    /// Plays the match, and says what its players did.
    pub fn activity(&self) -> Activity {
        let platforms = &self.game.stages()[0].def().platforms;
        let (mut state, mut events) = (self.start.clone(), Vec::new());
        let mut activity = Activity::default();
        for row in self.inputs.chunks(self.game.players()) {
            events.clear();
            self.game.step(&mut state, row, &mut events);
            for body in state.players().iter().map(|player| player.body()) {
                let is_riding =
                    body.ground().is_some_and(|on| platforms[on.index()].motion.is_some());
                activity.player_ticks += 1;
                activity.grounded_ticks += u32::from(body.is_grounded());
                activity.riding_ticks += u32::from(is_riding);
                activity.run_px += body.velocity().x.abs().to_f64();
            }
            let count = |kind| events.iter().filter(|event| event.kind == kind).count() as u32;
            activity.jumps += count(EventKind::Jumped) + count(EventKind::WallJumped);
            activity.crumbles += count(EventKind::CrumbleTriggered);
        }
        activity
    }
}

/// What all the players of a match did together: the evidence that a benchmark times real play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Activity {
    /// Players times ticks.
    pub player_ticks: u32,
    /// How many of those were spent standing on something.
    pub grounded_ticks: u32,
    /// How many on a moving platform.
    pub riding_ticks: u32,
    /// How far they moved sideways by themselves.
    pub run_px: f64,
    /// How often they jumped.
    pub jumps: u32,
    /// How often they set a platform crumbling.
    pub crumbles: u32,
}

impl Activity {
    /// `total` for each player and tick.
    pub fn rate(&self, total: impl Into<f64>) -> f64 {
        total.into() / f64::from(self.player_ticks)
    }
}

/// A runner some seconds into its match, so that saves and checksums see a lived-in state.
pub fn in_the_thick_of_play<'a>(workload: &'a Workload<'_, Platformer>) -> Runner<'a, Platformer> {
    let mut runner = workload.runner();
    (0..100).for_each(|_| runner.rollback_frame());
    runner
}
