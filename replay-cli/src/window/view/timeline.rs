//! A replay's events along a track that the mouse can scrub.

use std::ops::RangeInclusive;

use foothold::Tick;
use foothold::present::Presentable;
use foothold::replay::Replay;
use foothold::sim::EventKind;
use foothold_draw::palette::{
    self, CRUMBLING, Colour, ENTITY, GOAL, GRID, GROUND, GROUND_TOP, HAZARD, HOOK, PANEL, TEXT,
};
use foothold_draw::{Area, Point, Scene};

use crate::window::hud::MARGIN_PX;

const MARK_PX: f64 = 2.0;
/// For an event of the game's own.
const OWN_MARK: Mark = Mark { weight: 0.85, colour: ENTITY };

pub(super) struct Timeline {
    ticks: RangeInclusive<Tick>,
    /// For each column of each lane, the mark of its weightiest event. There is a lane for each
    /// player, and a last one for the level and the game.
    lanes: Vec<Vec<Option<Mark>>>,
}

#[derive(Clone, Copy)]
struct Mark {
    /// The share of the lane's height that it fills.
    weight: f64,
    colour: Colour,
}

impl Timeline {
    pub(super) const HEIGHT_PX: f64 = 56.0;

    pub(super) fn new(ticks: RangeInclusive<Tick>) -> Self {
        Self { ticks, lanes: Vec::new() }
    }

    pub(super) fn tick_under(&self, area: Area, mouse: Point) -> Tick {
        let track = track(area);
        let share = (mouse.x - track.min.x) / track.width();
        (f64::from(*self.ticks.start()) + share * self.span()).round() as Tick
    }

    pub(super) fn draw<G: Presentable>(
        &mut self,
        scene: &mut Scene,
        area: Area,
        replay: &Replay<G>,
        time: f64,
        difference: Option<Tick>,
    ) {
        let track = track(area);
        let columns = (track.width() / MARK_PX).max(1.0) as usize;
        if self.lanes.first().is_none_or(|lane| lane.len() != columns) {
            self.lanes = self.marks(replay, columns);
        }
        scene.rect(area, PANEL);
        scene.rect(track, GRID.faded(0.6));
        scene.rect(track.left(track.width() * self.share(time)), GROUND);

        let height = track.height() / self.lanes.len() as f64;
        for (row, lane) in self.lanes.iter().enumerate() {
            for (column, mark) in lane.iter().enumerate() {
                let Some(Mark { weight, colour }) = *mark else { continue };
                let centre =
                    Point::new((column as f64 + 0.5) * MARK_PX, (row as f64 + 0.5) * height);
                let size = Point::new(MARK_PX, height * weight);
                scene.rect(Area::centred(track.min + centre, size), colour);
            }
        }
        let difference = difference.map(|tick| (f64::from(tick), HAZARD));
        for (time, colour) in difference.into_iter().chain([(time, TEXT)]) {
            let top = track.at(self.share(time), 0.0).rounded();
            scene.rect(Area::new(top.x - 1.0, top.y - 2.0, 2.0, track.height() + 4.0), colour);
            let head = [(-5.0, -7.0), (5.0, -7.0), (0.0, 0.0)];
            scene.polygon(head.map(|(x, y)| top + Point::new(x, y)), colour);
        }
    }

    fn marks<G: Presentable>(&self, replay: &Replay<G>, columns: usize) -> Vec<Vec<Option<Mark>>> {
        let players = replay.game().players();
        let mut lanes = vec![vec![None::<Mark>; columns]; players + 1];
        for stamped in replay.events() {
            let event = G::world_event(&stamped.event);
            let slot = event.and_then(|event| event.player());
            let column = (self.share(stamped.tick.into()) * columns as f64) as usize;
            let place = &mut lanes[slot.unwrap_or(players)][column.min(columns - 1)];
            let mark = event
                .map_or(OWN_MARK, |it| mark(it.kind, slot.map_or(GROUND_TOP, palette::player)));
            if place.is_none_or(|other| other.weight < mark.weight) {
                *place = Some(mark);
            }
        }
        lanes
    }

    fn span(&self) -> f64 {
        f64::from(self.ticks.end() - self.ticks.start()).max(1.0)
    }

    fn share(&self, time: f64) -> f64 {
        ((time - f64::from(*self.ticks.start())) / self.span()).clamp(0.0, 1.0)
    }
}

fn track(area: Area) -> Area {
    let (min, max) = (Point::new(MARGIN_PX, 12.0), Point::new(MARGIN_PX, 4.0));
    Area { min: area.min + min, max: area.max - max }
}

fn mark(kind: EventKind, usual: Colour) -> Mark {
    let (weight, colour) = match kind {
        EventKind::Finished | EventKind::StageEntered => (1.0, GOAL),
        EventKind::Died | EventKind::Crushed => (0.95, HAZARD),
        EventKind::PlayerLeft | EventKind::PlayerJoined => (0.9, TEXT),
        EventKind::CheckpointReached => (0.8, GOAL),
        EventKind::Hooked => (0.7, HOOK),
        EventKind::PlatformRemoved => (0.6, CRUMBLING),
        _ => (0.3, usual),
    };
    Mark { weight, colour }
}
