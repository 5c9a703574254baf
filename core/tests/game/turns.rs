//! What rules hear and change during a tick.

use foothold::Game;
use foothold::math::{Rect, Vec2};
use foothold::rules::{Event, PlatformerGame, PlatformerRules, Turn};
use foothold::sim::{BodyId, EventKind, Input, Platformer, Setup};
use serde::{Deserialize, Serialize};

use crate::games::corridor;

/// Player 1 cannot move, and whoever jumps dies. The state counts the deaths that were heard.
#[derive(Serialize, Deserialize)]
struct NoJumping;

impl PlatformerRules for NoJumping {
    const ID: &str = "no-jumping";
    type State = u32;
    type Input = ();
    type Event = ();

    fn step(&self, deaths: &mut u32, turn: &mut Turn<'_, Self>) {
        turn.emit(());
        turn.move_world_with(|slot, pad| if slot == 1 { Input::NONE } else { pad });
        while let Some(event) = turn.next_world_event() {
            match (event.kind, event.body) {
                (EventKind::Jumped, Some(body)) => turn.world.kill(body),
                (EventKind::Died, _) => *deaths += 1,
                _ => {}
            }
        }
        assert_eq!(turn.next_world_event(), None);
    }
}

#[test]
fn rules_hear_each_event_of_their_tick_once_with_those_that_they_cause() {
    let platformer = Platformer::new(corridor(), Setup::new(2)).unwrap();
    let game = PlatformerGame::new(NoJumping, platformer).unwrap();
    // The list is never cleared, so it also holds the events of earlier ticks.
    let (mut state, mut events) = (game.start(), Vec::<Event<()>>::new());
    for _ in 0..5 {
        game.step(&mut state, &[Some((Input::JUMP | Input::RIGHT).into()); 2], &mut events);
    }
    assert_eq!(state.own, 1);
    let held_still = |state: &foothold::sim::State| state.body(BodyId::Player(1)).unwrap().rect();
    assert_eq!(held_still(&state.world), held_still(&game.start().world));
}

#[test]
fn a_cell_is_where_its_column_and_row_say() {
    let (level, rect) = (corridor(), Rect::new(Vec2::int(48, 16), Vec2::int(16, 16)));
    assert_eq!((level.cell_rect(3, 1), level.cell_at(rect.centre())), (rect, Some((3, 1))));
}
