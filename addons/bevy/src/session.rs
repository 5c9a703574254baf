//! The resources that go into a frame.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use foothold::game::MAX_PLAYERS;
use foothold::present::Presentable;
use foothold::session::{Phase, Session};

use crate::farewell::{self, Farewells};

/// The running game: alone, on a couch, in a match or a room, or from a replay. It dereferences to
/// its [`Session`], which the plugin updates on real time.
///
/// Insert one to start. When it is removed or replaced, or the app exits, the other players hear a
/// goodbye and its replay is finished. To learn whether that was written, take it
/// [`into_inner`](Self::into_inner) and finish it yourself; otherwise a failure is logged.
#[derive(Resource)]
pub struct FootholdSession<G: Presentable> {
    /// `None` only as it is taken apart.
    live: Option<Session<G>>,
    cutaway: Option<Session<G>>,
    /// Where it goes when it is dropped, from its first update on.
    farewells: Option<Farewells<G>>,
    /// Whether the last update was its first.
    pub(crate) is_new: bool,
    /// Whether the last update was spent catching up.
    pub(crate) has_old_events: bool,
}

impl<G: Presentable> FootholdSession<G> {
    /// Any kind of session, as a resource.
    pub fn new(session: Session<G>) -> Self {
        let live = Some(session);
        Self { live, cutaway: None, farewells: None, is_new: true, has_old_events: false }
    }

    /// Hands the session back, with no goodbye.
    #[expect(clippy::missing_panics_doc, reason = "nothing else takes it")]
    pub fn into_inner(mut self) -> Session<G> {
        self.live.take().expect("it has a session")
    }

    /// Shows another session of the same match, such as a kill cam, until that ends. The entities
    /// mirror it, while this one plays on unseen.
    pub fn cut_to(&mut self, cutaway: Session<G>) {
        self.cutaway = Some(cutaway);
    }

    /// Ends a cutaway early.
    pub fn cut_back(&mut self) {
        self.cutaway = None;
    }

    /// What it has been [cut to](Self::cut_to).
    pub fn cutaway(&self) -> Option<&Session<G>> {
        self.cutaway.as_ref()
    }

    /// What the entities mirror, and so what to draw from: the cutaway, or else this session.
    pub fn shown(&self) -> &Session<G> {
        self.cutaway().unwrap_or(self)
    }
}

impl<G: Presentable> Deref for FootholdSession<G> {
    type Target = Session<G>;

    fn deref(&self) -> &Session<G> {
        self.live.as_ref().expect("it has a session")
    }
}

impl<G: Presentable> DerefMut for FootholdSession<G> {
    fn deref_mut(&mut self) -> &mut Session<G> {
        self.live.as_mut().expect("it has a session")
    }
}

impl<G: Presentable> Drop for FootholdSession<G> {
    fn drop(&mut self) {
        match (self.live.take(), &self.farewells) {
            (Some(session), Some(farewells)) => farewells.add(session),
            (Some(session), None) => farewell::finish(session),
            (None, _) => {}
        }
    }
}

impl<G: Presentable> fmt::Debug for FootholdSession<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut session = f.debug_struct("FootholdSession");
        session.field("live", &self.live).field("cutaway", &self.cutaway).finish_non_exhaustive()
    }
}

/// What each player at this machine holds in this frame: `inputs[0]` is the first of the session's
/// [`local_slots`](Session::local_slots), whichever slot that is.
///
/// Each step clears it, so no key sticks while your system does not run. The session keeps a tap
/// that falls between two ticks.
#[derive(Resource)]
pub struct FootholdInputs<G: Presentable>([G::Input; MAX_PLAYERS]);

impl<G: Presentable> Default for FootholdInputs<G> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<G: Presentable> Deref for FootholdInputs<G> {
    type Target = [G::Input];

    fn deref(&self) -> &[G::Input] {
        &self.0
    }
}

impl<G: Presentable> DerefMut for FootholdInputs<G> {
    fn deref_mut(&mut self) -> &mut [G::Input] {
        &mut self.0
    }
}

impl<G: Presentable> fmt::Debug for FootholdInputs<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FootholdInputs").field(&self.0).finish()
    }
}

pub(crate) fn step<G: Presentable>(
    session: Option<ResMut<FootholdSession<G>>>,
    mut inputs: ResMut<FootholdInputs<G>>,
    farewells: Res<Farewells<G>>,
    time: Res<Time<Real>>,
) {
    let inputs = std::mem::take(&mut *inputs);
    let Some(mut session) = session else { return };
    session.is_new = session.farewells.replace(farewells.clone()).is_none();
    let was_catching_up = is_catching_up(&session);
    session.update(time.elapsed(), &inputs);
    session.has_old_events = was_catching_up || is_catching_up(&session);
    session.cutaway.take_if(|cutaway| cutaway.phase() == Phase::Ended);
    if let Some(cutaway) = &mut session.cutaway {
        cutaway.update(time.elapsed(), &[]);
    }
}

fn is_catching_up<G: Presentable>(session: &Session<G>) -> bool {
    use foothold::net::Status::{CatchingUp, TooSlow};
    session.peer().is_some_and(|peer| matches!(peer.status(), CatchingUp | TooSlow))
}
