//! Compares two replays as they were recorded.

use super::lines::compare_lines;
use super::report::Span;
use super::{Diff, DiffCause};
use crate::game::{self, Game, Tick};
use crate::replay::inspect::trace::INPUTS;
use crate::replay::value::fields::{diff_named, diff_outcomes};
use crate::replay::{FieldDiff, Playback, Replay, diff_fields};

pub(super) fn compare<G: Game>(a: &Replay<G>, b: &Replay<G>) -> Diff {
    let mut diff = first_difference(a, b);
    let (a, b) = (&a.info().manifest, &b.info().manifest);
    if a.digest() != b.digest() {
        diff.notes.push("they were made on different levels or tuning".to_owned());
    }
    if a.versions() != b.versions() {
        diff.notes.push("they were made under different versions of the rules".to_owned());
    }
    diff
}

fn first_difference<G: Game>(a: &Replay<G>, b: &Replay<G>) -> Diff {
    let [span_a, span_b] = [a, b].map(|replay| Span {
        first_tick: replay.info().first_tick,
        last_tick: replay.info().ticks,
    });
    let first = span_a.first_tick.max(span_b.first_tick);
    let last = span_a.last_tick.min(span_b.last_tick);
    let first_bad_tick = [a, b].into_iter().filter_map(Replay::first_bad_tick).min();
    let is_same_game = a.info().manifest == b.info().manifest;

    let (mut playback_a, mut playback_b) = (a.seek(first), b.seek(first));
    let mut agreed_ticks = 0;
    for tick in first..=last {
        let diff = if first_bad_tick.is_some_and(|bad| bad <= tick) {
            compare_recorded(tick, a, b)
        } else {
            compare_simulated(&playback_a, &playback_b, is_same_game)
        };
        if let Some(diff) = diff {
            return diff.after(agreed_ticks);
        }
        agreed_ticks += 1;
        playback_a.advance();
        playback_b.advance();
    }

    let diff = if span_a.first_tick != span_b.first_tick {
        Diff::in_length(span_a.first_tick.min(span_b.first_tick), Some(span_a), Some(span_b))
    } else if span_a != span_b {
        Diff::in_length(last + 1, Some(span_a), Some(span_b))
    } else {
        match a.claimed_outcome().zip(b.claimed_outcome()) {
            Some((a, b)) if a != b => Diff::at(last, DiffCause::Outcome, diff_outcomes(&a, &b)),
            _ => Diff::same(0),
        }
    };
    diff.after(agreed_ticks)
}

fn compare_simulated<G: Game>(
    a: &Playback<'_, G>,
    b: &Playback<'_, G>,
    is_same_game: bool,
) -> Option<Diff> {
    // On another level, equal states may still be described differently.
    if is_same_game && a.inputs() == b.inputs() && a.checksum() == b.checksum() {
        return None;
    }
    compare_lines(a.tick(), &a.trace_line(), &b.trace_line())
}

/// Once a replay has diverged, only its inputs, check bytes and keyframes say what it saw.
fn compare_recorded<G: Game>(tick: Tick, a: &Replay<G>, b: &Replay<G>) -> Option<Diff> {
    fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
        a.zip(b).is_some_and(|(a, b)| a != b)
    }

    let [inputs_a, inputs_b] = [a, b].map(|replay| replay.inputs(tick));
    if !inputs_a.is_empty() && !inputs_b.is_empty() && inputs_a != inputs_b {
        return Some(Diff::at(tick, DiffCause::Inputs, diff_named(INPUTS, &inputs_a, &inputs_b)));
    }
    if !differ(a.recorded_check_byte(tick), b.recorded_check_byte(tick))
        && !differ(a.keyframes.get(&tick), b.keyframes.get(&tick))
    {
        return None;
    }
    let (fields_tick, fields) = next_recorded_fields(tick, a, b).unzip();
    Some(Diff { fields_tick, ..Diff::at(tick, DiffCause::State, fields.unwrap_or_default()) })
}

/// The differences at the first tick, from `tick` on, for which both replays' states are known.
fn next_recorded_fields<G: Game>(
    tick: Tick,
    a: &Replay<G>,
    b: &Replay<G>,
) -> Option<(Tick, Vec<FieldDiff>)> {
    let keyframes = a.keyframes.range(tick..).chain(b.keyframes.range(tick..));
    let mut ticks: Vec<Tick> = keyframes.map(|(&tick, _)| tick).collect();
    ticks.sort_unstable();
    ticks.into_iter().find_map(|tick| {
        let (state_a, state_b) = (recorded_state(a, b, tick)?, recorded_state(b, a, tick)?);
        let (a, b) = (a.game().describe_state(&state_a), b.game().describe_state(&state_b));
        Some((tick, diff_fields(&a, &b)))
    })
}

fn recorded_state<G: Game>(replay: &Replay<G>, other: &Replay<G>, tick: Tick) -> Option<G::State> {
    if replay.first_bad_tick().is_some_and(|bad| bad <= tick) {
        game::decode_state(replay.game(), replay.keyframes.get(&tick)?).ok()
    } else if tick <= replay.info().ticks {
        Some(replay.seek(tick).into_state())
    } else {
        // Desynced peers stop a few ticks apart. The sound one would have gone on as simulated.
        (replay.info().manifest == other.info().manifest).then(|| other.seek(tick).into_state())
    }
}
