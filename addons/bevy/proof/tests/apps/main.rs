//! The plugin in headless apps, on a clock of the tests' own.

mod agreement;
mod assets;
mod entities;
mod manual;
mod sessions;

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_foothold::prelude::*;
use bevy_state::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use foothold::present::Presentable;
use foothold::session::Session;

/// Every message so far.
#[derive(Resource)]
struct Heard<G: Presentable>(Vec<SimEvent<G>>);

/// Every state that was entered.
#[derive(Resource, Default)]
struct Entered(Vec<SessionState>);

fn frame_time(frames_a_second: u32) -> Duration {
    Duration::from_secs(1) / frames_a_second
}

fn with_plugin<G: Presentable>(mut app: App, frames_a_second: u32) -> App {
    let hear = |mut heard: ResMut<Heard<G>>, mut messages: MessageReader<SimEvent<G>>| {
        heard.0.extend(messages.read().cloned());
    };
    let watch = |mut entered: ResMut<Entered>,
                 mut changes: MessageReader<StateTransitionEvent<SessionState>>| {
        entered.0.extend(changes.read().filter_map(|change| change.entered));
    };
    app.add_plugins((TimePlugin, FootholdPlugin::<G>::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame_time(frames_a_second)))
        .insert_resource(Heard::<G>(Vec::new()))
        .init_resource::<Entered>()
        .add_systems(Update, (hear, watch));
    app
}

/// After its first frame, in which no time passes.
fn running<G: Presentable>(session: Session<G>, frames_a_second: u32) -> App {
    let mut app = with_plugin::<G>(App::new(), frames_a_second);
    app.insert_resource(FootholdSession::new(session)).update();
    app
}

fn play<G: Presentable>(app: &mut App, frames: u32, input: G::Input) {
    for _ in 0..frames {
        app.world_mut().resource_mut::<FootholdInputs<G>>()[0] = input;
        app.update();
    }
}

fn session<G: Presentable>(app: &App) -> &FootholdSession<G> {
    app.world().resource()
}

fn state(app: &App) -> SessionState {
    **app.world().resource::<State<SessionState>>()
}

fn count<C: Component>(app: &mut App) -> usize {
    app.world_mut().query::<&C>().iter(app.world()).count()
}
