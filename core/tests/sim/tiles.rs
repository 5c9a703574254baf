//! Tiles that a game changes.

use foothold::level::{Level, Tile, Tiles};
use foothold::math::Random;
use foothold::sim::*;

use crate::generate::{self, COLUMNS, ROWS};
use crate::support::*;

const ROOM: &str = "######## ........ ........ ######## ######## ######## ........ ########";

#[test]
fn broken_tiles_leave_a_hole_and_only_they_are_state() {
    let mut run = Run::new(&[&tiles(ROOM), &spawn(34.0, 48.0)]);
    for row in 3..6 {
        run.edit(|world| world.set_tile(2, row, None)).unwrap();
        run.hold(RIGHT, 1);
        run.hold(NONE, 30);
    }
    assert_eq!(
        (run.feet(), run.view().tile(2, 4), run.view().changed_tiles().count()),
        (px(112.0), None, 3)
    );
    assert_eq!(run.last(EventKind::TileChanged).tile, Some((2, 5)));
    let solid = Some(Tile::Solid.into());
    assert_eq!(run.edit(|world| world.set_tile(2, 5, solid)), Err(Refused::Blocked));
    run.edit(|world| world.teleport(FIRST, at(0.0, 24.0))).unwrap();
    (3..6).for_each(|row| run.edit(|world| world.set_tile(2, row, solid)).unwrap());
    assert_eq!(run.sections(), [1, 2]);
    assert_eq!(run.edit(|world| world.set_tile(u32::MAX, 0, solid)), Err(Refused::OverLimit));
    assert_eq!(
        run.edit(|world| world.set_tile(9, 0, Some(Tile::Spawn.into()))),
        Err(Refused::Unknown)
    );
}

#[test]
fn hook_in_a_broken_tile_lets_go() {
    let mut run = Run::new(&["grapple_tiles = true", &tiles(ROOM), &spawn(34.0, 48.0)]);
    run.step(Input::GRAPPLE);
    for (column, holds) in [(1, true), (2, false)] {
        run.edit(|world| world.set_tile(column, 0, None)).unwrap();
        assert_eq!(run.player().rope().is_some(), holds);
    }
}

#[test]
fn changed_tiles_play_as_a_level_that_was_drawn_so() {
    for seed in 0..generate::level_count() {
        let (mut def, mut random) = (generate::level(seed), Random::new(seed));
        let start =
            |def| Run::of(Platformer::new(Level::new(def).unwrap(), Setup::new(2)).unwrap());
        let mut run = start(def.clone());
        // Those who are not yet in play could not keep a wall off their spawn.
        if run.state.bodies().count() < 2 {
            continue;
        }
        for _ in 0..90 {
            let symbol = b"....##HHH^-{}1256"[random.below(17) as usize];
            let (column, row) = (1 + random.below(COLUMNS - 2), 1 + random.below(ROWS - 2));
            // Ladders that are drawn side by side are one wide ladder, and those put there are not.
            let is_ladder = |column| run.view().tile(column, row) == Some(Tile::Ladder.into());
            if symbol == b'H' && (is_ladder(column - 1) || is_ladder(column + 1)) {
                continue;
            }
            _ = run.edit(|world| {
                world.set_tile(column, row, Tile::from_symbol(symbol.into()).map(Into::into))
            });
        }
        let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
        def.tiles =
            Tiles::from_cells(cells.filter_map(|(x, y)| Some((x, y, run.view().tile(x, y)?))));
        let mut drawn = start(def);
        for run in [&mut run, &mut drawn] {
            (0..2).for_each(|slot| run.edit(|world| world.kill(BodyId::Player(slot))));
        }
        for inputs in generate::inputs(seed, 200) {
            run.step_all(&inputs);
            drawn.step_all(&inputs);
            assert_eq!(
                run.state.players(),
                drawn.state.players(),
                "seed {seed}, tick {}",
                run.state.tick()
            );
        }
    }
}
