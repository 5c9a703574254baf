//! What is mirrored, and for how long.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_foothold::prelude::*;
use bevy_transform::components::Transform;
use foothold::level::Level;
use foothold::session::Session;
use foothold::sim::{BodyId, EventKind, Input, Platformer, Setup};

use crate::{Heard, count, running, session};

const PLAY: fn(&mut App, u32, Input) = crate::play::<Platformer>;

/// Spikes to the left, and a goal to the right.
fn two_stages() -> Session<Platformer> {
    let level = Level::from_toml(
        r#"
rules = 2
tiles = '''
^.P...G
#######
'''
profiles.knight = {}
platform = [{ class = "ferry", at = [0, -64], size = [32, 8], move = { offset = [600, 0], speed = 60 } }]
"#,
    );
    let setup = Setup::new(1).with_profile(0, "knight");
    Session::local(Platformer::with_stages(vec![level.unwrap(); 2], setup).unwrap())
}

fn one<C: Component>(app: &mut App) -> Entity {
    app.world_mut().query_filtered::<Entity, With<C>>().single(app.world()).unwrap()
}

fn place(app: &App, entity: Entity) -> [f32; 3] {
    app.world().get::<Transform>(entity).unwrap().translation.to_array()
}

#[test]
fn a_player_is_mirrored_with_y_up_and_keeps_the_depth_that_it_was_given() {
    let mut app = running(two_stages(), 60);
    let player = one::<SimPlayer>(&mut app);
    assert_eq!(place(&app, player), [40.0, -4.0, 0.0]);
    assert_eq!(app.world().get::<SimSize>(player).unwrap().0.to_array(), [12.0, 24.0]);
    assert_eq!(&**app.world().get::<SimClass>(player).unwrap(), "knight");
    assert_eq!(app.world().get::<SimPlayer>(player).unwrap().local, Some(0));

    app.world_mut().get_mut::<Transform>(player).unwrap().translation.z = 7.0;
    PLAY(&mut app, 5, Input::JUMP);
    let [_, y, z] = place(&app, player);
    assert!(y > 10.0 && z == 7.0 && app.world().get::<SimBody>(player).unwrap().velocity.y > 200.0);
}

#[test]
fn a_platform_glides_between_ticks() {
    let mut app = running(two_stages(), 144);
    let ferry = one::<SimPlatform>(&mut app);
    assert_eq!(&**app.world().get::<SimClass>(ferry).unwrap(), "ferry");
    for frame in 1..20 {
        app.update();
        let [x, y, _] = place(&app, ferry);
        assert!((x - 16.0 - frame as f32 * 60.0 / 144.0).abs() < 0.01 && y == 60.0, "{frame}: {x}");
    }
}

#[test]
fn a_player_and_its_children_last_through_death() {
    let mut app = running(two_stages(), 60);
    let player = one::<SimPlayer>(&mut app);
    let hat = app.world_mut().spawn(ChildOf(player)).id();
    PLAY(&mut app, 20, Input::LEFT);
    assert_eq!(one::<OutOfPlay>(&mut app), player);
    PLAY(&mut app, 40, Input::NONE);
    assert_eq!((count::<OutOfPlay>(&mut app), place(&app, player)[0]), (0, 40.0));
    assert!(app.world().get_entity(hat).is_ok());
    let mut heard = app.world().resource::<Heard<Platformer>>().0.iter();
    let death = heard.find(|it| it.announced().is_some_and(|it| it.kind == EventKind::Died));
    assert_eq!(death.unwrap().entity, Some(player));
}

#[test]
fn a_new_stage_replaces_the_platforms_and_the_scenery_but_not_the_player() {
    let mut app = running(two_stages(), 60);
    let (player, ferry) = (one::<SimPlayer>(&mut app), one::<SimPlatform>(&mut app));
    let stage = one::<SimStage>(&mut app);
    let tree = app.world_mut().spawn(ChildOf(stage)).id();
    PLAY(&mut app, 30, Input::RIGHT);
    let stage = one::<SimStage>(&mut app);
    assert_eq!(app.world().get::<SimStage>(stage).unwrap().index(), 1);
    assert_ne!(one::<SimPlatform>(&mut app), ferry);
    assert_eq!(app.world().resource::<SimEntities>().body(BodyId::Player(0)), Some(player));
    assert!(app.world().get_entity(tree).is_err());
}

#[test]
fn an_entity_that_the_app_despawns_comes_back_and_observers_see_it_whole() {
    let mut app = running(two_stages(), 60);
    let observe = |new: On<Insert, SimClass>,
                   whole: Query<(&SimPlayer, &SimBody, &SimSize)>,
                   mut commands: Commands| {
        commands.entity(new.entity).insert(Name::new(format!("{}", whole.contains(new.entity))));
    };
    let player = one::<SimPlayer>(app.add_observer(observe));
    app.world_mut().despawn(player);
    app.update();
    let player = one::<SimPlayer>(&mut app);
    assert_eq!(app.world().get::<Name>(player).unwrap().as_str(), "true");
}

#[test]
fn a_cutaway_moves_the_same_entities_and_confirms_nothing() {
    let mut live = two_stages();
    live.keep_recent(Duration::from_secs(1));
    let mut app = running(live, 60);
    let ferry = one::<SimPlatform>(&mut app);
    PLAY(&mut app, 30, Input::JUMP);
    let mut live = app.world_mut().resource_mut::<FootholdSession<Platformer>>();
    let replay = live.recent().unwrap().to_replay(live.game().unwrap()).unwrap();
    live.cut_to(Session::playback(replay));

    PLAY(&mut app, 6, Input::NONE);
    assert_eq!((session::<Platformer>(&app).tick(), place(&app, ferry)[0].round()), (36, 21.0));
    PLAY(&mut app, 20, Input::NONE);
    PLAY(&mut app, 1, Input::JUMP);
    PLAY(&mut app, 13, Input::NONE);
    assert_eq!((session::<Platformer>(&app).tick(), place(&app, ferry)[0].round()), (70, 86.0));
    let heard = &app.world().resource::<Heard<Platformer>>().0;
    let jumps = || heard.iter().filter(|it| it.event.kind == EventKind::Jumped);
    let shown: Vec<_> = jumps().filter(|it| it.announced().is_some()).map(|it| it.tick).collect();
    let real: Vec<_> = jumps().filter(|it| it.confirmed().is_some()).map(|it| it.tick).collect();
    assert_eq!((shown, real), (vec![1, 1], vec![1, 57]));
}
