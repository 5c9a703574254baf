use super::Bounds;
use super::bounds::times;
use crate::math::Vec2;
use crate::sim::{Body, BodyId, PlatformId, Platformer, State, View};

/// How far from its place each corrected body is still drawn, in the order of their ids.
pub(crate) type Offsets = [(BodyId, [f64; 2])];

/// Where the platformer's bodies and platforms are between two ticks.
///
/// What travelled glides. What was teleported, respawned, wrapped or met a new stage is drawn where
/// it arrived.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    previous: View<'a>,
    view: View<'a>,
    blend: f64,
    offsets: &'a Offsets,
}

impl<'a> Picture<'a> {
    /// A `blend` of 0 is `previous`, and 1 is `state`, the one after it.
    pub fn new(game: &'a Platformer, previous: &'a State, state: &'a State, blend: f64) -> Self {
        let follows = previous.stage() == state.stage()
            && previous.level_tick().checked_add(1) == Some(state.level_tick());
        let (previous, blend) = if follows { (previous, blend) } else { (state, 1.0) };
        let (previous, view) = (game.view(previous), game.view(state));
        Self { previous, view, blend: blend.clamp(0.0, 1.0), offsets: &[] }
    }

    pub(super) fn with_offsets(self, offsets: &'a Offsets) -> Self {
        Self { offsets, ..self }
    }

    /// The later state, for all but places: who is alive, which way they face, what has crumbled.
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// How far it is from the earlier state, 0, to the later, 1.
    pub fn blend(&self) -> f64 {
        self.blend
    }

    /// A living body.
    pub fn body(&self, id: BodyId) -> Option<Bounds> {
        self.view.state().body(id).map(|body| self.place(id, body))
    }

    /// Every living body: players by slot, then the others in the order of their spawning.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Bounds)> + use<'a> {
        let picture = *self;
        self.view.state().bodies().map(move |(id, body)| (id, picture.place(id, body)))
    }

    /// A platform of this stage, solid or not.
    pub fn platform(&self, id: PlatformId) -> Option<Bounds> {
        let (before, now) = (self.previous.platform(id)?.rect, self.view.platform(id)?.rect);
        Some(Bounds::from(now).shifted(self.lag(now.min - before.min)))
    }

    /// Every platform, in the level's order. For those on the screen, ask [`View::platforms_in`].
    pub fn platforms(&self) -> impl Iterator<Item = (PlatformId, Bounds)> + use<'a> {
        let picture = *self;
        self.view.platforms().filter_map(move |it| Some((it.id, picture.platform(it.id)?)))
    }

    /// How far a body travelled in this tick, or `None` if it was put where it is.
    pub(super) fn stride(&self, id: BodyId, body: &Body) -> Option<Vec2> {
        let before = self.previous.state().body(id)?;
        let has_travelled = before.placements() == body.placements();
        has_travelled.then(|| body.rect().feet() - before.rect().feet())
    }

    fn place(&self, id: BodyId, body: &Body) -> Bounds {
        let offset = self.offsets.binary_search_by_key(&id, |&(id, _)| id);
        Bounds::from(body.rect())
            .shifted(self.lag(self.stride(id, body).unwrap_or_default()))
            .shifted(offset.map_or([0.0; 2], |at| self.offsets[at].1))
    }

    fn lag(&self, stride: Vec2) -> [f64; 2] {
        times(stride.to_f64(), self.blend - 1.0)
    }
}
