use foothold::Game;
use foothold::sim::{EventKind, Input as Pad, Setup};
use versus::{ARROW, Event, Hands, Input, Phase, ROUND_TICKS};

use crate::{Bout, IDLE, draw, game};

/// On the ice, either side of the seam.
const ACROSS_THE_SEAM: [(i32, i32); 2] = [(410, 144), (40, 144)];

#[test]
fn an_arrow_kills_across_the_seam_and_wins_the_round() {
    let mut bout = Bout::new(ACROSS_THE_SEAM);
    bout.shoot(Pad::RIGHT);
    bout.wait_for(Phase::KillCam(Some(0)));
    assert!(bout.saw(Event::Killed { player: 1, by: 0 }));
    bout.wait_for(Phase::Fight);
    assert_eq!((bout.state.own.wins, bout.state.own.archers[0].arrows), ([1, 0, 0, 0], 3));
    assert_eq!(bout.state.world.bodies().count(), 2, "both are back, and the arrow is gone");
}

#[test]
fn two_who_shoot_each_other_draw() {
    let mut bout = Bout::new(ACROSS_THE_SEAM);
    bout.play(1, [draw(Pad::RIGHT), draw(Pad::LEFT)]);
    bout.wait_for(Phase::KillCam(None));
    assert_eq!((bout.state.own.wins, bout.state.world.players()[0].is_alive()), ([0; 4], false));
}

#[test]
fn a_dodge_catches_an_arrow() {
    let mut bout = Bout::new(ACROSS_THE_SEAM);
    bout.shoot(Pad::RIGHT);
    bout.play(15, [IDLE, Input { pad: Pad::LEFT, own: Hands { shoot: false, dodge: true } }]);
    assert!(bout.saw(Event::Caught { player: 1 }) && !bout.saw_a(EventKind::Stomped));
    assert_eq!((bout.state.own.archers[1].arrows, bout.state.own.phase), (4, Phase::Fight));
}

#[test]
fn a_bubble_takes_one_blow() {
    let mut bout = Bout::new(ACROSS_THE_SEAM);
    bout.state.own.archers[1].has_bubble = true;
    for is_alive in [true, false] {
        bout.shoot(Pad::RIGHT);
        bout.play(20, [IDLE; 2]);
        assert_eq!(bout.state.world.players()[1].is_alive(), is_alive);
    }
}

#[test]
fn a_stomp_kills_and_a_bump_does_not() {
    let mut bout = Bout::new([(30, 64), (50, 64)]);
    bout.play(20, [Pad::RIGHT.into(), Pad::LEFT.into()]);
    assert!(bout.saw_a(EventKind::Bumped) && bout.feet(0).x < bout.feet(1).x);
    bout.place(0, (45, 40));
    bout.play(20, [IDLE; 2]);
    assert!(bout.saw(Event::Killed { player: 1, by: 0 }));
}

#[test]
fn an_arrow_sticks_and_is_picked_up() {
    let mut bout = Bout::new([(50, 64), (400, 64)]);
    bout.shoot(Pad::LEFT);
    bout.play(20, [IDLE; 2]);
    let (arrow, _) = bout.state.world.bodies_of(ARROW).next().unwrap();
    assert!(bout.state.world.stuck_in(arrow).is_some() && bout.state.own.archers[0].arrows == 2);
    bout.play(30, [Pad::LEFT.into(), IDLE]);
    assert_eq!((bout.state.world.body(arrow), bout.state.own.archers[0].arrows), (None, 3));
}

#[test]
fn an_empty_quiver_refills_and_a_fight_that_nobody_wins_ends() {
    let mut bout = Bout::new([(50, 64), (400, 64)]);
    (0..4).for_each(|_| bout.shoot(Pad::LEFT));
    assert_eq!(bout.state.world.bodies_of(ARROW).count(), 3);
    bout.play(ROUND_TICKS - 10, [IDLE; 2]);
    assert_eq!((bout.state.own.archers[0].arrows, bout.state.own.phase), (1, Phase::Fight));
    bout.wait_for(Phase::KillCam(None));
}

#[test]
fn nobody_moves_before_the_fight_and_each_character_gets_its_arrows() {
    let game = game(Setup::new(2).with_profile(1, "owl"));
    let mut bout = Bout { state: game.start(), game, events: Vec::new() };
    let start = bout.feet(0);
    bout.play(70, [Pad::RIGHT.into(); 2]);
    let [fox, owl, ..] = bout.state.own.archers;
    assert_eq!((bout.feet(0), fox.arrows, owl.arrows), (start, 3, 2));
}
