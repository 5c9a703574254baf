use std::io::{self, Read};

use super::follower::Follower;
use super::parser::Item;
use super::reader::Reader;
use super::verdict::classify;
use crate::game::{Digest, Game, Tick};
use crate::replay::{Limits, ReadError, Status, Verdict};

/// What [`verify`] demands of a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How large it may be.
    pub limits: Limits,
    /// The content that it must have been made on. A replay brings its own level and tuning, so a
    /// leaderboard that leaves this out accepts a run on any.
    pub digest: Option<Digest>,
    /// Whether the match must be [over](Game::is_over). Without this, a run that its player
    /// stopped at any tick is ok.
    pub must_be_over: bool,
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
        Self { must_be_over: true, ..self }
    }
}

/// Simulates a replay from its inputs alone, and checks all that it claims against the result.
///
/// It streams, so its memory does not grow with the replay, and `source` needs no buffer.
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
    mut on_event: impl FnMut(&G, Tick, &G::Event),
) -> io::Result<Verdict<G::Outcome>> {
    let opened = Reader::open(source, options.limits).and_then(|(reader, header)| {
        let game: G = header.load()?;
        Ok((Follower::new(&game, &header)?, reader, header, game))
    });
    let (mut follower, mut reader, header, game) = match opened {
        Ok(opened) => opened,
        Err(error) => return classify(error).map(Verdict::refused),
    };
    let digest = header.manifest.digest();
    if let Some(required) = options.digest.filter(|&required| required != digest) {
        let reason =
            format!("it was made on another level or tuning: digest {digest}, not {required}");
        return Ok(
            Verdict::refused((Status::WrongLevel, reason)).of(&game, header.manifest.versions())
        );
    } else if let Err(reason) = accept(&game) {
        return Ok(
            Verdict::refused((Status::WrongSetup, reason)).of(&game, header.manifest.versions())
        );
    }
    let announce = |follower: &Follower<G>| {
        follower.events().iter().for_each(|event| on_event(&game, follower.tick(), event));
    };
    let read = follow(&game, &mut reader, &mut follower, |_, _| {}, announce);
    let fault = read.err().map(classify).transpose()?;
    let mut verdict =
        Verdict::after(&game, header.manifest.versions(), &follower, header.first_tick, fault);
    if options.must_be_over && verdict.is_ok() && !verdict.is_over {
        let reason = format!("it stops at tick {}, before the match is over", verdict.ticks);
        (verdict.status, verdict.reason) = (Status::NotOver, Some(reason));
    }
    Ok(verdict)
}

/// Simulates all that `reader` has. `on_item` sees each sound item and the tick before it, and
/// `on_tick` the follower after each tick.
pub(super) fn follow<G: Game>(
    game: &G,
    reader: &mut Reader<impl Read>,
    follower: &mut Follower<G>,
    mut on_item: impl FnMut(&Item<'_>, Tick),
    mut on_tick: impl FnMut(&Follower<G>),
) -> Result<(), ReadError> {
    while let Some(item) = reader.item()? {
        follower.take(game, &item)?;
        on_item(&item, follower.tick());
        while follower.step(game) {
            on_tick(follower);
        }
    }
    Ok(())
}
