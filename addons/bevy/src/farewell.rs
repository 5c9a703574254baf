//! Sessions that the app has let go of. A goodbye takes a round trip, and may need repeating.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use foothold::present::Presentable;
use foothold::session::{Phase, Session};

#[derive(Resource)]
pub(crate) struct Farewells<G: Presentable>(Arc<Mutex<Leaving<G>>>);

struct Leaving<G: Presentable>(Vec<Session<G>>);

impl<G: Presentable> Farewells<G> {
    pub(crate) fn add(&self, mut session: Session<G>) {
        session.leave();
        if session.phase() == Phase::Ended {
            finish(session);
        } else {
            self.lock().0.push(session);
        }
    }

    /// Returns whether all have ended.
    fn update(&self, now: Duration) -> bool {
        let sessions = &mut self.lock().0;
        sessions.iter_mut().for_each(|session| session.update(now, &[]));
        sessions.extract_if(.., |session| session.phase() == Phase::Ended).for_each(finish);
        sessions.is_empty()
    }

    fn lock(&self) -> MutexGuard<'_, Leaving<G>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Presentable> Default for Farewells<G> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Leaving(Vec::new()))))
    }
}

impl<G: Presentable> Clone for Farewells<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// An app can also end with no `AppExit`, as when macOS quits it.
impl<G: Presentable> Drop for Leaving<G> {
    fn drop(&mut self) {
        self.0.drain(..).for_each(finish);
    }
}

pub(crate) fn finish<G: Presentable>(session: Session<G>) {
    if let Err(error) = session.finish() {
        log::error!("the replay is not whole: {error}");
    }
}

pub(crate) fn go_on<G: Presentable>(farewells: Res<Farewells<G>>, time: Res<Time<Real>>) {
    farewells.update(time.elapsed());
}

/// Holds the app until every goodbye is heard, or its session gives up after a few seconds.
pub(crate) fn wait<G: Presentable>(farewells: Res<Farewells<G>>, time: Res<Time<Real>>) {
    const PAUSE: Duration = Duration::from_millis(5);
    let mut now = time.elapsed();
    // A browser cannot wait.
    while !farewells.update(now) && cfg!(not(target_arch = "wasm32")) {
        std::thread::sleep(PAUSE);
        now += PAUSE;
    }
}
