use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use foothold::present::Presentable;
use foothold::session::{Phase, Session};

use crate::FootholdSession;

/// Which screen the session calls for, as a Bevy state. The plugin sets it; use it in `OnEnter`,
/// `in_state` and `DespawnOnExit`.
///
/// A stall, a pause or catching up does not leave `Playing`. For those, ask the session's
/// [`phase`](Session::phase), or its [`peer`](Session::peer) for a status in words.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SessionState {
    /// There is no [`FootholdSession`].
    #[default]
    NoSession,
    /// Calling the others, or fetching the game.
    Connecting,
    /// Waiting for players, or in a room between its matches.
    Lobby,
    /// Playing or watching.
    Playing,
    /// The session is over. Online, the `end` of its room or its peer says why.
    Ended,
}

impl SessionState {
    fn of<G: Presentable>(session: &Session<G>) -> Self {
        match session.phase() {
            Phase::Connecting => Self::Connecting,
            Phase::Lobby => Self::Lobby,
            Phase::Ended => Self::Ended,
            _ => Self::Playing,
        }
    }
}

pub(crate) fn follow<G: Presentable>(
    session: Option<Res<FootholdSession<G>>>,
    state: Res<State<SessionState>>,
    mut next: ResMut<NextState<SessionState>>,
) {
    let now = session.as_ref().map_or(SessionState::NoSession, |it| SessionState::of(it));
    // A session that takes the place of another enters its state anew.
    if now != *state.get() || session.is_some_and(|it| it.is_new) {
        next.set(now);
    }
}
