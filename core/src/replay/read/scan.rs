//! A replay that is simulated as it is read.

use std::fmt;
use std::io::{self, Read};

use super::budget::Budget;
use super::follower::Follower;
use super::parser::Body;
use super::reader::Reader;
use super::status::classify;
use super::stretches::Survey;
use crate::game::{Checksum, Game, Tick};
use crate::replay::format::{Header, KEYFRAME_INTERVAL_SECONDS, kind};
use crate::replay::{Divergence, Info, Limits, ReadError, Status, Verdict};

/// More than the ticks between two keyframes can fill.
const KEYFRAME_REACH_BYTES: u64 = 4 << 20;

/// One pass through a replay, a tick at a time. Unlike a [`Replay`](super::Replay) it cannot go
/// back, and its memory does not grow with the replay.
///
/// Its states and events are those that this build simulates. Only the verdict from
/// [`finish`](Self::finish) says whether they are also the recorded ones.
pub struct Scan<G: Game, R> {
    game: G,
    info: Info,
    limits: Limits,
    reader: Reader<R>,
    follower: Follower<G>,
    /// The last keyframe that was read, and its tick.
    keyframe: (Tick, Vec<u8>),
    fault: Option<(Status, String)>,
}

impl<G: Game, R: Read> Scan<G, R> {
    /// Reads the header, and stands at the first tick. `source` needs no buffer.
    ///
    /// # Errors
    ///
    /// If `source` fails, or the header cannot be read or is not for this game and build.
    pub fn open(source: R, limits: Limits) -> Result<Self, ReadError> {
        let (reader, header) = Reader::open(source, limits)?;
        let budget = &mut Budget::new(limits, reader.offset());
        let mut scan = Self::load(reader, header, budget)?;
        scan.attempt(Self::read_to_next_ticks)?;
        Ok(scan)
    }

    pub(super) fn load(
        reader: Reader<R>,
        header: Header,
        budget: &mut Budget,
    ) -> Result<Self, ReadError> {
        let (game, follower) = Follower::load(&header, budget)?;
        let limits = budget.limits;
        let keyframe = (header.first_tick, header.first_state.clone());
        let info = Info::new(reader.parser.format(), header);
        Ok(Self { game, info, limits, reader, follower, keyframe, fault: None })
    }

    /// Moves on by one tick. It returns `false` where the replay ends, is damaged or passes a limit;
    /// the state may then be that of a tick which was given up.
    ///
    /// # Errors
    ///
    /// Only if the source fails.
    pub fn advance(&mut self) -> io::Result<bool> {
        let before = self.tick();
        self.attempt(|scan| {
            if scan.follower.waiting() == 0 {
                scan.read_item()?;
            }
            scan.follower.step(&scan.game)?;
            scan.read_to_next_ticks()
        })?;
        Ok(self.tick() > before)
    }

    /// Checks the rest as [`verify`](super::verify) does.
    ///
    /// # Errors
    ///
    /// Only if the source fails.
    pub fn finish(self) -> io::Result<Verdict<G::Outcome>> {
        self.finish_on(1, |_, _, _| {})
    }

    pub(super) fn finish_on(
        mut self,
        threads: usize,
        mut on_event: impl FnMut(&G, Tick, &G::Event),
    ) -> io::Result<Verdict<G::Outcome>> {
        self.attempt(|Self { game, info, limits, reader, follower, .. }| {
            let mut on_event = |tick, event: &G::Event| on_event(game, tick, event);
            let survey = Survey { game, manifest: &info.manifest, limits: *limits, threads };
            survey.follow(reader, follower, &mut on_event)?;
            // Only damage can outweigh a divergence, so from here simulating serves to explain it.
            if let Some(end) = explaining_keyframe(game, reader, follower)? {
                follower.follow(game, reader, end, |_| true, on_event)?;
            }
            follower.skim(game, reader)
        })?;
        Ok(Verdict::after(&self.game, &self.info, &self.follower, self.fault))
    }

    /// Notes a fault, after which it does no more.
    fn attempt(&mut self, job: impl FnOnce(&mut Self) -> Result<(), ReadError>) -> io::Result<()> {
        if self.fault.is_none() {
            self.fault = job(self).err().map(classify).transpose()?;
        }
        Ok(())
    }

    /// Takes all that is still recorded of the present tick.
    fn read_to_next_ticks(&mut self) -> Result<(), ReadError> {
        while self.follower.waiting() == 0
            && self.reader.next_kind()?.is_some_and(|next| next != kind::TICKS)
        {
            self.read_item()?;
        }
        Ok(())
    }

    fn read_item(&mut self) -> Result<(), ReadError> {
        let Some(item) = self.reader.item()? else { return Ok(()) };
        self.follower.take(&self.game, &item)?;
        self.info.add(&item);
        if let Body::Keyframe(state) = item.body {
            self.keyframe.0 = item.start.tick;
            state.clone_into(&mut self.keyframe.1);
        }
        Ok(())
    }
}

impl<G: Game, R> Scan<G, R> {
    /// The game, as the replay stores it.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// What the replay has said of itself so far.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Where it stands.
    pub fn tick(&self) -> Tick {
        self.follower.tick()
    }

    /// The state after that tick.
    pub fn state(&self) -> &G::State {
        self.follower.state()
    }

    /// The inputs that led to the state. The replay's first tick has none.
    pub fn inputs(&self) -> &[Option<G::Input>] {
        self.follower.inputs()
    }

    /// The events of that tick.
    pub fn events(&self) -> &[G::Event] {
        self.follower.events()
    }

    /// The state's checksum.
    pub fn checksum(&self) -> Checksum {
        self.follower.checksum()
    }

    /// Where the replay has parted from the simulation, if it has by now.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.follower.divergence()
    }

    pub(in crate::replay) fn recorded_check_byte(&self) -> Option<u8> {
        self.follower.check_byte()
    }

    pub(in crate::replay) fn keyframe_at(&self, tick: Tick) -> Option<&[u8]> {
        (self.keyframe.0 == tick).then_some(&self.keyframe.1)
    }

    pub(in crate::replay) fn decode_keyframe_at(&mut self, tick: Tick) -> Option<G::State> {
        self.keyframe_at(tick)?;
        self.follower.decode(&self.game, &self.keyframe.1).ok()?
    }
}

impl<G: Game, R> fmt::Debug for Scan<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scan").field("tick", &self.tick()).finish_non_exhaustive()
    }
}

/// The offset after the keyframe that would show in which fields a divergence lies, if that is not
/// known yet, and the keyframe is as near as a recorder puts one.
fn explaining_keyframe<G: Game>(
    game: &G,
    reader: &mut Reader<impl Read>,
    follower: &Follower<G>,
) -> io::Result<Option<u64>> {
    let Some(Divergence { tick, fields_tick: None, .. }) = follower.divergence() else {
        return Ok(None);
    };
    let last_tick = tick.saturating_add(KEYFRAME_INTERVAL_SECONDS * game.tick_rate());
    let mut found = None;
    reader.look_ahead(reader.parser.place(), KEYFRAME_REACH_BYTES, |item| {
        let is_near = item.start.tick <= last_tick;
        found = (is_near && matches!(item.body, Body::Keyframe(_))).then_some(item.end);
        is_near && found.is_none()
    })?;
    Ok(found)
}
