//! One interface for every way to run a game: alone or on a couch, in a match, as a spectator, or
//! from a replay. Time and inputs go in; a frame to draw and events to play come out.

mod any;
mod controls;
mod local;
#[cfg(feature = "net")]
mod online;
mod playback;
mod reel;
#[cfg(feature = "net")]
mod room;
mod source;

use std::fmt;
use std::time::Duration;

use crate::game::{LONGEST_FRAME, Tick};
#[cfg(feature = "net")]
use crate::net::{Match, Room};
use crate::present::{Easing, Frame, Picture, Presentable, Smoother};
pub use crate::replay::tape::Tape;
use crate::replay::{Recent, RecordError, Replay};
use crate::rollback::Notice;
use any::AnySource;
use local::Local;
use playback::Playback;
pub use source::Phase;

/// A running game. Call [`update`](Self::update) on every frame, then draw the
/// [`frame`](Self::frame) and play the [`events`](Self::events).
///
/// A call that only some kinds can obey, such as [`seek`](Self::seek), returns whether this one
/// did. It is `Send + Sync` with the `sync-send` feature, or without `net`.
///
/// ```
/// use std::time::Instant;
///
/// use foothold::present::Presentable;
/// use foothold::session::{Phase, Session};
///
/// fn run<G: Presentable>(mut session: Session<G>) -> Result<(), Box<dyn std::error::Error>> {
///     let clock = Instant::now();
///     while session.phase() != Phase::Ended {
///         session.update(clock.elapsed(), &[G::Input::default()]);
///         for (id, bounds) in session.picture().iter().flat_map(|picture| picture.bodies()) {
///             println!("{id:?} is at {:?}", bounds.centre());
///         }
///     }
///     Ok(session.finish()?)
/// }
/// ```
pub struct Session<G: Presentable> {
    source: AnySource<G>,
    smoother: Smoother,
    updated_at: Option<Duration>,
    is_paused: bool,
    speed: f64,
}

impl<G: Presentable> Session<G> {
    /// Plays `game` with all its players on this machine.
    pub fn local(game: G) -> Self {
        Self::of(AnySource::Local(Local::new(game).into()))
    }

    /// Plays or watches a match.
    #[cfg(feature = "net")]
    pub fn online(peer: Match<G>) -> Self {
        Self::of(AnySource::Match(peer.into()))
    }

    /// Stays in a room, and plays or watches its matches. Between them it is in the
    /// [lobby](Phase::Lobby), and shows the end of the last.
    #[cfg(feature = "net")]
    pub fn in_room(room: Room<G>) -> Self {
        Self::of(AnySource::Room(room.into()))
    }

    /// Plays a replay from its start.
    pub fn playback(replay: Replay<G>) -> Self {
        Self::of(AnySource::Playback(Playback::new(replay).into()))
    }

    fn of(source: AnySource<G>) -> Self {
        let smoother = Smoother::default();
        Self { source, smoother, updated_at: None, is_paused: false, speed: 1.0 }
    }

    /// Runs the ticks that are due by `now`, the time since any fixed moment.
    ///
    /// `inputs` is what each local player holds, in the order of
    /// [`local_slots`](Self::local_slots); a missing one holds nothing. A press that no tick has
    /// used yet is [latched](crate::GameInput::latch).
    pub fn update(&mut self, now: Duration, inputs: &[G::Input]) {
        let elapsed = now.saturating_sub(self.updated_at.replace(now).unwrap_or(now));
        let elapsed = elapsed.min(LONGEST_FRAME);
        let played = (!self.is_paused).then(|| elapsed.mul_f64(self.speed));
        let corrections = self.source.get().corrections();
        self.source.get_mut().update(now, played, inputs);
        let source = self.source.get();
        if let Some(count) = source.corrections()
            && let Some(picture) = source.frame().and_then(|frame| frame.picture())
        {
            self.smoother.update(&picture, elapsed, Some(count) != corrections);
        }
    }

    /// What it is doing.
    pub fn phase(&self) -> Phase {
        match self.source.get().phase() {
            Phase::Running if self.is_paused => Phase::Paused,
            phase => phase,
        }
    }

    /// What to draw, once the game is known.
    pub fn frame(&self) -> Option<Frame<'_, G>> {
        Some(self.source.get().frame()?.with_offsets(self.smoother.offsets()))
    }

    /// The frame's bodies and platforms, if the game is on the platformer.
    pub fn picture(&self) -> Option<Picture<'_>> {
        self.frame()?.picture()
    }

    /// The game, once it is known.
    pub fn game(&self) -> Option<&G> {
        self.frame().map(|frame| frame.game)
    }

    /// The newest state. In a match it may rest on predictions, until the end.
    pub fn state(&self) -> Option<&G::State> {
        self.frame().map(|frame| frame.state)
    }

    /// The tick of that state.
    pub fn tick(&self) -> Tick {
        self.source.get().tick()
    }

    /// The last tick that no rollback will change. Outside a match, it is the [`tick`](Self::tick).
    pub fn committed_tick(&self) -> Tick {
        self.source.get().committed_tick()
    }

    /// The news of events from the last update. Outside a match, each is announced and confirmed
    /// in the same update.
    pub fn events(&self) -> &[Notice<G::Event>] {
        self.source.get().events()
    }

    /// The slots that [`update`](Self::update)'s inputs are for. A spectator or a replay has none.
    pub fn local_slots(&self) -> &[usize] {
        self.source.get().local_slots()
    }

    /// Sets how a rollback's corrections are shown.
    pub fn set_easing(&mut self, easing: Easing) {
        self.smoother.easing = easing;
    }

    /// The last few seconds that no rollback will change, if they are being kept.
    pub fn recent(&self) -> Option<&Recent<G>> {
        self.source.get().recent()
    }

    /// Starts to end. Keep updating until it [has](Phase::Ended), so that others hear the goodbye.
    pub fn leave(&mut self) {
        self.source.get_mut().leave();
    }

    /// Ends it now, and tells whether its replay was written.
    ///
    /// # Errors
    ///
    /// If writing failed at any time. That never disturbs play.
    pub fn finish(self) -> Result<(), RecordError> {
        self.source.finish()
    }

    /// The replay that it plays.
    pub fn replay(&self) -> Option<&Replay<G>> {
        if let AnySource::Playback(it) = &self.source { Some(it.replay()) } else { None }
    }

    /// The match that it is in, for its status, statistics and end.
    #[cfg(feature = "net")]
    pub fn peer(&self) -> Option<&Match<G>> {
        match &self.source {
            AnySource::Match(peer) => Some(peer),
            _ => self.room().map(Room::current),
        }
    }

    /// The match that it was [made from](Self::online), to change its input delay, say. The
    /// session updates it.
    #[cfg(feature = "net")]
    pub fn peer_mut(&mut self) -> Option<&mut Match<G>> {
        if let AnySource::Match(peer) = &mut self.source { Some(peer) } else { None }
    }

    /// The room that it is in.
    #[cfg(feature = "net")]
    pub fn room(&self) -> Option<&Room<G>> {
        if let AnySource::Room(room) = &self.source { Some(room) } else { None }
    }

    /// That room, to act in. The session updates it.
    #[cfg(feature = "net")]
    pub fn room_mut(&mut self) -> Option<&mut Room<G>> {
        if let AnySource::Room(room) = &mut self.source { Some(room) } else { None }
    }

    /// Hands that room back. Any other kind of session is dropped, unfinished.
    #[cfg(feature = "net")]
    pub fn into_room(self) -> Option<Room<G>> {
        if let AnySource::Room(room) = self.source { Some(*room) } else { None }
    }
}

impl<G: Presentable> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut session = f.debug_struct("Session");
        session.field("phase", &self.phase()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
