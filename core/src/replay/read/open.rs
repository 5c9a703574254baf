//! A replay that is held in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::sync::OnceLock;

use super::budget::Budget;
use super::follower::Follower;
use super::parser::Body;
use super::reader::Reader;
use super::snapshots::Snapshots;
use super::status::classify;
use crate::game::{Game, Stamped, Tick};
use crate::replay::format::{Choice, Note};
use crate::replay::{Info, Limits, ReadError, Verdict};

/// An open replay, to seek in, trace, summarise or rerun.
///
/// Its states and events are those that this build simulates from the inputs. They are also the
/// recorded ones, unless the [`verdict`](Self::verdict) has a divergence.
pub struct Replay<G: Game> {
    game: G,
    info: Info,
    verdict: Verdict<G::Outcome>,
    /// A row for each tick after the first.
    inputs: Vec<Option<G::Input>>,
    choices: BTreeMap<Tick, Vec<Choice>>,
    /// Listed only on request, as there may be far more of them than the file has bytes.
    pub(super) events: OnceLock<Vec<Stamped<G::Event>>>,
    pub(super) snapshots: Snapshots<G>,
}

impl<G: Game> Replay<G> {
    /// Reads and verifies a replay. One that is unfinished, diverged or damaged after its header
    /// opens as far as it can be read; the [`verdict`](Self::verdict) says so.
    ///
    /// # Errors
    ///
    /// If `source` fails, or the header cannot be read or is not for this game and build.
    pub fn open(source: impl Read, limits: Limits) -> Result<Self, ReadError> {
        let (mut reader, header) = Reader::open(source, limits)?;
        let (game, mut follower) =
            Follower::load(&header, &mut Budget::new(limits, reader.offset()))?;
        let mut snapshots = Snapshots::new(&follower);
        let mut info = Info::new(reader.parser.format(), header);
        let (mut inputs, mut choices) = (Vec::new(), BTreeMap::<Tick, Vec<Choice>>::new());
        let mut read = || {
            while let Some(item) = reader.item()? {
                follower.take(&game, &item)?;
                info.add(&item);
                if let Body::Note(Note::Choice(choice)) = item.body {
                    choices.entry(item.start.tick.saturating_add(1)).or_default().push(choice);
                }
                while follower.step(&game)? {
                    inputs.extend_from_slice(follower.inputs());
                    snapshots.offer(&follower);
                }
            }
            Ok(())
        };
        let fault = read().err().map(classify).transpose()?;
        info.ticks = follower.tick();
        info.problem = fault.as_ref().map(|(_, reason)| reason.clone());
        let verdict = Verdict::after(&game, &info, &follower, fault);
        Ok(Self { game, info, verdict, inputs, choices, events: OnceLock::new(), snapshots })
    }

    /// The game, as the replay stores it.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Its first and last ticks, metadata and other claims.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// What [`verify`](crate::replay::verify) would say of it, but simulated to its end even after
    /// a divergence.
    pub fn verdict(&self) -> &Verdict<G::Outcome> {
        &self.verdict
    }

    /// The inputs that led to `tick`, one for each slot. There are none for the first tick, or for
    /// one outside the replay.
    pub fn inputs(&self, tick: Tick) -> &[Option<G::Input>] {
        let row = self.row(tick).and_then(|row| self.inputs.chunks(self.game.players()).nth(row));
        row.unwrap_or_default()
    }

    /// The choices that are [applied](Choice::apply) just before the step that leads to `tick`.
    pub fn choices(&self, tick: Tick) -> &[Choice] {
        self.choices.get(&tick).map_or(&[], Vec::as_slice)
    }

    fn row(&self, tick: Tick) -> Option<usize> {
        Some(tick.checked_sub(self.info.first_tick)?.checked_sub(1)? as usize)
    }
}

impl<G: Game> fmt::Debug for Replay<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("verdict", &self.verdict).finish_non_exhaustive()
    }
}
