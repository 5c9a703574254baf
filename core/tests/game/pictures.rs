//! What glides between two ticks, and what does not.

use foothold::Game;
use foothold::level::Level;
use foothold::math::Vec2;
use foothold::present::{Bounds, Frame};
use foothold::rules::{self, PlatformerGame};
use foothold::sim::{BodyId, Platformer, Setup};

use crate::games::*;

const PLAYER: BodyId = BodyId::Player(0);

/// Shows `look` the middle of each of this many ticks.
fn halfway(
    game: &PlatformerGame<Blink>,
    ticks: u32,
    input: impl Fn(u32) -> rules::Input<bool>,
    mut look: impl FnMut(Frame<'_, PlatformerGame<Blink>>),
) {
    let mut state = game.start();
    for tick in 0..ticks {
        let previous = state.clone();
        game.step(&mut state, &[Some(input(tick))], &mut Vec::new());
        look(Frame::new(game, &previous, &state, 0.5));
    }
}

#[test]
fn bodies_and_platforms_glide() {
    halfway(
        &blink(1, Setup::new(1)),
        40,
        |_| RUN,
        |frame| {
            let picture = frame.picture().unwrap();
            for (id, drawn) in picture.bodies() {
                let [a, b] = [frame.previous, frame.state]
                    .map(|it| it.world.body(id).unwrap().rect().min.to_f64());
                assert_eq!(drawn.min, [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0]);
            }
            let (_, lift) = picture.platforms().next().unwrap();
            let expected = 100.0 + 2.0 * f64::from(frame.state.world.tick()) - 1.0;
            assert!((lift.min[0] - expected).abs() < 0.001, "{lift:?}");
        },
    );
}

#[test]
fn a_short_teleport_does_not_smear() {
    halfway(
        &blink(1, Setup::new(1)),
        10,
        |_| BLINK,
        |frame| {
            let rect = frame.state.world.body(PLAYER).unwrap().rect();
            assert_eq!(frame.state.own.counts[0], frame.state.world.tick());
            assert_eq!(frame.picture().unwrap().body(PLAYER), Some(Bounds::from(rect)));
        },
    );
}

#[test]
fn a_wrap_does_not_smear() {
    let level =
        Level::from_toml("wrap = [true, false]\ntiles = '''\n....\n.P..\n####\n'''").unwrap();
    let platformer = Platformer::new(level, Setup::new(1)).unwrap();
    let (game, mut wraps) = (PlatformerGame::new(Blink { reach_px: 0 }, platformer).unwrap(), 0);
    halfway(
        &game,
        60,
        |_| RUN,
        |frame| {
            let [before, now] =
                [frame.previous, frame.state].map(|it| it.world.body(PLAYER).unwrap().rect());
            if now.min.x < before.min.x {
                wraps += 1;
                assert_eq!(frame.picture().unwrap().body(PLAYER), Some(now.into()));
            }
        },
    );
    assert!(wraps >= 2, "{wraps}");
}

#[test]
fn a_respawn_and_a_new_stage_do_not_smear() {
    let left = rules::Input::from(foothold::sim::Input::LEFT);
    let (mut respawns, mut stages) = (0, 0);
    halfway(
        &blink(2, Setup::new(1)),
        500,
        |tick| if tick < 40 { left } else { RUN },
        |frame| {
            let (before, now) = (&frame.previous.world, &frame.state.world);
            let Some(body) = now.body(PLAYER) else { return };
            let (is_back, is_next) = (before.body(PLAYER).is_none(), before.stage() != now.stage());
            if is_back || is_next {
                assert_eq!(frame.picture().unwrap().body(PLAYER), Some(body.rect().into()));
            }
            (respawns, stages) = (respawns + u32::from(is_back), stages + u32::from(is_next));
        },
    );
    assert!(respawns > 0 && stages == 1, "{respawns} {stages}");
}

#[test]
fn a_point_of_the_games_own_glides_unless_it_leaps() {
    let game = dials(Setup::new(1));
    let drawn = |to| {
        let (previous, state) = (game.start(), Panel { dials: [to, 0], ..game.start() });
        let frame = Frame::new(&game, &previous, &state, 0.25);
        assert!(frame.picture().is_none());
        frame.point(|panel| Vec2::int(panel.dials[0], 5))
    };
    assert_eq!([drawn(64), drawn(65)], [[16.0, 5.0], [65.0, 5.0]]);
}
