//! Compares accounts as the lines of their traces.

use std::cmp::Ordering;
use std::io::Read;
use std::iter;

use super::error::DiffError;
use super::report::{Diff, DiffCause, Span};
use crate::game::{Game, Tick};
use crate::replay::inspect::desync;
use crate::replay::inspect::trace::{CHECKSUM, EVENTS, INPUTS, TICK};
use crate::replay::value::Value;
use crate::replay::value::fields::diff_values;
use crate::replay::{FieldDiff, ReadError, Scan};

pub(super) type Lines<'a> = Box<dyn Iterator<Item = Result<Value, ReadError>> + 'a>;

pub(super) fn of_replay<G: Game>(scan: &mut Scan<G, impl Read>) -> Lines<'_> {
    let first = Ok(scan.trace_line());
    let mut next = move || scan.advance().map(|has_moved| has_moved.then(|| scan.trace_line()));
    Box::new(
        iter::once(first).chain(iter::from_fn(move || next().map_err(ReadError::Io).transpose())),
    )
}

/// The lines of a trace, or those inside a desync report.
pub(super) fn of_json<'a>(source: impl Read + 'a) -> Lines<'a> {
    let values = serde_json::Deserializer::from_reader(source).into_iter::<Value>();
    Box::new(values.flat_map(|value| match value {
        Ok(value) => match value.get(desync::MARK).and(value.get(desync::TRACE)) {
            Some(Value::List(lines)) => lines.iter().cloned().map(Ok).collect(),
            _ => vec![Ok(value)],
        },
        Err(error) if error.is_io() => vec![Err(ReadError::Io(error.into()))],
        Err(error) => vec![Err(not_a_trace(&error.to_string()))],
    }))
}

fn not_a_trace(reason: &str) -> ReadError {
    ReadError::corrupt(0, format!("it is not a whole replay, trace or desync report: {reason}"))
}

pub(super) fn compare(a: Lines<'_>, b: Lines<'_>) -> Result<Diff, DiffError> {
    let (mut a, mut b) = (Side::new(a, DiffError::A)?, Side::new(b, DiffError::B)?);
    let (mut agreed_ticks, mut first_unmatched) = (0, None);
    loop {
        let (lagging, tick) = match (&a.line, &b.line) {
            (None, None) => break,
            (&Some((tick, _)), None) => (&mut a, tick),
            (None, &Some((tick, _))) => (&mut b, tick),
            (&Some((tick_a, ref line_a)), &Some((tick_b, ref line_b))) => {
                match tick_a.cmp(&tick_b) {
                    Ordering::Less => (&mut a, tick_a),
                    Ordering::Greater => (&mut b, tick_b),
                    Ordering::Equal => {
                        if let Some(diff) = compare_lines(tick_a, line_a, line_b) {
                            return Ok(diff.after(agreed_ticks));
                        }
                        agreed_ticks += 1;
                        a.advance()?;
                        b.advance()?;
                        continue;
                    }
                }
            }
        };
        first_unmatched.get_or_insert(tick);
        lagging.advance()?;
    }
    let diff = first_unmatched.map(|tick| Diff::in_length(tick, a.span, b.span));
    Ok(diff.unwrap_or(Diff::same(0)).after(agreed_ticks))
}

pub(super) fn compare_lines(tick: Tick, a: &Value, b: &Value) -> Option<Diff> {
    let is_under = |key, field: &FieldDiff| field.path().split(['[', '.']).next() == Some(key);
    let mut fields = diff_values(a, b);
    // A replay that starts mid-match does not know what led to its first state.
    if [a, b].iter().any(|line| line.get(INPUTS) == Some(&Value::List(Vec::new()))) {
        fields.retain(|field| !is_under(INPUTS, field) && !is_under(EVENTS, field));
    }
    // The checksum is news only where no field explains it.
    if fields.len() > 1 {
        fields.retain(|field| !is_under(CHECKSUM, field));
    }
    fields.sort_by_key(|field| !is_under(INPUTS, field));
    let is_input = is_under(INPUTS, fields.first()?);
    Some(Diff::at(tick, if is_input { DiffCause::Inputs } else { DiffCause::State }, fields))
}

/// One account, and its current line.
struct Side<'a> {
    lines: Lines<'a>,
    line: Option<(Tick, Value)>,
    span: Option<Span>,
    blame: fn(ReadError) -> DiffError,
}

impl<'a> Side<'a> {
    fn new(lines: Lines<'a>, blame: fn(ReadError) -> DiffError) -> Result<Self, DiffError> {
        let mut side = Self { lines, line: None, span: None, blame };
        side.advance()?;
        if side.line.is_some() { Ok(side) } else { Err(blame(not_a_trace("it has no ticks"))) }
    }

    fn advance(&mut self) -> Result<(), DiffError> {
        let line = self.lines.next().map(|line| line.and_then(|line| self.number(line)));
        self.line = line.transpose().map_err(self.blame)?;
        Ok(())
    }

    fn number(&mut self, line: Value) -> Result<(Tick, Value), ReadError> {
        let tick = match line.get(TICK) {
            Some(&Value::Integer(tick)) => Tick::try_from(tick).ok(),
            _ => None,
        };
        let span = match (tick, self.span) {
            (Some(tick), None) => Span { first_tick: tick, last_tick: tick },
            (Some(tick), Some(span)) if tick > span.last_tick => Span { last_tick: tick, ..span },
            (None, None) => return Err(not_a_trace("its first line has no `tick`")),
            (_, Some(Span { last_tick, .. })) => {
                let reason = format!("the line after tick {last_tick} has no later `tick`");
                return Err(not_a_trace(&reason));
            }
        };
        self.span = Some(span);
        Ok((span.last_tick, line))
    }
}
