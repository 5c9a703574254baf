//! Fills `corpus/` with valid inputs, from the committed levels, scripts and replays.

use std::path::Path;
use std::{fs, io};

use foothold::Game;
use foothold::game::Checksummer;
use foothold::math::{Random, Rect, Vec2};
use foothold::replay::{self, RecordOptions};
use foothold::sim::{Bot, Event, Platformer, Setup, State};
use foothold_fuzz::{ALL_STAGES, PACKETS, tiny_level};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const SOURCES: [&str; 3] = ["../core/levels", "../snapshots/current", "../snapshots/released"];
const REPLAY_TARGETS: &[&str] = &["replay", "resealed_replay"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for folder in SOURCES {
        for entry in Path::new(HERE).join(folder).read_dir()? {
            let entry = entry?;
            let targets = match entry.path().extension().and_then(|it| it.to_str()) {
                Some("toml") => &["level"],
                Some("txt") => &["script"],
                Some("fhr") => REPLAY_TARGETS,
                _ => continue,
            };
            add(targets, &entry.file_name().to_string_lossy(), &fs::read(entry.path())?)?;
        }
    }
    add(REPLAY_TARGETS, "short", &short_replay()?)?;
    for (index, start) in PACKETS.seeds().enumerate() {
        add(&["packets"], &format!("take-{index}"), &packet_edits(start, index as u64))?;
    }
    (0..ALL_STAGES.stages().len()).try_for_each(add_states)
}

fn add(targets: &[&str], name: &str, bytes: &[u8]) -> io::Result<()> {
    targets.iter().try_for_each(|target| {
        let folder = Path::new(HERE).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(name), bytes)
    })
}

/// A replay that is quick to run, and in which most bytes are structure.
fn short_replay() -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let game = Platformer::new(tiny_level(), Setup::new(2))?;
    let (mut bytes, mut bots) = (Vec::new(), bots());
    replay::record(&game, &mut bytes, &RecordOptions::default(), 8, |state, slot| {
        Some(bots[slot].input(game.view(state)))
    })?;
    Ok(bytes)
}

/// States from a bot match on one stage, with an extra body and a random number drawn.
fn add_states(stage: usize) -> Result<(), Box<dyn std::error::Error>> {
    let game = &*ALL_STAGES;
    let (mut state, mut bots, mut events) = (game.start(), bots(), Vec::<Event>::new());
    let mut world = game.world(&mut state, &mut events);
    world.enter_stage(stage)?;
    world.random(2);
    world.spawn_body(beside_first_player(world.view().state()), world.view().falling())?;
    let mut checksummer = Checksummer::new();
    for tick in 0..3000 {
        if tick % 100 == 0 {
            checksummer.checksum(game, &state);
            add(&["state"], &format!("stage-{stage}-tick-{tick}"), checksummer.encoded())?;
        }
        let inputs = bots.each_mut().map(|bot| Some(bot.input(game.view(&state))));
        game.step(&mut state, &inputs, &mut events);
    }
    Ok(())
}

/// A peer and a frame, then a few edits at random.
fn packet_edits(start: [u8; 2], seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed);
    start.into_iter().chain((0..6).map(|_| random.next_u64() as u8)).collect()
}

fn beside_first_player(state: &State) -> Rect {
    Rect::new(state.players()[0].body().rect().min, Vec2::int(8, 8))
}

fn bots() -> [Bot; 2] {
    [0, 1].map(|slot| Bot::new(slot, 1))
}
