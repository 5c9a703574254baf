use std::fmt;

use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::prelude::*;
use foothold::level::Level;
use foothold::present::Presentable;
use foothold::session::Session;

use super::level::LevelAsset;
use crate::FootholdSession;

type Start<G> = dyn Fn(Level) -> Result<Session<G>> + Send + Sync;

/// Plays a level once it has loaded, and starts again whenever it is saved.
///
/// A change restarts only a session that runs on this machine alone: never a match, a room or a
/// replay. If the new level is wrong, that is logged and play goes on.
#[derive(Resource)]
pub struct SoloLevel<G: Presentable> {
    level: Handle<LevelAsset>,
    start: Box<Start<G>>,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Loading,
    /// The game has refused every version of the level so far.
    Refused,
    Started,
}

impl<G: Presentable> SoloLevel<G> {
    /// `start` makes the session, each time.
    pub fn new(
        level: Handle<LevelAsset>,
        start: impl Fn(Level) -> Result<Session<G>> + Send + Sync + 'static,
    ) -> Self {
        Self { level, start: Box::new(start), progress: Progress::Loading }
    }

    /// The level, for its art.
    pub fn handle(&self) -> &Handle<LevelAsset> {
        &self.level
    }
}

impl<G: Presentable> fmt::Debug for SoloLevel<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoloLevel").field("level", &self.level).finish_non_exhaustive()
    }
}

pub(crate) fn play_solo<G: Presentable>(
    solo: Option<ResMut<SoloLevel<G>>>,
    session: Option<Res<FootholdSession<G>>>,
    (levels, mut news): (Res<Assets<LevelAsset>>, MessageReader<AssetEvent<LevelAsset>>),
    mut commands: Commands,
) {
    let Some(mut solo) = solo else { return news.clear() };
    let is_modified = news.read().filter(|it| it.is_modified(&solo.level)).count() > 0;
    let is_local = session.map(|it| it.peer().is_none() && it.replay().is_none());
    let is_due = match solo.progress {
        Progress::Loading => true,
        Progress::Refused => is_modified && is_local != Some(false),
        Progress::Started => is_modified && is_local == Some(true),
    };
    let Some(asset) = levels.get(&solo.level).filter(|_| is_due) else { return };
    match (solo.start)(asset.level.clone()) {
        Ok(session) => {
            solo.progress = Progress::Started;
            commands.insert_resource(FootholdSession::new(session));
        }
        Err(error) => {
            solo.progress = solo.progress.max(Progress::Refused);
            log::error!("the level cannot be played: {error}");
        }
    }
}
