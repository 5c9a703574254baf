//! The picture as entities. Nothing flows back into the game.

mod components;
mod entities;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use foothold::present::{Bounds, Picture, Presentable};
use foothold::sim::{Body, BodyId};

use crate::FootholdSession;
use components::set_in_play;
pub use components::{
    OutOfPlay, SimBody, SimClass, SimPlatform, SimPlayer, SimSize, SimStage, y_up,
};
pub use entities::SimEntities;
use entities::{Presence, Record, Subject};

type Parts = (
    &'static mut Transform,
    Has<OutOfPlay>,
    Option<(&'static SimClass, &'static mut SimSize)>,
    Option<&'static mut SimBody>,
    Option<&'static mut SimPlayer>,
);

#[derive(SystemParam)]
pub(crate) struct Mirror<'w, 's> {
    entities: ResMut<'w, SimEntities>,
    parts: Query<'w, 's, Parts>,
    commands: Commands<'w, 's>,
}

/// What an entity should show.
#[derive(Default)]
struct Likeness<'a> {
    is_in_play: bool,
    shape: Option<(&'a str, Bounds)>,
    body: Option<SimBody>,
    player: Option<SimPlayer>,
}

pub(crate) fn follow<G: Presentable>(session: Option<Res<FootholdSession<G>>>, mut mirror: Mirror) {
    if session.as_ref().is_none_or(|session| session.is_new) {
        mirror.entities.clear(&mut mirror.commands);
    }
    let Some(session) = session else { return };
    let Some(frame) = session.shown().frame() else { return };
    let Some((picture, platformer)) = frame.picture().zip(frame.game.platformer()) else { return };
    mirror.entities.keep_to(platformer, &mut mirror.commands);

    let (view, index) = (picture.view(), picture.view().state().stage());
    let stage = || SimStage { platformer: platformer.clone(), index };
    mirror.show(Subject::Stage(index), Likeness { is_in_play: true, ..Default::default() }, stage);
    for (id, platform) in view.platforms().map(|platform| (platform.id, platform)) {
        let shape = picture.platform(id).map(|bounds| (&*platform.def.tags.class, bounds));
        let is_in_play = platform.state.is_solid();
        let likeness = Likeness { is_in_play, shape, ..Default::default() };
        mirror.show(Subject::Platform(id), likeness, || SimPlatform { id });
    }
    mirror.show_bodies(&picture, session.local_slots());

    // What a cutaway does not show may still be there when it ends.
    let committed = session.cutaway().is_none().then(|| session.committed_tick());
    mirror.entities.sweep(session.tick(), committed, &mut mirror.commands);
}

impl Mirror<'_, '_> {
    fn show_bodies(&mut self, picture: &Picture<'_>, local_slots: &[usize]) {
        let view = picture.view();
        let likeness = |id, body: &Body, class| {
            let bounds = picture.body(id);
            let velocity = y_up(body.velocity().to_f64()) * view.level().def().tick_rate as f32;
            Likeness {
                is_in_play: bounds.is_some(),
                shape: Some((class, bounds.unwrap_or(body.rect().into()))),
                body: Some(SimBody { id, velocity, is_grounded: body.is_grounded() }),
                player: None,
            }
        };
        for (slot, it) in view.players().iter().enumerate() {
            let (id, class) = (BodyId::Player(slot), view.profile(it).unwrap_or_default());
            let local = local_slots.iter().position(|&local| local == slot);
            let player = Some(SimPlayer { slot, local, facing: it.facing() });
            self.show(
                Subject::Body(id),
                Likeness { player, ..likeness(id, it.body(), class) },
                || (),
            );
        }
        for (id, body) in view.state().bodies() {
            if let Some(options) = view.state().options(id) {
                self.show(Subject::Body(id), likeness(id, body, options.class.as_str()), || ());
            }
        }
    }

    /// Touches only what differs, so that `Changed` filters mean something.
    fn show<B: Bundle>(&mut self, subject: Subject, now: Likeness<'_>, more: impl FnOnce() -> B) {
        let known = self.entities.records.get_mut(&subject);
        let known =
            known.and_then(|record| Some((self.parts.get_mut(record.entity).ok()?, record)));
        let Some(((mut transform, is_out_of_play, shape, body, player), record)) = known else {
            return self.spawn(subject, now, more());
        };
        record.presence = Presence::Seen;
        if let Some(((old_class, mut size), (class, bounds))) = shape.zip(now.shape) {
            let place = y_up(bounds.centre()).extend(transform.translation.z);
            transform.set_if_neq(transform.with_translation(place));
            size.set_if_neq(size_of(bounds));
            if **old_class != *class {
                self.commands.entity(record.entity).try_insert(SimClass(class.into()));
            }
        }
        body.zip(now.body).map(|(mut old, new)| old.set_if_neq(new));
        player.zip(now.player).map(|(mut old, new)| old.set_if_neq(new));
        if is_out_of_play == now.is_in_play {
            set_in_play(self.commands.entity(record.entity), now.is_in_play);
        }
    }

    fn spawn(&mut self, subject: Subject, now: Likeness<'_>, more: impl Bundle) {
        let place = now.shape.map_or(Vec2::ZERO, |(_, bounds)| y_up(bounds.centre()));
        let mut entity = self.commands.spawn(Transform::from_translation(place.extend(0.0)));
        set_in_play(entity.reborrow(), now.is_in_play);
        // The broadest first, so that an observer of any of them can read those before it.
        now.shape.map(|(_, bounds)| entity.try_insert(size_of(bounds)));
        now.body.map(|body| entity.try_insert(body));
        now.player.map(|player| entity.try_insert(player));
        entity.try_insert(more);
        now.shape.map(|(class, _)| entity.try_insert(SimClass(class.into())));
        let record = Record { entity: entity.id(), presence: Presence::Seen };
        self.entities.records.insert(subject, record);
    }
}

fn size_of(bounds: Bounds) -> SimSize {
    SimSize(y_up(bounds.size).abs())
}
