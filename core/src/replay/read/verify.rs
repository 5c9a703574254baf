use std::io::{self, Read};

use super::budget::Budget;
use super::reader::Reader;
use super::scan::Scan;
use super::status::classify;
use crate::game::{Digest, Game, Manifest, Tick};
use crate::replay::{Limits, Status, Verdict};

/// What [`verify`] demands of a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How large and how costly it may be.
    pub limits: Limits,
    /// The content that it must have been made on. A replay brings its own level and tuning, so a
    /// leaderboard that leaves this out accepts a run on any.
    pub digest: Option<Digest>,
    /// Whether the match must be [over](Game::is_over). Without this, a run that its player
    /// stopped at any tick is ok.
    pub match_over: bool,
    /// How many threads check a replay's stretches side by side, while the caller's reads it and
    /// passes on the events. The verdict and the events are the same. With 0, the default, or 1, the
    /// caller's does it all.
    pub threads: usize,
}

impl VerifyOptions {
    /// Requires the content with this digest.
    #[must_use]
    pub fn with_digest(self, digest: Digest) -> Self {
        Self { digest: Some(digest), ..self }
    }

    /// Requires a match that was played to its end.
    #[must_use]
    pub fn with_match_over(self) -> Self {
        Self { match_over: true, ..self }
    }

    /// Uses this many [`threads`](Self::threads).
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

/// Simulates a replay from its inputs alone, and checks all that it claims against the result.
///
/// It streams, so its memory does not grow with the replay, and `source` needs no buffer. After a
/// divergence it simulates only as far as the next keyframe.
///
/// # Errors
///
/// Only if `source` fails. Whatever is wrong with the replay is in the [`Verdict`].
pub fn verify<G: Game>(
    source: impl Read,
    options: &VerifyOptions,
) -> io::Result<Verdict<G::Outcome>> {
    verify_with_events::<G>(source, options, |_, _, _| {})
}

/// Like [`verify`], and passes each event to `on_event`, say for split times. Trust them only once
/// the verdict is ok.
///
/// # Errors
///
/// Only if `source` fails.
pub fn verify_with_events<G: Game>(
    source: impl Read,
    options: &VerifyOptions,
    on_event: impl FnMut(&G, Tick, &G::Event),
) -> io::Result<Verdict<G::Outcome>> {
    verify_if(source, options, |_| Ok(()), on_event)
}

/// Like [`verify_with_events`], and first shows the replay's game to `accept`, which can look at
/// its seed, players and versions. If that gives a reason to refuse it, no tick is simulated, and
/// the status is [`Status::WrongSetup`].
///
/// # Errors
///
/// Only if `source` fails.
pub fn verify_if<G: Game>(
    source: impl Read,
    options: &VerifyOptions,
    accept: impl FnOnce(&G) -> Result<(), String>,
    on_event: impl FnMut(&G, Tick, &G::Event),
) -> io::Result<Verdict<G::Outcome>> {
    let (reader, header) = match Reader::open(source, options.limits) {
        Ok(opened) => opened,
        Err(error) => return classify(error).map(Verdict::refused),
    };
    if let Some(verdict) = wrong_level::<G>(&header.manifest, options.digest) {
        return Ok(verdict);
    }
    let mut budget = Budget::new(options.limits, reader.offset());
    let scan = match Scan::<G, _>::load(reader, header, &mut budget) {
        Ok(scan) => scan,
        Err(error) => {
            return Ok(Verdict { work: budget.spent(), ..Verdict::refused(classify(error)?) });
        }
    };
    if let Err(reason) = accept(scan.game()) {
        return Ok(Verdict::refused((Status::WrongSetup, reason)).of(scan.game(), scan.info()));
    }
    let mut verdict = scan.finish_on(options.threads, on_event)?;
    if options.match_over && verdict.is_ok() && !verdict.is_over {
        let reason = format!("it stops at tick {}, before the match is over", verdict.ticks);
        (verdict.status, verdict.reason) = (Status::NotOver, Some(reason));
    }
    Ok(verdict)
}

/// It goes by the digest that the replay claims, so that nothing is built for one that is refused.
/// Loading holds any other to its claim.
fn wrong_level<G: Game>(
    manifest: &Manifest,
    required: Option<Digest>,
) -> Option<Verdict<G::Outcome>> {
    let digest = manifest.digest();
    let required = required.filter(|&required| required != digest)?;
    // Another game is `unsupported`, which loading finds at once.
    manifest.check_supported::<G>().ok()?;
    let reason = format!("it was made on another level or tuning: digest {digest}, not {required}");
    let versions = manifest.versions().to_vec();
    Some(Verdict { versions, ..Verdict::refused((Status::WrongLevel, reason)) })
}
