use std::fmt;

use bevy_ecs::prelude::*;
use foothold::Tick;
use foothold::present::Presentable;
use foothold::rollback::{EventStatus, Notice};

use crate::{FootholdSession, SimEntities};

/// News of one of the game's events, as a Bevy message.
///
/// However often its tick is simulated, an event is announced once, and later confirmed or
/// cancelled once. A [cutaway](FootholdSession::cut_to) announces what it shows, and confirms
/// nothing.
#[derive(Message)]
#[non_exhaustive]
pub struct SimEvent<G: Presentable> {
    /// What happened.
    pub event: G::Event,
    /// What has become of it.
    pub status: EventStatus,
    /// When it happened.
    pub tick: Tick,
    /// For an event of the platformer, the entity of its body, or else of its platform.
    pub entity: Option<Entity>,
    /// Whether it is of what is on the screen now: not while catching up, nor behind a cutaway.
    pub is_shown: bool,
}

impl<G: Presentable> SimEvent<G> {
    /// The event, if it has just happened on the screen: play its sound.
    pub fn announced(&self) -> Option<&G::Event> {
        (self.status == EventStatus::Announced && self.is_shown).then_some(&self.event)
    }

    /// The event, if it has now happened for every player: award its points.
    pub fn confirmed(&self) -> Option<&G::Event> {
        (self.status == EventStatus::Confirmed).then_some(&self.event)
    }

    /// The event, if it came of a wrong prediction: fade its sound.
    pub fn cancelled(&self) -> Option<&G::Event> {
        (self.status == EventStatus::Cancelled).then_some(&self.event)
    }
}

impl<G: Presentable> Clone for SimEvent<G> {
    fn clone(&self) -> Self {
        Self { event: self.event.clone(), ..*self }
    }
}

impl<G: Presentable> fmt::Debug for SimEvent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut news = f.debug_struct("SimEvent");
        news.field("event", &self.event).field("status", &self.status).field("tick", &self.tick);
        news.field("entity", &self.entity).field("is_shown", &self.is_shown).finish()
    }
}

pub(crate) fn publish<G: Presentable>(
    session: Option<Res<FootholdSession<G>>>,
    entities: Res<SimEntities>,
    mut messages: MessageWriter<SimEvent<G>>,
) {
    let Some(session) = session else { return };
    let message = |notice: &Notice<G::Event>, is_shown| {
        let entity = G::world_event(&notice.event).and_then(|event| match event.body {
            Some(body) => entities.body(body),
            None => entities.platform(event.platform?),
        });
        let (event, status, tick) = (notice.event.clone(), notice.status, notice.tick);
        SimEvent { event, status, tick, entity, is_shown }
    };
    let is_shown = session.cutaway().is_none() && !session.has_old_events;
    messages.write_batch(session.events().iter().map(|notice| message(notice, is_shown)));
    let replayed = session.cutaway().into_iter().flat_map(|cutaway| cutaway.events());
    let replayed = replayed.filter(|notice| notice.status == EventStatus::Announced);
    messages.write_batch(replayed.map(|notice| message(notice, true)));
}
