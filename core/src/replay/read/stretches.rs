//! Checks the stretches between keyframes side by side.
//!
//! A *scout* trusts a keyframe, and checks the ticks that follow it on a thread of its own. The
//! follower takes its word only after reaching that keyframe and finding it true, and only if the
//! scout found nothing wrong. Anything else it simulates itself, so the verdict is that of one thread.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::budget::Budget;
use super::follower::Follower;
use super::parser::{Body, Parser, Place};
use super::reader::Reader;
use crate::game::{self, Game, Manifest, Tick};
use crate::replay::{Limits, ReadError};

/// About half an hour of a duel, so that starting a thread costs next to nothing.
const STRETCH_BYTES: u64 = 256 << 10;
const MAX_THREADS: usize = 64;
/// On WebAssembly, even code that could start one asks the runtime for functions that it lacks.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));
/// A scout that would have to hold more gives up.
const MAX_HELD_EVENTS: usize = 1 << 17;

/// What all threads share.
pub(super) struct Survey<'a, G> {
    pub(super) game: &'a G,
    pub(super) manifest: &'a Manifest,
    pub(super) limits: Limits,
    pub(super) threads: usize,
}

/// A keyframe, and the offset after it.
type Start = (Place, u64);

struct Findings<G: Game> {
    follower: Follower<G>,
    end: Place,
    events: Vec<(Tick, G::Event)>,
}

impl<G: Game> Survey<'_, G> {
    /// Follows `reader` up to a divergence, a fault or its end.
    pub(super) fn follow(
        &self,
        reader: &mut Reader<impl Read>,
        follower: &mut Follower<G>,
        mut on_event: impl FnMut(Tick, &G::Event),
    ) -> Result<(), ReadError> {
        while HAS_THREADS && self.threads > 1 && follower.is_sound() {
            let (starts, end) = self.plan(reader)?;
            if end == reader.offset() {
                break;
            }
            self.follow_stretches(&starts, end, reader, follower, &mut on_event)?;
        }
        follower.follow(self.game, reader, u64::MAX, Follower::is_sound, on_event)
    }

    /// Where each scout starts, and where the last one ends.
    fn plan(&self, reader: &mut Reader<impl Read>) -> io::Result<(Vec<Start>, u64)> {
        let (threads, begin) = (self.threads.min(MAX_THREADS) as u64, reader.offset());
        let mut keyframes = Vec::new();
        let end = reader.look_ahead(threads * STRETCH_BYTES, |item| {
            if let Body::Keyframe(_) = item.body {
                keyframes.push((item.start, item.end));
            }
            true
        })?;
        let share_of = |&(_, after): &Start| (after - begin - 1) * threads / (end - begin);
        keyframes.dedup_by_key(|keyframe| share_of(keyframe));
        keyframes.retain(|keyframe| share_of(keyframe) > 0);
        Ok((keyframes, end))
    }

    fn follow_stretches(
        &self,
        starts: &[Start],
        end: u64,
        reader: &mut Reader<impl Read>,
        follower: &mut Follower<G>,
        mut on_event: impl FnMut(Tick, &G::Event),
    ) -> Result<(), ReadError> {
        let ends: Vec<_> = starts.iter().map(|&(_, after)| after).chain([end]).collect();
        let is_called_off = &AtomicBool::new(false);
        thread::scope(|scope| {
            let send_scout = |(&(start, _), &end): (&Start, &u64)| {
                let excerpt = reader.parser.excerpt(start, end);
                let scout = move || self.scout(excerpt, is_called_off);
                thread::Builder::new().spawn_scoped(scope, scout).ok()
            };
            let scouts: Vec<_> = starts.iter().zip(&ends[1..]).map(send_scout).collect();
            let mut followed = Ok(());
            for (scout, &end) in [None].into_iter().chain(scouts).zip(&ends) {
                let goes_on = followed.is_ok() && follower.is_sound();
                is_called_off.store(!goes_on, Ordering::Relaxed);
                let findings = scout.and_then(|scout| scout.join().ok()?).filter(|_| goes_on);
                if let Some(Findings { follower: later, end, events }) = findings
                    && follower.skip_to(later)
                {
                    events.iter().for_each(|(tick, event)| on_event(*tick, event));
                    reader.parser.go_to(end);
                } else if goes_on {
                    followed =
                        follower.follow(self.game, reader, end, Follower::is_sound, &mut on_event);
                }
            }
            followed
        })
    }

    /// Checks an `excerpt` that starts with a keyframe. It has findings only if all is well.
    fn scout(&self, excerpt: Parser, is_called_off: &AtomicBool) -> Option<Findings<G>> {
        let (game, mut reader) = (self.game, Reader::of(excerpt));
        let item = reader.item().ok()??;
        let Body::Keyframe(encoded) = item.body else { return None };
        let budget = Budget::new(self.limits, item.end);
        // On a copy of the budget, since one thread would not have had this work.
        let state =
            { budget }.load("a keyframe", || game::decode_state(game, encoded)).ok()?.ok()?;
        let mut follower = Follower::new(game, self.manifest, item.start.tick, state, budget);
        if follower.encoded_state() != encoded {
            return None;
        }
        let (mut events, is_full) = (Vec::new(), std::cell::Cell::new(false));
        let goes_on = |follower: &Follower<G>| {
            follower.is_sound() && !is_full.get() && !is_called_off.load(Ordering::Relaxed)
        };
        let hold = |tick, event: &G::Event| {
            events.push((tick, event.clone()));
            is_full.set(events.len() > MAX_HELD_EVENTS);
        };
        follower.follow(game, &mut reader, u64::MAX, goes_on, hold).ok()?;
        goes_on(&follower).then(|| Findings { follower, end: reader.parser.place(), events })
    }
}
