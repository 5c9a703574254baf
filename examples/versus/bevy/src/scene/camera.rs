use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_foothold::prelude::*;

use super::layout::{depth, extent};
use crate::page::{BAR, Overlay, PAGE};

/// How far the picture shakes, in pixels. It dies away by itself.
#[derive(Resource, Default)]
pub(super) struct Shake(pub(super) f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>().add_systems(Startup, spawn).add_systems(Update, frame);
}

fn spawn(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: PAGE.x, min_height: PAGE.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((
        Camera2d,
        Projection::Orthographic(projection),
        #[cfg(feature = "window")]
        Msaa::Off,
    ));
}

/// Fits the arena under the page's bar, whatever its size.
fn frame(
    mut camera: Single<&mut Transform, With<Camera2d>>,
    mut overlay: Single<&mut Transform, (With<Overlay>, Without<Camera2d>)>,
    stage: Option<Single<&SimStage, Without<OutOfPlay>>>,
    (mut shake, time): (ResMut<Shake>, Res<Time>),
) {
    let room = PAGE - Vec2::Y * BAR;
    let arena = stage.map_or(Rect::from_center_size(Vec2::ZERO, room), |stage| extent(&stage));
    let scale = (arena.size() / room).max_element();
    let centre = arena.center() + Vec2::Y * BAR * scale / 2.0;
    let fitted = Transform::from_scale(Vec2::splat(scale).extend(1.0));
    shake.0 = (shake.0 - 14.0 * time.delta_secs()).max(0.0);
    let jolt = Vec2::from_angle(time.elapsed_secs() * 97.0) * shake.0;
    **camera = fitted.with_translation((centre + jolt).extend(0.0));
    **overlay = fitted.with_translation(centre.extend(depth::PAGE));
}
