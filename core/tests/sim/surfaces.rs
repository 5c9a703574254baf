//! Ice, belts and springs, on platforms and on tiles.

use foothold::math::Fx;
use foothold::sim::EventKind;

use crate::support::*;

/// A player at x = 400 on a floor at y = 16 with this surface, made in each way that there is.
fn floors(surface: &str, tuning: &str) -> impl Iterator<Item = Run> {
    let keys = format!("surface = {{ {surface} }}");
    let of_tiles = |like| {
        format!("{}tile.I = {{ like = '{like}', {keys} }}", tiles(&format!(". {}", "I".repeat(90))))
    };
    let floors = [of_tiles('#'), of_tiles('-'), platform("p", [0.0, 16.0, 1440.0, 16.0], &keys)];
    let tuning = tuning.to_owned();
    BOTH_RULES.into_iter().flat_map(move |rules| {
        floors.clone().map(|floor| Run::new(&[rules, &tuning, &floor, &spawn(400.0, 16.0)]))
    })
}

#[test]
fn friction_scales_acceleration_and_deceleration_but_not_top_speed() {
    for mut run in floors("friction = 0.125", "") {
        run.hold(RIGHT, 8);
        assert_eq!(run.velocity().x, px(0.5));
        run.hold(RIGHT, 60);
        assert_eq!(run.velocity().x, px(3.0));
        run.hold(NONE, 8);
        assert_eq!(run.velocity().x, px(2.25));
    }
    for mut run in floors("friction = 0.125", "player.acceleration = 0") {
        run.hold(RIGHT, 4);
        assert_eq!(run.velocity().x, px(1.5));
    }
}

#[test]
fn belt_carries_players_and_bodies_and_gives_a_jump_its_speed() {
    for mut run in floors("belt = -90", "") {
        let falling = run.view().falling();
        let load = run.add([500.0, 8.0, 8.0, 8.0], falling);
        run.hold(NONE, 20);
        assert_eq!(
            (run.x(), run.body(load).min.x, run.velocity().x),
            (px(370.0), px(470.0), Fx::ZERO)
        );
        run.hold(JUMP, 60);
        assert_eq!((run.x(), run.grounded()), (px(280.0), true));
    }
}

#[test]
fn belt_stops_its_load_at_a_wall() {
    let wall = platform("wall", [-16.0, -50.0, 16.0, 50.0], "");
    let belt = platform("belt", [-50.0, 0.0, 200.0, 8.0], "surface.belt = -6000");
    let mut run = Run::new(&[&wall, &belt, &spawn(130.0, 0.0)]);
    run.hold(NONE, 9);
    assert_eq!((run.x(), run.count(EventKind::Died)), (Fx::ZERO, 0));
}

#[test]
fn spring_throws_to_the_same_height_whatever_is_held() {
    for held in [NONE, JUMP] {
        for mut run in floors("bounce = 600", "") {
            let falling = run.view().falling();
            let ball = run.add([500.0, -20.0, 8.0, 8.0], falling);
            run.until(NONE, |run| run.count(EventKind::Bounced) > 0);
            assert_eq!((run.velocity().y, run.grounded()), (px(-10.0), false));
            run.until(held, |run| run.velocity().y >= Fx::ZERO);
            assert_eq!(((px(16.0) - run.feet()).floor(), run.count(EventKind::Jumped)), (144, 0));
            assert_eq!(run.last(EventKind::Bounced).body, Some(ball));
        }
    }
}

#[test]
fn spring_on_a_lift_adds_its_speed() {
    let keys = line([1.0, -2.0], 900) + "surface.bounce = 300";
    let mut run = Run::new(&[&platform("p", [-20.0, 0.0, 48.0, 8.0], &keys), &spawn(0.0, 0.0)]);
    for bounces in 1..5 {
        run.until(NONE, |run| run.count(EventKind::Bounced) == bounces);
        assert_eq!(run.velocity(), at(1.0, -7.0));
    }
}

#[test]
fn body_slides_further_on_ice() {
    let slides = ["friction = 1", "friction = 0.25"].map(|surface| {
        let mut run = floors(surface, "").next().unwrap();
        let mut options = run.view().falling();
        options.friction = px(0.5);
        let puck = run.add([0.0, 8.0, 8.0, 8.0], options);
        run.edit(|world| world.set_velocity(puck, at(4.0, 0.0)));
        run.hold(NONE, 60);
        run.body(puck).min.x
    });
    assert_eq!(slides, [px(14.0), px(62.0)]);
}
