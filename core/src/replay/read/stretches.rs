//! Checks the stretches between keyframes side by side.
//!
//! A *scout* trusts a keyframe, and checks the ticks that follow it on another thread. The
//! follower takes its word only after reaching that keyframe and finding it true, and only if the
//! scout found nothing wrong. Anything else it simulates itself, so the verdict is that of one thread.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::{iter, thread};

use super::budget::Budget;
use super::follower::Follower;
use super::parser::{Body, Parser, Place};
use super::reader::Reader;
use crate::game::{self, Game, Manifest, Tick};
use crate::replay::{Limits, ReadError};

/// Minutes of a duel: handing it over costs next to nothing, and a slow core holds up little.
const STRETCH_BYTES: u64 = 32 << 10;
/// For each scout, so that none runs out of work while another finishes.
const STRETCHES_AHEAD: usize = 3;
const BYTES_AHEAD: u64 = 256 << 10;
const MAX_THREADS: usize = 64;
/// On WebAssembly, even code that could start one asks the runtime for functions that it lacks.
const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));
/// A scout that would have to hold more for one stretch gives up.
const MAX_HELD_EVENTS: usize = 1 << 15;

/// What all threads share.
pub(super) struct Survey<'a, G> {
    pub(super) game: &'a G,
    pub(super) manifest: &'a Manifest,
    pub(super) limits: Limits,
    pub(super) threads: usize,
}

/// Where a stretch ends, and the keyframe that it ends with, if any, which also begins the next.
#[derive(Clone, Copy)]
struct Cut {
    end: Place,
    keyframe: Option<Place>,
}

/// A stretch for whichever scout is free, and where to send the findings.
type Errand<G> = (Parser, Sender<Findings<G>>);

struct Findings<G: Game> {
    follower: Follower<G>,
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
        if HAS_THREADS && self.threads > 1 {
            self.with_scouts(|errands| self.lead(errands, reader, follower, &mut on_event))?;
        }
        follower.follow(self.game, reader, u64::MAX, Follower::is_sound, on_event)
    }

    fn with_scouts<T>(&self, lead: impl FnOnce(Sender<Errand<G>>) -> T) -> T {
        let ((errands, queue), is_called_off) = (mpsc::channel(), &AtomicBool::new(false));
        thread::scope(|scope| {
            // Only scouts hold the queue, so nobody waits for an errand that none is left to run.
            let queues = iter::repeat_n(Arc::new(Mutex::new(queue)), self.threads.min(MAX_THREADS));
            let start = |queue: Arc<_>| {
                let scout = move || self.run_errands(&queue, is_called_off);
                thread::Builder::new().spawn_scoped(scope, scout).ok()
            };
            let scouts: Vec<_> = queues.filter_map(start).collect();
            let result = lead(errands);
            is_called_off.store(true, Ordering::Relaxed);
            // A false keyframe may make a game panic, and one thread would not have trusted it.
            scouts.into_iter().for_each(|scout| _ = scout.join());
            result
        })
    }

    /// Hands out stretches, and goes through them in their order.
    fn lead(
        &self,
        errands: Sender<Errand<G>>,
        reader: &mut Reader<impl Read>,
        follower: &mut Follower<G>,
        mut on_event: impl FnMut(Tick, &G::Event),
    ) -> Result<(), ReadError> {
        let (scouts, mut ahead) = (self.threads.min(MAX_THREADS), VecDeque::new());
        let mut last = Cut { end: reader.parser.place(), keyframe: None };
        while follower.is_sound() {
            // Chunks that mean nothing to us are skipped in one go, even past a cut.
            if reader.offset() > last.end.offset {
                last = Cut { end: reader.parser.place(), keyframe: None };
            }
            while ahead.len() < scouts * STRETCHES_AHEAD
                && last.end.offset < reader.offset() + scouts as u64 * BYTES_AHEAD
                && let Some(cut) = next_cut(reader, last.end)?
            {
                let (report, findings) = mpsc::channel();
                if let Some(keyframe) = last.keyframe {
                    _ = errands.send((reader.parser.excerpt(keyframe, cut.end.offset), report));
                }
                ahead.push_back((cut.end, findings));
                last = cut;
            }
            let Some((end, findings)) = ahead.pop_front() else { break };
            if let Ok(Findings { follower: later, events }) = findings.recv()
                && follower.skip_to(later)
            {
                events.iter().for_each(|(tick, event)| on_event(*tick, event));
                reader.parser.go_to(end);
            } else {
                follower.follow(
                    self.game,
                    reader,
                    end.offset,
                    Follower::is_sound,
                    &mut on_event,
                )?;
            }
        }
        Ok(())
    }

    fn run_errands(&self, queue: &Mutex<Receiver<Errand<G>>>, is_called_off: &AtomicBool) {
        let next = || queue.lock().ok()?.recv().ok();
        while let Some((excerpt, report)) = next()
            && !is_called_off.load(Ordering::Relaxed)
        {
            if let Some(findings) = self.scout(excerpt, is_called_off) {
                _ = report.send(findings);
            }
        }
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
        goes_on(&follower).then(|| Findings { follower, events })
    }
}

/// The end of the stretch that begins at `start`, unless nothing whole and intact follows.
fn next_cut(reader: &mut Reader<impl Read>, start: Place) -> io::Result<Option<Cut>> {
    // The first are short, so that a short replay is shared too.
    let enough = start.offset + STRETCH_BYTES.min(start.offset / 8);
    let mut keyframe = None;
    let end = reader.look_ahead(start, BYTES_AHEAD, |item| {
        if matches!(item.body, Body::Keyframe(_)) && item.end >= enough {
            keyframe = Some(item.start);
        }
        keyframe.is_none()
    })?;
    Ok((end.offset > start.offset).then_some(Cut { end, keyframe }))
}
