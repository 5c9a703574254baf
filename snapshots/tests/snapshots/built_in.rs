use std::collections::BTreeSet;

use foothold::Game;
use foothold::level::{Level, LevelFile};
use foothold::sim::{Bot, Event, EventKind, Input, Platformer, Setup, View};
use foothold_snapshots::path;
use foothold_snapshots::recipes::{ARENAS, COURSES, built_in, script};

/// How early or late any one change of input may come.
const SLACK_TICKS: usize = 2;

/// The events of a run, if it reaches the goal without a death.
fn clean_run(game: &Platformer, inputs: &[Input]) -> Option<Vec<Event>> {
    let (mut state, mut events) = (game.start(), Vec::<Event>::new());
    let finished = inputs.iter().any(|&input| {
        game.world(&mut state, &mut events).step([Some(input)]);
        game.is_over(&state)
    });
    (finished && events.iter().all(|event| event.kind != EventKind::Died)).then_some(events)
}

fn solo(name: &str) -> Platformer {
    Platformer::new(built_in(name).unwrap(), Setup::new(1)).unwrap()
}

fn platforms_met<'a>(level: &'a Level, events: &[Event], kind: EventKind) -> BTreeSet<&'a str> {
    let met = events.iter().filter(|event| event.kind == kind).filter_map(|event| event.platform);
    met.map(|id| level.def().platforms[id.index()].id.as_str()).collect()
}

#[test]
fn no_level_has_a_warning() {
    for name in Level::built_in_names() {
        let file = LevelFile::load(path(&format!("../core/levels/{name}.toml"))).unwrap();
        assert_eq!(file.warnings().next(), None, "{name}");
        assert!(ARENAS.contains(&name) || COURSES.contains(&name), "{name} has no script");
    }
}

#[test]
fn each_script_reaches_the_goal_by_the_intended_route() {
    use EventKind::{CheckpointReached, CrumbleTriggered, Dropped, Hooked, Landed, WallJumped};
    let routes = [
        ("gauntlet", Landed, "stone-1 stone-2 stone-3 blinker-1 blinker-2 blinker-3 raft"),
        ("gauntlet", CrumbleTriggered, "plank-1 plank-5 door raft last-stone"),
        ("grapple", Hooked, "first-beam near-beam far-beam trolley rotten-beam cleat"),
    ];
    for (name, kind, route) in routes {
        let game = solo(name);
        let events = clean_run(&game, &script(name).unwrap()).expect(name);
        let met = platforms_met(&game.stages()[0], &events, kind);
        assert!(route.split(' ').all(|id| met.contains(id)), "{name}: {kind:?} only on {met:?}");
    }

    let events = clean_run(&solo("first-steps"), &script("first-steps").unwrap()).unwrap();
    for kind in [CheckpointReached, Dropped, WallJumped] {
        assert!(events.iter().any(|event| event.kind == kind), "first-steps has no {kind:?}");
    }

    // Walking aboard is no landing.
    let lifts = crate::open::<Platformer>("current/lifts.fhr");
    let (mut at, mut ridden) = (lifts.seek(0), Vec::new());
    while at.advance() {
        let ground = at.state().players()[0].body().ground();
        ridden.extend(ground.map(|id| &*lifts.game().stages()[0].def().platforms[id.index()].id));
    }
    ridden.dedup();
    assert_eq!(ridden, ["ferry", "lift", "wave", "wheel-1", "tram"]);
}

#[test]
fn no_script_needs_an_input_on_one_exact_tick() {
    for name in COURSES {
        let (game, inputs) = (solo(name), script(name).unwrap());
        for change in (SLACK_TICKS..inputs.len()).filter(|&at| inputs[at] != inputs[at - 1]) {
            let early = (change - SLACK_TICKS..change, inputs[change]);
            let late = (change..change + SLACK_TICKS, inputs[change - 1]);
            for (ticks, held) in [early, late] {
                let mut sloppy = inputs.clone();
                sloppy[ticks.clone()].fill(held);
                assert!(clean_run(&game, &sloppy).is_some(), "{name}: `{held}` in {ticks:?}");
            }
        }
    }
}

#[test]
fn no_course_is_won_by_holding_right() {
    for name in COURSES {
        assert!(clean_run(&solo(name), &[Input::RIGHT; 1200]).is_none(), "{name}");
    }
}

/// The events of a minute with eight bots, after which `watch` has seen each state.
fn bot_match(name: &str, mut watch: impl FnMut(View<'_>)) -> (Platformer, Vec<Event>) {
    let game = Platformer::new(built_in(name).unwrap(), Setup::new(8)).unwrap();
    let mut bots: Vec<_> = (0..8).map(|slot| Bot::new(slot, 0)).collect();
    let (mut state, mut events) = (game.start(), Vec::<Event>::new());
    for _ in 0..60 * game.tick_rate() {
        let inputs: Vec<_> =
            bots.iter_mut().map(|bot| Some(bot.input(game.view(&state)))).collect();
        game.world(&mut state, &mut events).step(&inputs);
        watch(game.view(&state));
    }
    (game, events)
}

#[test]
fn bots_use_the_mechanics_of_the_brawl_and_the_works() {
    use EventKind::*;
    let mut jumped_in_the_air = false;
    let (brawl, events) = bot_match("brawl", |view| {
        jumped_in_the_air |= view.players().iter().any(|player| player.air_jumps_used() > 0);
    });
    assert!(jumped_in_the_air);
    for kind in [Stomped, Bumped, Bounced, Wrapped, PlatformStarted] {
        assert!(events.iter().any(|event| event.kind == kind), "no {kind:?}");
    }
    assert_eq!(platforms_met(&brawl.stages()[0], &events, PlatformRemoved).len(), 2);

    let mut bent = false;
    let (works, events) =
        bot_match("works", |view| bent |= (0..8).any(|it| view.bends(it).count() > 0));
    let met =
        |kind| platforms_met(&works.stages()[0], &events, kind).into_iter().collect::<Vec<_>>();
    assert_eq!(
        (met(PlatformStarted), met(PlatformRestored)),
        (vec!["hoist", "tram"], vec!["door", "gangway"])
    );
    assert!(bent);
}

#[test]
fn bots_meet_every_platform_of_the_arena() {
    let (game, events) = bot_match("arena", |_| {});
    assert!(events.iter().all(|event| event.kind != EventKind::Finished));
    let level = &game.stages()[0];
    let met =
        [EventKind::Landed, EventKind::Hooked].map(|kind| platforms_met(level, &events, kind));
    for platform in &level.def().platforms {
        assert!(met.iter().any(|met| met.contains(&*platform.id)), "nobody met {}", platform.id);
    }
}
