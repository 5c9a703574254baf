//! Bursts for what happens. They are Bevy's alone, so a rollback never touches them.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::rules::Event::{Own, World};
use foothold::sim::{BodyId, EventKind};
use versus::{Event, Versus};

use super::camera::Shake;
use super::layout::depth;
use crate::art::team;
use crate::brawl::Brawl;

const WOOD: Color = Color::srgb(0.8, 0.58, 0.33);
const DUST: Color = Color::srgb(0.7, 0.72, 0.82);
const FOAM: Color = Color::srgb(0.66, 0.94, 1.0);

#[derive(Component)]
struct Spark {
    velocity: Vec2,
    seconds_left: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (burst, fly));
}

fn burst(
    mut events: MessageReader<SimEvent<Versus>>,
    (entities, places): (Res<SimEntities>, Query<&Transform>),
    stage: Single<&SimStage, Without<OutOfPlay>>,
    mut shake: ResMut<Shake>,
    mut commands: Commands,
) {
    let place = |entity: Option<Entity>| Some(places.get(entity?).ok()?.translation.xy());
    let at = |slot| place(entities.body(BodyId::Player(slot)));
    for news in events.read() {
        let (from, colour, count) = match news.announced() {
            Some(World(event)) => match (event.kind, event.player(), event.tile) {
                (EventKind::Died, Some(slot), _) => {
                    shake.0 = 4.0;
                    (place(news.entity), team(slot).1, 32)
                }
                (EventKind::TileChanged, _, Some((column, row))) => {
                    (Some(y_up(stage.level().cell_rect(column, row).centre().to_f64())), WOOD, 14)
                }
                (EventKind::PlatformRemoved, ..) => (place(news.entity), WOOD, 6),
                (EventKind::Hit | EventKind::Bounced, ..) => (place(news.entity), DUST, 4),
                _ => continue,
            },
            Some(&Own(Event::Dodged { player })) => (at(player), DUST, 6),
            Some(&Own(Event::Caught { player })) => (at(player), Color::WHITE, 12),
            Some(&Own(Event::BubblePopped { player })) => (at(player), FOAM, 18),
            _ => continue,
        };
        for (from, spark) in from.into_iter().cycle().zip(0..count) {
            // The golden angle scatters them with no need of chance.
            let (turn, share) = (spark as f32 * 2.4, (spark as f32 * 0.37).fract());
            let velocity = Vec2::from_angle(turn) * (30.0 + share * 5.0 * count as f32);
            commands.spawn((
                Spark { velocity, seconds_left: 0.25 + 0.35 * share },
                Sprite::from_color(colour, Vec2::splat(2.0)),
                Transform::from_translation(from.extend(depth::SPARKS)),
            ));
        }
    }
}

fn fly(
    (brawl, time): (Option<Res<Brawl>>, Res<Time>),
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
    mut commands: Commands,
) {
    let is_slow = brawl.is_some_and(|brawl| brawl.cutaway().is_some());
    let seconds = time.delta_secs() * if is_slow { 0.5 } else { 1.0 };
    for (entity, mut spark, mut transform) in &mut sparks {
        spark.velocity.y -= 300.0 * seconds;
        spark.seconds_left -= seconds;
        transform.translation += (spark.velocity * seconds).extend(0.0);
        if spark.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
