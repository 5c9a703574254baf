//! Compares two replays as they were recorded.

use std::io::Read;

use super::error::DiffError;
use super::lines::compare_lines;
use super::report::{Diff, DiffCause, Span};
use crate::game::{Game, Tick};
use crate::replay::inspect::trace::INPUTS;
use crate::replay::value::fields::{diff_named, diff_outcomes};
use crate::replay::{FieldDiff, Scan, diff_fields};

pub(super) fn compare<G: Game, R: Read>(
    a: &mut Scan<G, R>,
    b: &mut Scan<G, R>,
) -> Result<Diff, DiffError> {
    let is_same_game = a.info().manifest == b.info().manifest;
    let mut diff = Pair { a, b, is_same_game }.first_difference()?;
    let (a, b) = (&a.info().manifest, &b.info().manifest);
    if a.digest() != b.digest() {
        diff.notes.push("they were made on different levels or tuning".to_owned());
    }
    if a.versions() != b.versions() {
        diff.notes.push("they were made under different versions of the rules".to_owned());
    }
    Ok(diff)
}

struct Pair<'a, G: Game, R> {
    a: &'a mut Scan<G, R>,
    b: &'a mut Scan<G, R>,
    is_same_game: bool,
}

impl<G: Game, R: Read> Pair<'_, G, R> {
    fn first_difference(&mut self) -> Result<Diff, DiffError> {
        let mut agreed_ticks = 0;
        let mut next = Some(self.a.tick().max(self.b.tick()));
        while let Some(tick) = next
            && self.go_to(tick)? == [true; 2]
        {
            let is_sound = self.a.divergence().is_none() && self.b.divergence().is_none();
            let diff = if is_sound { self.compare_simulated() } else { self.compare_recorded()? };
            if let Some(diff) = diff {
                return Ok(diff.after(agreed_ticks));
            }
            (agreed_ticks, next) = (agreed_ticks + 1, tick.checked_add(1));
        }
        self.go_to(Tick::MAX)?;
        Ok(self.compare_ends().after(agreed_ticks))
    }

    /// Moves each on as far as `tick`, and tells which stand there.
    fn go_to(&mut self, tick: Tick) -> Result<[bool; 2], DiffError> {
        let reach = |scan: &mut Scan<G, R>| {
            while scan.tick() < tick && scan.advance()? {}
            Ok(scan.tick() == tick)
        };
        Ok([reach(self.a).map_err(DiffError::A)?, reach(self.b).map_err(DiffError::B)?])
    }

    fn compare_ends(&self) -> Diff {
        let [a, b] = [&self.a, &self.b]
            .map(|scan| Span { first_tick: scan.info().first_tick, last_tick: scan.tick() });
        let outcomes = self.a.info().outcome::<G::Outcome>().zip(self.b.info().outcome());
        if a.first_tick != b.first_tick {
            Diff::in_length(a.first_tick.min(b.first_tick), Some(a), Some(b))
        } else if a != b {
            Diff::in_length(a.last_tick.min(b.last_tick) + 1, Some(a), Some(b))
        } else if let Some((ours, theirs)) = outcomes.filter(|(ours, theirs)| ours != theirs) {
            Diff::at(a.last_tick, DiffCause::Outcome, diff_outcomes(&ours, &theirs))
        } else {
            Diff::same(0)
        }
    }

    fn compare_simulated(&self) -> Option<Diff> {
        let Self { a, b, is_same_game } = self;
        // On another level, equal states may still be described differently.
        if *is_same_game && a.inputs() == b.inputs() && a.checksum() == b.checksum() {
            return None;
        }
        compare_lines(a.tick(), &a.trace_line(), &b.trace_line())
    }

    /// Once a replay has diverged, only its inputs, check bytes and keyframes say what it saw.
    fn compare_recorded(&mut self) -> Result<Option<Diff>, DiffError> {
        fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.zip(b).is_some_and(|(a, b)| a != b)
        }
        let (Self { a, b, .. }, tick) = (&*self, self.a.tick());
        if !a.inputs().is_empty() && !b.inputs().is_empty() && a.inputs() != b.inputs() {
            let fields = diff_named(INPUTS, &a.inputs(), &b.inputs());
            return Ok(Some(Diff::at(tick, DiffCause::Inputs, fields)));
        }
        if !differ(a.recorded_check_byte(), b.recorded_check_byte())
            && !differ(a.keyframe_at(tick), b.keyframe_at(tick))
        {
            return Ok(None);
        }
        let (fields_tick, fields) = self.next_recorded_fields(tick)?.unzip();
        let diff = Diff::at(tick, DiffCause::State, fields.unwrap_or_default());
        Ok(Some(Diff { fields_tick, ..diff }))
    }

    /// The differences at the first keyframe, from `first` on, at which both states are known.
    fn next_recorded_fields(
        &mut self,
        first: Tick,
    ) -> Result<Option<(Tick, Vec<FieldDiff>)>, DiffError> {
        for tick in first..=Tick::MAX {
            if self.go_to(tick)? == [false; 2] {
                break;
            }
            let Self { a, b, is_same_game } = self;
            if a.keyframe_at(tick).or(b.keyframe_at(tick)).is_some()
                && let Some(state_a) = recorded_state(a, is_same_game.then_some(b), tick)
                && let Some(state_b) = recorded_state(b, is_same_game.then_some(a), tick)
            {
                let (a, b) = (a.game().describe_state(&state_a), b.game().describe_state(&state_b));
                return Ok(Some((tick, diff_fields(&a, &b))));
            }
        }
        Ok(None)
    }
}

/// `twin` is another replay of the same game.
fn recorded_state<G: Game, R>(
    scan: &mut Scan<G, R>,
    twin: Option<&Scan<G, R>>,
    tick: Tick,
) -> Option<G::State> {
    if scan.divergence().is_some() {
        return scan.decode_keyframe_at(tick);
    }
    // Desynced peers stop a few ticks apart. The sound one would have gone on as simulated.
    let source = if scan.tick() == tick { scan } else { twin? };
    Some(source.state().clone())
}
