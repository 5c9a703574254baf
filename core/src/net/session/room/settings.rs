use std::time::Duration;

use crate::game::MAX_PLAYERS;
use crate::net::session::options::LONGEST_PAUSE;
use crate::net::wire::message::{RoomRules, Start};

const LONGEST_COUNTDOWN: Duration = Duration::from_secs(60 * 60);

/// What the host of a [`Room`](super::Room) lays down. The most players are those of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct RoomSettings(pub(crate) RoomRules);

impl Default for RoomSettings {
    fn default() -> Self {
        let start = Start::WhenReady;
        Self(RoomRules {
            start,
            min_players: 2,
            countdown_ms: 0,
            longest_pause_ms: 60_000,
            matches: None,
        })
    }
}

impl RoomSettings {
    /// When a match starts. Default: [`Start::WhenReady`].
    pub fn with_start(self, start: Start) -> Self {
        Self(RoomRules { start, ..self.0 })
    }

    /// The fewest players that a match starts with; the other seats stay open. More than the game
    /// has means all. Default: 2.
    pub fn with_min_players(self, count: usize) -> Self {
        Self(RoomRules { min_players: count.clamp(1, MAX_PLAYERS) as u8, ..self.0 })
    }

    /// For how long nothing may change before a match starts, up to an hour. Default: zero.
    pub fn with_countdown(self, countdown: Duration) -> Self {
        Self(RoomRules {
            countdown_ms: countdown.min(LONGEST_COUNTDOWN).as_millis() as u32,
            ..self.0
        })
    }

    /// For how long a pause may last, up to a day; zero allows none. Default: a minute.
    pub fn with_longest_pause(self, longest: Duration) -> Self {
        Self(RoomRules {
            longest_pause_ms: longest.min(LONGEST_PAUSE).as_millis() as u32,
            ..self.0
        })
    }

    /// The room ends for everyone after this many matches, and at least one. Default: never.
    pub fn with_matches(self, count: u32) -> Self {
        Self(RoomRules { matches: Some(count.max(1)), ..self.0 })
    }

    /// When a match starts.
    pub fn start(self) -> Start {
        self.0.start
    }

    /// The fewest players that a match starts with, if the game has as many.
    pub fn min_players(self) -> usize {
        self.0.min_players.into()
    }

    /// For how long nothing may change before a match starts.
    pub fn countdown(self) -> Duration {
        Duration::from_millis(self.0.countdown_ms.into())
    }

    /// For how long a pause may last.
    pub fn longest_pause(self) -> Duration {
        Duration::from_millis(self.0.longest_pause_ms.into())
    }

    /// After how many matches the room ends.
    pub fn matches(self) -> Option<u32> {
        self.0.matches
    }
}
