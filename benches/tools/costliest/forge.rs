//! A replay of such a level, which starts mid-match so that it can bring a state of extremes too.

use foothold::Game;
use foothold::game::{GameInput, work};
use foothold::level::{Level, Tile};
use foothold::math::{Fx, Random, Rect, Vec2};
use foothold::replay::{Limits, RecordOptions, Recorder};
use foothold::sim::{BodyOptions, Event, Impact, Input, Platformer, Setup, State};

use crate::genes::Genes;
use crate::level::{self, COUNTS};

/// What making a level or a state may take. The verifier is to refuse more than this by itself.
const SETTING_UP: u64 = 100_000_000;

/// It stops after `ticks`, or at the first tick that `limits` are sure to refuse.
pub(crate) fn replay(genes: &mut Genes, ticks: u32, limits: Limits) -> Option<Vec<u8>> {
    let (text, players) = (level::text(genes), genes.pick("match", "players", &[1, 2, 8]));
    let (level, _) = work::metered(SETTING_UP, || Level::from_toml(&text).ok()).ok()?;
    let game = Platformer::new(level?, Setup::new(players)).ok()?;
    let (mut state, _) = work::metered(SETTING_UP, || first_state(genes, &game)).ok()?;
    let options = RecordOptions::default();
    let mut recorder = Recorder::resume(&game, Vec::new(), &options, 1, &state).ok()?;

    let mut random = Random::new(genes.pick("inputs", "seed", &[0, 1, 2, 3, 4, 5]));
    let hold_ticks = genes.pick("inputs", "hold_ticks", &[1000, 1, 6]);
    let (mut inputs, mut spent) = (vec![None; players], 0);
    for tick in 0..ticks {
        if tick % hold_ticks == 0 {
            inputs.fill_with(|| Some(Input::read(&random.next_u64().to_le_bytes())));
        }
        let mut next = state.clone();
        let step =
            work::metered(limits.max_tick_work, || game.step(&mut next, &inputs, &mut vec![]));
        if let Ok(((), work)) = step {
            (state, spent) = (next, spent + work);
        }
        let is_recorded = recorder.record(&game, &inputs, &state).is_ok();
        if !is_recorded || step.is_err() || spent > limits.max_work {
            break;
        }
    }
    recorder.flush().ok()?;
    Some(std::mem::take(recorder.get_mut()))
}

fn first_state(genes: &mut Genes, game: &Platformer) -> State {
    let (mut state, mut events) = (game.start(), Vec::<Event>::new());
    let mut world = game.world(&mut state, &mut events);
    let vector = |[x, y]: [f64; 2]| {
        let [x, y] = [x, y].map(|value| Fx::from_bits((value * 65536.0) as i64));
        Vec2::new(x, y)
    };
    let changed_tiles = genes.pick("changed_tiles", "count", &COUNTS) as u32;
    let cell = genes.pick("changed_tiles", "to", &[None, Some(Tile::Solid), Some(Tile::Ladder)]);
    for n in 0..changed_tiles {
        let _ = world.set_tile(n % 30 * 2, n / 30, cell.map(Into::into));
    }
    for part in ["bodies1", "bodies2"] {
        let count = genes.pick(part, "count", &COUNTS);
        if count == 0 {
            continue;
        }
        let sides = [8.0, 1.0, 100.0, 4096.0];
        let size = vector([genes.pick(part, "width", &sides), genes.pick(part, "height", &sides)]);
        let speeds = [[0.0, 0.0], [2.0, 0.0], [1024.0, 0.0], [1024.0, 1024.0], [-1024.0, -700.0]];
        let (options, velocity) =
            (options(genes, part), vector(genes.pick(part, "speed", &speeds)));
        for at in level::places(genes, part, count) {
            if let Ok(body) = world.spawn_body(Rect::new(vector(at), size), options) {
                world.set_velocity(body, velocity);
            }
        }
    }
    state
}

fn options(genes: &mut Genes, part: &str) -> BodyOptions {
    let mut options = BodyOptions::WEIGHTLESS;
    options.gravity = Fx::from(genes.pick(part, "gravity", &[0, 1, 1024]));
    (options.max_fall_speed, options.harmed_by_hazards) = (Fx::from(1024), false);
    match genes.pick(part, "kind", &["plain", "solid", "crate", "arrow", "pellet"]) {
        "solid" => options.solid = true,
        "crate" => options = options.pushable(),
        "arrow" => options = options.shot(Impact::Stick, None),
        "pellet" => options = options.shot(Impact::Drop, None),
        _ => {}
    }
    options
}
