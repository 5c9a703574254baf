use std::fmt;

use serde::{Serialize, Serializer};

use super::follower::Follower;
use crate::game::{Checksum, Game, Tick, Version};
use crate::replay::value::Value;
use crate::replay::{Divergence, Ending, Info, Status};

/// What verification found. `O` is the game's [`Outcome`](Game::Outcome).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[must_use = "a replay that was read may still have failed: check its status"]
pub struct Verdict<O> {
    /// Only [`Status::Ok`] vouches for the whole replay.
    pub status: Status,
    /// The last tick simulated. After a divergence that may be before the replay's last.
    pub ticks: Tick,
    /// The checksum that was computed for that tick, unless simulation could not start.
    pub checksum: Option<Checksum>,
    /// The outcome that was computed for that tick, never the one that the replay claims.
    pub outcome: Option<O>,
    /// The versions of the rules that its header names. A build that runs older ones accepts their
    /// replays, which a leaderboard may not want.
    pub versions: Vec<Version>,
    /// Why the recording ended, if it has an end.
    pub ending: Option<Ending>,
    /// Where it parts from the simulation, if it does.
    #[serde(flatten, serialize_with = "divergence_keys")]
    pub divergence: Option<Divergence>,
    /// Why the status is not ok, for a person.
    pub reason: Option<String>,
    /// Whether the match is [over](Game::is_over) at the last tick, as computed.
    pub is_over: bool,
    /// The game's [setup](Game::describe_setup) as JSON, if it could be loaded.
    #[serde(rename = "setup", serialize_with = "embedded_json")]
    pub setup_json: Option<String>,
    /// The first tick that its players played [without a majority](super::Info::no_majority_from).
    pub no_majority_from: Option<Tick>,
    /// The [work](crate::game::work) that loading and simulating took, to set
    /// [`Limits`](super::Limits) by.
    pub work: u64,
}

impl<O> Verdict<O> {
    /// Whether the status is [`Status::Ok`].
    pub fn is_ok(&self) -> bool {
        self.status == Status::Ok
    }

    /// For a replay that was refused before its first tick.
    pub(super) fn refused((status, reason): (Status, String)) -> Self {
        Self {
            status,
            ticks: 0,
            checksum: None,
            outcome: None,
            versions: Vec::new(),
            ending: None,
            divergence: None,
            reason: Some(reason),
            is_over: false,
            no_majority_from: None,
            setup_json: None,
            work: 0,
        }
    }

    /// Adds what is known once the game is loaded.
    pub(super) fn of<G: Game>(self, game: &G, info: &Info) -> Self {
        let setup_json = serde_json::to_string(&game.describe_setup()).ok();
        Self { setup_json, versions: info.manifest.versions().to_vec(), ..self }
    }

    /// For a replay that was followed to its last chunk, or up to a `fault`.
    pub(super) fn after<G: Game<Outcome = O>>(
        game: &G,
        info: &Info,
        follower: &Follower<G>,
        fault: Option<(Status, String)>,
    ) -> Self {
        let (first_tick, state) = (info.first_tick, follower.sound_state());
        let failure = match (fault, follower.divergence()) {
            (Some(fault), _) => Some(fault),
            (_, Some(divergence)) => Some((Status::Diverged, divergence.headline())),
            _ if first_tick > 0 => {
                Some((Status::Partial, format!("it starts mid-match, at tick {first_tick}")))
            }
            _ if follower.ending().is_none() => {
                Some((Status::Unfinished, "it stops without an end".to_owned()))
            }
            _ => None,
        };
        let (status, reason) = failure.unzip();
        Self {
            status: status.unwrap_or(Status::Ok),
            ticks: follower.tick(),
            checksum: Some(follower.checksum()),
            outcome: state.map(|state| game.outcome(state)),
            versions: Vec::new(),
            ending: follower.ending(),
            divergence: follower.divergence().cloned(),
            reason,
            is_over: state.is_some_and(|state| game.is_over(state)),
            no_majority_from: follower.no_majority_from(),
            setup_json: None,
            work: follower.work(),
        }
        .of(game, info)
    }
}

fn embedded_json<S: Serializer>(json: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    let value = json.as_deref().and_then(|json| serde_json::from_str(json).ok());
    Option::<serde_json::Value>::serialize(&value, serializer)
}

/// Gives every verdict the same keys, so that scripts need not test for them.
fn divergence_keys<S: Serializer>(
    divergence: &Option<Divergence>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let divergence = divergence.as_ref();
    serializer.collect_map([
        ("first_bad_tick", Value::of(&divergence.map(|found| found.tick))),
        ("fields_tick", Value::of(&divergence.and_then(|found| found.fields_tick))),
        ("fields", Value::of(divergence.map_or(&[][..], |found| &found.fields))),
    ])
}

/// With `{:#}` it adds the setup, and whether the match is over.
impl<O: Serialize> fmt::Display for Verdict<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status)?;
        if let Some(reason) = &self.reason {
            write!(f, ": {reason}")?;
        }
        if let Some(divergence) = &self.divergence {
            divergence.write_fields(f)?;
        }
        let (Some(checksum), Some(outcome)) = (self.checksum, &self.outcome) else { return Ok(()) };
        let gap = if self.is_ok() { ": " } else { "\n  simulated " };
        write!(
            f,
            "{gap}{} ticks, checksum {checksum}, outcome {}",
            self.ticks,
            Value::of(outcome)
        )?;
        if let Some(tick) = self.no_majority_from {
            write!(f, ", without a majority from tick {tick}")?;
        }
        if !f.alternate() {
            return Ok(());
        }
        if let Some(setup) = self.setup_json.as_deref().filter(|&json| json != "null") {
            write!(f, ", setup {}", setup.replace(char::is_control, "?"))?;
        }
        f.write_str(if self.is_over { ", match over" } else { ", match not over" })
    }
}
