//! How each committed replay is made. The same code always gives the same bytes.

use std::fs;

use foothold::game::GameInput;
use foothold::level::Level;
use foothold::math::{Fx, Random};
use foothold::net::{Incident, MatchOptions, NetSim};
use foothold::replay::{Ending, Limits, RecordOptions, Recorder, Replay};
use foothold::rules::{self, PlatformerGame, SerdeGame};
use foothold::sim::{Bot, Input, Platformer, Script, Setup, State};
use foothold::{Game, Tick};

use crate::armoury::Armoury;
use crate::short_ways::{Grab, Hoard, Orbit};
use crate::workshop::{self, Workshop};
use crate::{Result, path};

/// The built-in levels that have a goal, and so a script.
pub const COURSES: [&str; 4] = ["first-steps", "gauntlet", "lifts", "grapple"];

/// Those that have none, and are played by bots.
pub const ARENAS: [&str; 3] = ["arena", "brawl", "works"];

/// A replay and its file name.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Ends in `.fhr`.
    pub name: String,
    /// The whole file.
    pub bytes: Vec<u8>,
}

impl Recording {
    fn new(stem: &str, bytes: Vec<u8>) -> Self {
        Self { name: format!("{stem}.fhr"), bytes }
    }
}

/// What belongs in `current/`: each course's script, and two bots in each arena.
///
/// # Errors
///
/// If a level or script does not load, or a script misses its goal.
pub fn current() -> Result<Vec<Recording>> {
    let mut recordings = Vec::new();
    for name in ARENAS {
        let arena = Platformer::new(built_in(name)?, Setup::new(2))?;
        recordings.push(Recording::new(name, bot_match(&arena, 1200, Ending::Stopped)?));
    }
    for name in COURSES {
        recordings.push(Recording::new(name, race(&[name], &RecordOptions::default())?));
    }
    Ok(recordings)
}

/// What belongs in `released/`. Add a recipe for each new mechanic; those that were released stay
/// only to show how their files were made.
///
/// # Errors
///
/// As [`current`].
pub fn released() -> Result<Vec<Recording>> {
    let notes =
        RecordOptions::default().with_metadata("title", "Tour complète ✓").with_metadata("", "");
    let sampler = sampler()?;
    let far = Platformer::new(released_level("far.toml")?, Setup::new(4))?;
    let far = bot_match(&far, 4000, Ending::Desynced)?;
    Ok(vec![
        Recording::new("campaign", race(&COURSES, &notes)?),
        Recording::new("melee", melee()?),
        Recording::new("partial", second_half(&sampler)?),
        Recording::new("sampler", sampler),
        Recording::new("unfinished", far[..far.len() / 2].to_vec()),
        Recording::new("far", far),
        Recording::new("workshop", workshop()?),
        Recording::new("brawl", free_for_all("brawl")?),
        Recording::new("works", free_for_all("works")?),
        Recording::new("armoury", armoury()?),
        Recording::new("hoard", hoard()?),
        Recording::new("orbit", orbit()?),
    ])
}

/// A built-in level.
///
/// # Errors
///
/// If it does not load.
pub fn built_in(name: &str) -> Result<Level> {
    Ok(Level::built_in(name).ok_or(format!("the built-in level {name} does not load"))?)
}

/// The inputs of a course's script, one for each tick.
///
/// # Errors
///
/// If the script does not load.
pub fn script(course: &str) -> Result<Vec<Input>> {
    let text = fs::read_to_string(path(&format!("../core/levels/{course}.txt")))?;
    Ok(Script::parse(&text)?.inputs().map(|inputs| inputs[0]).collect())
}

fn released_level(name: &str) -> Result<Level> {
    Ok(Level::load(path("released").join(name))?)
}

/// One player follows the scripts, with a course for each stage.
fn race(courses: &[&str], options: &RecordOptions) -> Result<Vec<u8>> {
    let stages = courses.iter().map(|name| built_in(name)).collect::<Result<_>>()?;
    let scripts = courses.iter().map(|name| script(name)).collect::<Result<Vec<_>>>()?;
    let game = Platformer::with_stages(stages, Setup::new(1))?;
    let ticks = scripts.iter().map(Vec::len).sum::<usize>() as Tick;
    let follow =
        |state: &State| vec![scripts[state.stage()].get(state.level_tick() as usize).copied()];
    record(&game, options, ticks, Ending::MatchOver, follow)
        .map_err(|error| format!("the script of {}: {error}", courses.join(", ")).into())
}

fn bot_match(game: &Platformer, ticks: Tick, ending: Ending) -> Result<Vec<u8>> {
    record(game, &RecordOptions::default(), ticks, ending, bots(game))
}

/// Eight bots in the arena. One joins late, one leaves for good and one comes back.
fn melee() -> Result<Vec<u8>> {
    let game = Platformer::new(built_in("arena")?, Setup::new(8))?;
    let mut bots = bots(&game);
    record(&game, &RecordOptions::default(), 1800, Ending::Left, |state| {
        let mut inputs = bots(state);
        for (slot, away) in [(7, 0..200), (2, 500..777), (5, 1400..Tick::MAX)] {
            inputs[slot].take_if(|_| away.contains(&state.tick()));
        }
        inputs
    })
}

/// Each profile is played by a bot, and by random buttons, which do what no bot would.
fn sampler() -> Result<Vec<u8>> {
    let profiles = [(2, "bare"), (3, "bare"), (4, "giant"), (5, "giant")];
    let setup =
        profiles.iter().fold(Setup::new(8), |it, &(slot, name)| it.with_profile(slot, name));
    let game = Platformer::with_stages(vec![released_level("sampler.toml")?; 4], setup)?;
    record(&game, &RecordOptions::default(), 3000, Ending::Stopped, bots_and_noise(&game))
}

fn free_for_all(name: &str) -> Result<Vec<u8>> {
    let game = Platformer::new(built_in(name)?, Setup::new(8))?;
    record(&game, &RecordOptions::default(), 2400, Ending::Stopped, bots_and_noise(&game))
}

/// A stage under each version of the rules.
fn armoury() -> Result<Vec<u8>> {
    let stages = vec![released_level("armoury.toml")?, built_in("brawl")?];
    let platformer = Platformer::with_stages(stages, Setup::new(4).with_seed(7))?;
    let (mut inputs, game) = (bots_and_noise(&platformer), Armoury(Workshop(platformer.clone())));
    record(&game, &RecordOptions::default(), 3000, Ending::Stopped, |state| inputs(&state.world))
}

/// Bots in the even slots, and random buttons in the odd ones.
fn bots_and_noise(game: &Platformer) -> impl FnMut(&State) -> Vec<Option<Input>> {
    let (mut bots, mut random, mut held) = (bots(game), Random::new(1), [Input::NONE; 8]);
    move |state| {
        let mut inputs = bots(state);
        for slot in (1..game.players()).step_by(2) {
            if random.chance(1, 15) {
                held[slot] = Input::read(&random.next_u64().to_le_bytes());
            }
            inputs[slot] = Some(held[slot]);
        }
        inputs
    }
}

fn workshop() -> Result<Vec<u8>> {
    let level = released_level("workshop.toml")?;
    let setup = Setup::new(3).with_seed(0xfedc_ba98_7654_3210);
    let platformer = Platformer::with_stages(vec![level.clone(), level], setup)?;
    let mut bots = bots(&platformer);
    let game = Workshop(platformer.clone());
    record(&game, &RecordOptions::default(), 3000, Ending::Other, |state| {
        let dash = if state.world.tick() % 90 < 8 { workshop::dash() } else { Input::NONE };
        bots(&state.world).into_iter().map(|input| Some(input? | dash)).collect()
    })
}

/// A match over a network, with names and choices, whose host carries on alone.
fn hoard() -> Result<Vec<u8>> {
    let platformer = Platformer::new(released_level("workshop.toml")?, Setup::new(3))?;
    let game = PlatformerGame::new(Hoard { worth: 300, tax: 0 }, platformer)?;
    let options = MatchOptions::default().with_names(["Rød"]).with_choices(["tall"]);
    let mut bots: Vec<_> = (0..3).map(|slot| Bot::new(slot, 1)).collect();
    let plan = NetSim::new(game, 1300).with_options(options.with_carry_on(true));
    let plan = plan.at(700, Incident::Crash(1)).at(700, Incident::Crash(2));
    let mut report = plan.run(|game, state, slot| {
        let (pad, tick) =
            (bots[slot].input(game.platformer().view(&state.world)), state.world.tick());
        rules::Input {
            pad,
            own: Grab { drops: tick % 50 == 0, reach: (tick / 50 % 9 * 40) as i16 - 160 },
        }
    })?;
    Ok(report.peers.swap_remove(0).replay)
}

fn orbit() -> Result<Vec<u8>> {
    let setup = Setup::new(3).with_seed(11).with_profile(1, "cruiser");
    let (game, mut random) =
        (SerdeGame::new(Orbit { pull: Fx::int(1) / 10 }, setup)?, Random::new(1));
    record(&game, &RecordOptions::default(), 700, Ending::Stopped, |_| {
        (0..3).map(|_| Some(random.next_u64() as i8)).collect()
    })
}

/// What a spectator who came in halfway would have kept.
fn second_half(whole: &[u8]) -> Result<Vec<u8>> {
    let whole = Replay::<Platformer>::open(whole, Limits::default())?;
    let (game, options) = (whole.game(), RecordOptions::default());
    let mut at = whole.seek(whole.info().ticks / 2 + 7);
    let mut recorder = Recorder::resume(game, Vec::new(), &options, at.tick(), at.state())?;
    while at.advance() {
        recorder.record(game, at.inputs(), at.state())?;
    }
    Ok(recorder.finish(game, at.state(), Ending::ConnectionLost)?)
}

fn bots(game: &Platformer) -> impl FnMut(&State) -> Vec<Option<Input>> {
    let mut bots: Vec<_> = (0..game.players()).map(|slot| Bot::new(slot, 1)).collect();
    move |state| bots.iter_mut().map(|bot| Some(bot.input(game.view(state)))).collect()
}

fn record<G: Game>(
    game: &G,
    options: &RecordOptions,
    ticks: Tick,
    ending: Ending,
    mut next_inputs: impl FnMut(&G::State) -> Vec<Option<G::Input>>,
) -> Result<Vec<u8>> {
    let mut recorder = Recorder::new(game, Vec::new(), options)?;
    let mut state = game.start();
    while recorder.tick() < ticks && !game.is_over(&state) {
        let inputs = next_inputs(&state);
        game.step(&mut state, &inputs, &mut Vec::new());
        recorder.record(game, &inputs, &state)?;
    }
    Ok(recorder.finish(game, &state, ending)?)
}
