//! A camera that follows the players.

use foothold::level::Level;
use foothold::present::Picture;

use super::camera::zoom_to_fit;
use super::moment::Moment;
use super::{Area, Camera, Point, unit_px};

/// What a following camera shows at least, in [units](unit_px).
const VIEW_UNITS: Point = Point::new(640.0, 300.0);
/// How many times as much it shows, at most, to keep players who are apart in view.
const MAX_WIDENING: f64 = 3.0;
/// The room that it tries to leave around players.
const ROOM_UNITS: f64 = 56.0;
/// The room that it leaves even while it is catching up.
const LEAST_ROOM_UNITS: f64 = 12.0;
/// In this time it makes up about two thirds of the way to its target.
const EASING_SECONDS: f64 = 0.22;

/// A level that nearly fits is shown whole, so that the camera can stand still, and a small one is
/// enlarged.
fn usual_zoom(level: &Level, viewport: Area) -> f64 {
    const NEARLY: f64 = 0.7;
    const MOST_ENLARGED: f64 = 1.5;
    let usual = zoom_to_fit(VIEW_UNITS * unit_px(level), viewport);
    let bounds = Area::from(level.bounds());
    let whole = zoom_to_fit(bounds.size(), viewport);
    let roomy = zoom_to_fit(bounds.grown(ROOM_UNITS * unit_px(level)).size(), viewport);
    if whole < usual * NEARLY {
        usual
    } else {
        roomy.clamp(usual, usual * MOST_ENLARGED).min(whole)
    }
}

/// A camera that glides after the players.
#[derive(Clone, Debug, Default)]
pub struct Follow {
    /// Who stays in view when not all can. Otherwise it is the first who is present.
    pub favourite: Option<usize>,
    /// Whether it ignores all but the favourite.
    pub exclusive: bool,
    /// The stage, and the camera of the last frame.
    last: Option<(usize, Camera)>,
}

impl Follow {
    /// Follows this player alone, or else everyone.
    pub fn only(slot: Option<usize>) -> Self {
        Self { favourite: slot, exclusive: slot.is_some(), last: None }
    }

    /// Makes the next frame jump to the players, and not glide.
    pub fn cut(&mut self) {
        self.last = None;
    }

    /// The camera for a frame that comes `seconds` after the last.
    pub fn camera(&mut self, picture: Picture<'_>, viewport: Area, seconds: f64) -> Camera {
        let moment = &Moment::from(picture);
        let (unit, stage) = (unit_px(moment.level()), moment.view.state().stage());
        let usual_zoom = usual_zoom(moment.level(), viewport);
        let room = viewport.size() * (MAX_WIDENING / usual_zoom);
        let players = self.subjects(moment, room - Point::new(2.0, 2.0) * (ROOM_UNITS * unit));
        let needed = players.grown(LEAST_ROOM_UNITS * unit);

        let mut camera = Camera::showing(players.grown(ROOM_UNITS * unit), viewport);
        let mut bounds = Area::from(moment.level().bounds());
        if zoom_to_fit(bounds.size(), viewport) < usual_zoom {
            // A level's bounds end at its highest floor, and players jump from that.
            bounds = bounds.union(players.shifted(Point::new(0.0, -ROOM_UNITS * unit)));
        }
        bounds = bounds.union(needed);
        // Room beyond the level's ends is not worth widening for.
        camera.zoom = camera.zoom.max(zoom_to_fit(bounds.size(), viewport)).min(usual_zoom);
        camera.keep_within(bounds);

        if let Some((_, last)) = self.last.filter(|it| (it.0, it.1.viewport) == (stage, viewport)) {
            let share = 1.0 - (-seconds / EASING_SECONDS).exp();
            camera.centre = last.centre.towards(camera.centre, share);
            camera.zoom = last.zoom + (camera.zoom - last.zoom) * share;
            camera.include(needed);
        }
        self.last = Some((stage, camera));
        camera
    }

    /// The box around the favourite and as many others as fit in `most`.
    fn subjects(&self, moment: &Moment<'_>, most: Point) -> Area {
        let bounds = Area::from(moment.level().bounds());
        let mut players: Vec<_> = moment.players().filter(|it| it.1.is_present()).collect();
        players.sort_by_key(|&(slot, _)| Some(slot) != self.favourite);
        players.truncate(if self.exclusive { 1 } else { usize::MAX });
        let areas = players.into_iter().map(|(slot, player)| {
            let area = moment.player(slot, player);
            // There is nothing to see under the level, so the camera lets a player fall out of view.
            let fallen = if player.rope().is_some() { 0.0 } else { area.max.y - bounds.max.y };
            area.shifted(Point::new(0.0, -fallen.max(0.0)))
        });
        let together = areas.reduce(|group, area| {
            let wider = group.union(area);
            if wider.width() <= most.x && wider.height() <= most.y { wider } else { group }
        });
        together.unwrap_or_else(|| {
            Area::centred(moment.level().spawns()[0].feet.into(), Point::default())
        })
    }
}
