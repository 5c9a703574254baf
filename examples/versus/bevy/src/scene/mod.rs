//! The arena and all that is in it, as sprites on the mirrored entities.

mod camera;
mod figures;
mod layout;
mod scenery;
mod sparks;

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use versus::Versus;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(layout::NIGHT))
        .add_plugins((camera::plugin, figures::plugin, scenery::plugin, sparks::plugin))
        .add_plugins(FootholdDebugPlugin::<Versus>::default())
        .add_systems(Startup, toggle_shapes)
        .add_systems(Update, toggle_shapes.run_if(is_f1_pressed));
}

fn is_f1_pressed(keys: Res<ButtonInput<KeyCode>>) -> bool {
    keys.just_pressed(KeyCode::F1)
}

fn toggle_shapes(mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<FootholdGizmos>().0.enabled ^= true;
}
