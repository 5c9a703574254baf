//! The differences between two values, field by field.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Serialize;

use super::{Key, Value};

/// Reports for people stop after this many fields. Their data and JSON have all.
const MAX_SHOWN_FIELDS: usize = 20;

/// A field that differs between two values, `a` and `b`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FieldDiff {
    path: String,
    a: Option<Value>,
    b: Option<Value>,
}

impl FieldDiff {
    /// Where it is, such as `players[0].x`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The first value as JSON, or `None` if that side lacks the field.
    pub fn a(&self) -> Option<String> {
        self.a.as_ref().map(Value::to_string)
    }

    /// The second value as JSON, or `None` if that side lacks the field.
    pub fn b(&self) -> Option<String> {
        self.b.as_ref().map(Value::to_string)
    }

    /// A value that is one number has no path.
    fn name(&self) -> &str {
        if self.path.is_empty() { "(all)" } else { &self.path }
    }

    fn shown(&self) -> [String; 2] {
        [self.a(), self.b()].map(|side| side.unwrap_or_else(|| "nothing".to_owned()))
    }
}

impl fmt::Display for FieldDiff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.shown();
        write!(f, "{}: {a} against {b}", self.name())
    }
}

/// Every field in which two serde values differ, in declared order.
///
/// ```
/// use std::collections::BTreeMap;
///
/// let [a, b] = [[3, 5], [3, 6]].map(|scores| BTreeMap::from([("scores", scores)]));
/// let fields = foothold::replay::diff_fields(&a, &b);
/// assert_eq!(fields[0].to_string(), "scores[1]: 5 against 6");
/// ```
pub fn diff_fields(a: &impl Serialize, b: &impl Serialize) -> Vec<FieldDiff> {
    diff_values(&Value::of(a), &Value::of(b))
}

/// The differences between two values that a larger whole keeps under `name`.
pub(in crate::replay) fn diff_named(
    name: &str,
    a: &impl Serialize,
    b: &impl Serialize,
) -> Vec<FieldDiff> {
    let mut walk = Walk::default();
    walk.descend_to_key(name, Some(&Value::of(a)), Some(&Value::of(b)));
    walk.found
}

pub(in crate::replay) fn diff_outcomes<O: Serialize>(a: &O, b: &O) -> Vec<FieldDiff> {
    diff_named("outcome", a, b)
}

pub(in crate::replay) fn diff_values(a: &Value, b: &Value) -> Vec<FieldDiff> {
    let mut walk = Walk::default();
    walk.compare(Some(a), Some(b));
    walk.found
}

/// Writes each field on a new, indented line, with a name for each side.
pub(crate) fn write_fields(
    f: &mut fmt::Formatter<'_>,
    fields: &[FieldDiff],
    [name_a, name_b]: [&str; 2],
) -> fmt::Result {
    for field in fields.iter().take(MAX_SHOWN_FIELDS) {
        let [a, b] = field.shown();
        write!(f, "\n    {}: {name_a} {a}, {name_b} {b}", field.name())?;
    }
    match fields.len().saturating_sub(MAX_SHOWN_FIELDS) {
        0 => Ok(()),
        more => write!(f, "\n    and {more} more"),
    }
}

#[derive(Default)]
struct Walk {
    path: String,
    found: Vec<FieldDiff>,
}

impl Walk {
    fn compare(&mut self, a: Option<&Value>, b: Option<&Value>) {
        match (a, b) {
            _ if a == b => {}
            (Some(Value::List(a)), Some(Value::List(b))) => {
                for index in 0..a.len().max(b.len()) {
                    self.descend(format_args!("[{index}]"), a.get(index), b.get(index));
                }
            }
            (Some(Value::Map(a)), Some(Value::Map(b))) => self.compare_maps(a, b),
            _ => {
                let path = self.path.clone();
                self.found.push(FieldDiff { path, a: a.cloned(), b: b.cloned() });
            }
        }
    }

    fn compare_maps(&mut self, a: &[(Key, Value)], b: &[(Key, Value)]) {
        let mut unmatched: BTreeMap<_, _> = b.iter().map(|(key, value)| (key, value)).collect();
        for (key, value) in a {
            self.descend_to_key(key, Some(value), unmatched.remove(key));
        }
        for (key, value) in b.iter().filter(|(key, _)| unmatched.contains_key(key)) {
            self.descend_to_key(key, None, Some(value));
        }
    }

    fn descend_to_key(&mut self, key: &str, a: Option<&Value>, b: Option<&Value>) {
        let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
        let dot = if self.path.is_empty() { "" } else { "." };
        if is_word {
            self.descend(format_args!("{dot}{key}"), a, b);
        } else {
            self.descend(format_args!("[{key:?}]"), a, b);
        }
    }

    fn descend(&mut self, step: fmt::Arguments<'_>, a: Option<&Value>, b: Option<&Value>) {
        let parent = self.path.len();
        // Writing to a string cannot fail.
        let _ = self.path.write_fmt(step);
        self.compare(a, b);
        self.path.truncate(parent);
    }
}
