use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::parser::{Body, Item};
use super::reader::Reader;
use super::status::classify;
use crate::game::{Manifest, Tick};
use crate::replay::format::{Header, Note};
use crate::replay::value::{Plain, Value};
use crate::replay::{Ending, Limits, ReadError};

/// What a replay says of itself. Reading it takes no knowledge of the game, and proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The version of the file format.
    pub format: u16,
    /// The game, its versions, players and content.
    pub manifest: Manifest,
    /// The recorder's [notes](crate::replay::RecordOptions::metadata).
    pub metadata: BTreeMap<String, String>,
    /// By slot: the name of whoever took it last, or an empty one.
    pub names: Vec<String>,
    /// The first tick that was played by a minority that had lost the others. They may have played
    /// on too, so another replay of the match may differ from here.
    pub no_majority_from: Option<Tick>,
    /// 0, unless the replay starts in the middle of a match.
    pub first_tick: Tick,
    /// The last tick that can be read.
    pub ticks: Tick,
    /// Why the recording ended, if it has an end.
    pub ending: Option<Ending>,
    /// The outcome that it claims, as JSON, if it has an end.
    pub outcome_json: Option<String>,
    /// Why the rest of the file cannot be read, if so.
    pub problem: Option<String>,
}

impl Info {
    /// Reads a replay to its end, without simulating.
    ///
    /// # Errors
    ///
    /// If `source` fails, or the header cannot be read. A later fault is a
    /// [`problem`](Self::problem).
    pub fn read(source: impl Read, limits: Limits) -> Result<Self, ReadError> {
        let (mut reader, header) = Reader::open(source, limits)?;
        let mut info = Self::new(reader.parser.format(), header);
        while info.problem.is_none() {
            match reader.item() {
                Ok(Some(item)) => info.add(&item),
                Ok(None) => break,
                Err(error) => info.problem = Some(classify(error)?.1),
            }
        }
        Ok(info)
    }

    pub(super) fn new(format: u16, header: Header) -> Self {
        let Header { manifest, metadata, first_tick, .. } = header;
        Self {
            format,
            names: vec![String::new(); manifest.players()],
            no_majority_from: None,
            manifest,
            metadata,
            first_tick,
            ticks: first_tick,
            ending: None,
            outcome_json: None,
            problem: None,
        }
    }

    pub(super) fn add(&mut self, item: &Item<'_>) {
        match &item.body {
            Body::Ticks(ticks) => self.ticks += ticks.check_bytes.len() as Tick,
            Body::Keyframe(_) | Body::Note(Note::Choice(_)) => {}
            Body::Note(Note::Name { slot, name }) => {
                self.names
                    .get_mut(usize::from(*slot))
                    .into_iter()
                    .for_each(|it| it.clone_from(name));
            }
            &Body::Note(Note::NoMajority { from }) => {
                self.no_majority_from.get_or_insert(from);
            }
            Body::End(end) => {
                self.ending = Some(end.ending);
                self.outcome_json = Some(end.outcome_json.clone());
            }
        }
    }

    /// The outcome that it claims, if that is an `O`.
    pub(in crate::replay) fn outcome<O: DeserializeOwned>(&self) -> Option<O> {
        serde_json::from_str(self.outcome_json.as_ref()?).ok()
    }
}

impl Serialize for Info {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut info = serializer.serialize_struct("Info", 14)?;
        info.serialize_field("game", self.manifest.game_id())?;
        info.serialize_field("format", &self.format)?;
        info.serialize_field("versions", self.manifest.versions())?;
        info.serialize_field("digest", &self.manifest.digest())?;
        info.serialize_field("players", &self.manifest.players())?;
        info.serialize_field("tick_rate", &self.manifest.tick_rate())?;
        info.serialize_field("first_tick", &self.first_tick)?;
        info.serialize_field("ticks", &self.ticks)?;
        info.serialize_field("ending", &self.ending)?;
        info.serialize_field("outcome", &self.outcome::<Value>())?;
        info.serialize_field("metadata", &self.metadata)?;
        info.serialize_field("problem", &self.problem)?;
        info.serialize_field("names", &self.names)?;
        info.serialize_field("no_majority_from", &self.no_majority_from)?;
        info.end()
    }
}

/// A table of names and values, one to a line.
impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { manifest, first_tick, ticks, .. } = self;
        let versions: Vec<_> = manifest.versions().iter().map(ToString::to_string).collect();
        let rate = manifest.tick_rate();
        let seconds = ticks.saturating_sub(*first_tick) / rate;
        let duration = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);

        writeln!(f, "game      {}", Plain(manifest.game_id()))?;
        writeln!(f, "format    {}", self.format)?;
        writeln!(f, "rules     {}", versions.join(", "))?;
        writeln!(f, "digest    {}", manifest.digest())?;
        writeln!(f, "players   {}", manifest.players())?;
        writeln!(f, "ticks     {first_tick} to {ticks} ({duration} at {rate} a second)")?;
        match self.ending {
            Some(ending) => write!(f, "ending    {ending}")?,
            None => write!(f, "ending    none: it is unfinished")?,
        }
        if let Some(outcome) = self.outcome::<Value>() {
            write!(f, "\noutcome   {outcome}")?;
        }
        for (slot, name) in self.names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            write!(f, "\nplayer {slot}  {}", Plain(name))?;
        }
        if let Some(tick) = self.no_majority_from {
            write!(
                f,
                "\nmajority  none from tick {tick}: the other players may have played on differently"
            )?;
        }
        for (key, value) in &self.metadata {
            write!(f, "\nmetadata  {} = {}", Plain(key), Plain(value))?;
        }
        self.problem.iter().try_for_each(|problem| write!(f, "\nproblem   {problem}"))
    }
}
