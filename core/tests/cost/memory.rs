use std::hint::black_box;

use foothold::Game;
use foothold::bench::{ROLLBACK_TICKS, Runner, Workload};
use foothold::game::Checksummer;
use foothold::level::{
    CrumbleDef, CrumbleTrigger, Level, LevelDef, MotionDef, PathDef, PlatformDef, SpawnDef, Tile,
};
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::{Bot, Input, Platformer, Setup, State};

use crate::common::Tally;

const TICKS: usize = 1200;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

fn bot_inputs(game: &Platformer, start: &State) -> Vec<Option<Input>> {
    let mut bots: Vec<_> = (0..game.players()).map(|slot| Bot::new(slot, 1)).collect();
    let (mut state, mut inputs) = (start.clone(), Vec::new());
    for _ in 0..TICKS {
        let row: Vec<_> = bots.iter_mut().map(|bot| Some(bot.input(game.view(&state)))).collect();
        game.step(&mut state, &row, &mut Vec::new());
        inputs.extend(row);
    }
    inputs
}

/// In ticks, saves, restores and checksums, once a first run has met every peak of activity.
fn steady_allocations<G: Game>(workload: &Workload<'_, G>) -> [u64; 4] {
    let mut runner = workload.runner();
    let play = |runner: &mut Runner<'_, G>| {
        let mut counts = [0; 4];
        for _ in 0..TICKS {
            counts[0] += allocations(|| runner.tick());
            // Round the whole ring, so that each slot has held each state.
            counts[1] += allocations(|| (0..ROLLBACK_TICKS).for_each(|_| runner.save()));
            counts[2] += allocations(|| runner.restore());
            counts[3] += allocations(|| _ = runner.checksum());
        }
        counts
    };
    play(&mut runner);
    play(&mut runner)
}

/// A floor, and above it a moving, a crumbling and a timer platform every 160 px.
fn corridor(sections: i32) -> Platformer {
    let mut def = LevelDef::default();
    def.tiles = (0..sections as u32 * 10).map(|column| (column, 9, Tile::Solid)).collect();
    def.grapple_tiles = true;
    def.spawns.push(SpawnDef::new(Vec2::int(800, 120)));
    for index in 0..sections * 3 {
        let at = Vec2::int(index / 3 * 160 + index % 3 * 56, 104);
        let mut platform = PlatformDef::new(format!("p{index}"), at, Vec2::int(32, 8));
        let mut crumble = CrumbleDef::default();
        crumble.trigger =
            if index % 3 == 1 { CrumbleTrigger::Stand } else { CrumbleTrigger::Timer };
        if index % 3 == 0 {
            let path = PathDef::Line { offset: Vec2::int(16, -32) };
            platform.motion = Some(MotionDef::new(path, Fx::int(40)));
        } else {
            platform.crumble = Some(crumble);
        }
        def.platforms.push(platform);
    }
    Platformer::new(Level::new(def).unwrap(), Setup::new(4)).unwrap()
}

#[test]
fn steady_play_with_extra_bodies_allocates_nothing() {
    let game = corridor(40);
    let (mut start, mut events) = (game.start(), Vec::<foothold::sim::Event>::new());
    let mut world = game.world(&mut start, &mut events);
    for x in (0..1000).step_by(50) {
        let options = world.view().falling();
        world.spawn_body(Rect::new(Vec2::int(x, 0), Vec2::int(8, 8)), options).unwrap();
    }
    let inputs = bot_inputs(&game, &start);
    assert_eq!(steady_allocations(&Workload::starting_from(&game, start, inputs).unwrap()), [0; 4]);
}

#[test]
#[cfg(feature = "toml")]
fn steady_play_on_each_built_in_level_allocates_nothing() {
    for name in Level::built_in_names() {
        let game = Platformer::new(Level::built_in(name).unwrap(), Setup::new(8)).unwrap();
        let workload = Workload::new(&game, bot_inputs(&game, &game.start())).unwrap();
        assert_eq!(steady_allocations(&workload), [0; 4], "{name}");
    }
}

#[test]
fn the_counter_catches_a_state_whose_derived_clone_allocates() {
    let game = Tally::endless(2);
    let workload = Workload::new(&game, vec![Some(1); 2 * TICKS]).unwrap();
    let [_, saves, restores, _] = steady_allocations(&workload);
    assert!(saves >= TICKS as u64 && restores >= TICKS as u64);
}

#[test]
fn saved_state_is_no_larger_in_a_level_a_hundred_times_as_long() {
    let (short, long) = (corridor(40), corridor(4000));
    let inputs = bot_inputs(&short, &short.start());
    let sizes = |game: &Platformer| {
        let (workload, mut hasher) =
            (Workload::new(game, inputs.clone()).unwrap(), Checksummer::new());
        let encoded = workload.count(|state| {
            hasher.checksum(game, state);
            hasher.encoded().len()
        });
        let in_memory = workload.count(|state| {
            let heap = allocation_counter::measure(|| drop(black_box(state.clone()))).bytes_max;
            size_of::<State>() + heap as usize
        });
        (encoded, in_memory)
    };
    let (encoded, in_memory) = sizes(&short);
    assert_eq!(sizes(&long), (encoded, in_memory));
    assert!(in_memory.mean < in_memory.most as f64, "no platform ever crumbled");
    assert!(encoded.most <= 1024 && in_memory.most <= 1024, "{encoded:?} {in_memory:?}");
}
