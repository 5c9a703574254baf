//! One screen for each state of the session.

mod lobby;
mod menu;
mod play;

use bevy::prelude::*;
use bevy_foothold::prelude::*;

use crate::page::FillPage;

pub(crate) fn plugin(app: &mut App) {
    let screens = (
        menu::show.run_if(in_state(SessionState::NoSession)),
        lobby::connecting.run_if(in_state(SessionState::Connecting)),
        lobby::show.run_if(in_state(SessionState::Lobby)),
        (play::kill_cam, play::show).chain().run_if(in_state(SessionState::Playing)),
        play::ended.run_if(in_state(SessionState::Ended)),
    );
    app.init_resource::<menu::Menu>()
        .add_systems(Startup, menu::open_replay)
        .add_systems(Update, screens.in_set(FillPage));
}
