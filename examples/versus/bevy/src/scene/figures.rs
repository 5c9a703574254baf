//! Archers, arrows and bubbles.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::Facing;
use foothold::sim::BodyId;
use versus::{ARROW, Archer, Character, State};

use super::layout::{depth, extent};
use crate::art::{Art, Pose, Prop, team};
use crate::brawl::Brawl;

/// One sprite of its parent's body.
#[derive(Component, Clone, Copy)]
struct Layer {
    part: Part,
    /// Each is drawn a second time, across the nearest seam.
    is_echo: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Body,
    Bow,
    Bubble,
    /// The mark overhead of an arrow in the quiver.
    Pip(u8),
}

const PIPS: u8 = 6;

/// A sprite, where it is from the body's middle, and how it is turned.
type Look = (Sprite, Vec2, f32);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, pose);
}

fn dress(new: On<Add, SimBody>, bodies: Query<&SimBody>, mut commands: Commands) {
    let mut parts = vec![Part::Body];
    if bodies.get(new.entity).is_ok_and(|body| body.id.slot().is_some()) {
        parts.extend([Part::Bow, Part::Bubble].into_iter().chain((0..PIPS).map(Part::Pip)));
    }
    for (part, is_echo) in parts.into_iter().flat_map(|part| [(part, false), (part, true)]) {
        commands.entity(new.entity).with_child((Layer { part, is_echo }, Sprite::default()));
    }
}

fn pose(
    (brawl, art): (If<Res<Brawl>>, Res<Art>),
    stage: Single<&SimStage, Without<OutOfPlay>>,
    bodies: Query<(&SimBody, &SimClass, Option<&SimPlayer>, &Transform), Without<Layer>>,
    mut layers: Query<(&Layer, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let Some(state) = brawl.shown().state() else { return };
    for (layer, parent, mut sprite, mut transform, mut visibility) in &mut layers {
        let Ok((body, class, player, place)) = bodies.get(parent.parent()) else { continue };
        let look = match player {
            Some(player) => {
                let (archer, character) =
                    (&state.own.archers[player.slot], Character::chosen(class.as_bytes()));
                let figure = art.figure(player.slot, character, stance(body, state.world.tick()));
                archer_look(layer.part, archer, player, figure, &art)
            }
            None if **class == *ARROW.as_str() => Some(arrow_look(body, &state.own, &art)),
            None => Some((art.prop(Prop::Bubble, Color::WHITE), Vec2::ZERO, 0.0)),
        };
        let shift =
            if layer.is_echo { echo(&stage, place.translation.xy()) } else { Some(Vec2::ZERO) };
        let Some(((look, offset, angle), shift)) = look.zip(shift) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let depth = match (player, layer.part) {
            (None, _) => depth::THINGS,
            (_, Part::Body) => depth::ARCHERS,
            _ => depth::ARCHERS + 0.5,
        };
        visibility.set_if_neq(Visibility::Inherited);
        *sprite = look;
        transform.translation = (offset + shift).extend(depth);
        transform.rotation = Quat::from_rotation_z(angle);
    }
}

fn stance(body: &SimBody, tick: u32) -> Pose {
    match (body.is_grounded, body.velocity.x.abs() > 20.0, tick / 6 % 2) {
        (false, ..) => Pose::Leap,
        (true, false, _) => Pose::Stand,
        (true, true, 0) => Pose::Stride,
        (true, true, _) => Pose::Pass,
    }
}

fn archer_look(
    part: Part,
    archer: &Archer,
    player: &SimPlayer,
    mut figure: Sprite,
    art: &Art,
) -> Option<Look> {
    match part {
        Part::Body => {
            figure.flip_x = player.facing == Facing::Left;
            figure.color.set_alpha(if archer.dodge_ticks > 0 { 0.35 } else { 1.0 });
            Some((figure, Vec2::new(0.0, 0.5), 0.0))
        }
        Part::Bow => archer
            .aim
            .map(|aim| aim.to_radians())
            .map(|aim| (art.prop(Prop::Bow, Color::WHITE), Vec2::from_angle(aim) * 5.0, aim)),
        Part::Bubble => archer.has_bubble.then(|| {
            let custom_size = Some(Vec2::splat(24.0));
            (Sprite { custom_size, ..art.prop(Prop::Bubble, Color::WHITE) }, Vec2::ZERO, 0.0)
        }),
        Part::Pip(pip) => (pip < archer.arrows).then(|| {
            let across = 4.0 * f32::from(pip) - 2.0 * f32::from(archer.arrows.min(PIPS) - 1);
            (art.prop(Prop::Pip, team(player.slot).1), Vec2::new(across, 12.0), 0.0)
        }),
    }
}

/// One that can kill has its shooter's colour.
fn arrow_look(body: &SimBody, state: &State, art: &Art) -> Look {
    let shooter = |arrow: BodyId| Some(state.flights.iter().find(|it| it.arrow == arrow)?.shooter);
    let colour = shooter(body.id).map_or(Color::WHITE, |slot| team(slot).1);
    let heading = body.velocity.normalize_or(Vec2::NEG_Y);
    (art.prop(Prop::Arrow, colour), heading * -2.0, heading.to_angle())
}

/// The way to a place's copy across a seam, if it is near one.
fn echo(stage: &SimStage, place: Vec2) -> Option<Vec2> {
    let (arena, wrap) = (extent(stage), y_up(stage.level().wrap().to_f64()).abs());
    let from_middle = place - arena.center();
    let is_near = from_middle.abs().cmpgt(arena.half_size() - 16.0);
    Some(Vec2::select(is_near, -from_middle.signum() * wrap, Vec2::ZERO))
        .filter(|it| *it != Vec2::ZERO)
}
