use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, AppExit, Last, MainScheduleOrder, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_input::InputSystems;
use bevy_state::app::{AppExtStates, StatesPlugin};
use foothold::present::Presentable;

use crate::event::{self, SimEvent};
use crate::farewell::{self, Farewells};
use crate::mirror::{self, SimEntities};
use crate::session::{self, FootholdInputs, FootholdSession};
use crate::state::{self, SessionState};

/// Runs the [`FootholdSession`] of the game `G`, whenever there is one.
///
/// Add it after `DefaultPlugins` or `MinimalPlugins`. An app has one, and so one game.
pub struct FootholdPlugin<G>(PhantomData<fn(G)>);

/// What the plugin does on each frame, in this order, in `PreUpdate` and after Bevy has read the
/// devices. So `Update` sees this frame's entities, messages and state, with no ordering.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FootholdSystems {
    /// For your systems that write [`FootholdInputs`].
    ReadInput,
    /// The session runs the ticks that are due, and rolls back if it must.
    Step,
    /// Entities, [`SimEvent`]s and the [`SessionState`] follow it.
    Mirror,
}

/// Bevy's windows ask to exit in `Last`, and no frame follows.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct AfterLast;

impl<G: Presentable> Plugin for FootholdPlugin<G> {
    fn build(&self, app: &mut App) {
        use FootholdSystems::{Mirror, ReadInput, Step};
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        let follow = (mirror::follow::<G>, event::publish::<G>, state::follow::<G>);
        let let_go = |mut commands: Commands| commands.remove_resource::<FootholdSession<G>>();
        let exit = (let_go, farewell::wait::<G>);
        app.init_state::<SessionState>()
            .init_resource::<FootholdInputs<G>>()
            .init_resource::<SimEntities>()
            .init_resource::<Farewells<G>>()
            .add_message::<SimEvent<G>>()
            .configure_sets(PreUpdate, (ReadInput, Step, Mirror).chain().after(InputSystems))
            .add_systems(PreUpdate, (session::step::<G>, farewell::go_on::<G>).chain().in_set(Step))
            .add_systems(PreUpdate, follow.chain().in_set(Mirror))
            .add_systems(AfterLast, exit.chain().run_if(on_message::<AppExit>));
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_after(Last, AfterLast);

        #[cfg(feature = "assets")]
        if app.is_plugin_added::<bevy_asset::AssetPlugin>() {
            crate::assets::register(app);
            let solo = crate::assets::play_solo::<G>;
            app.add_systems(PreUpdate, solo.before(ReadInput));
        }
    }

    /// The same for every game, so that Bevy refuses a second: both would claim the same entities.
    fn name(&self) -> &str {
        "bevy_foothold::FootholdPlugin"
    }
}

impl<G> Default for FootholdPlugin<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<G> fmt::Debug for FootholdPlugin<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FootholdPlugin")
    }
}
