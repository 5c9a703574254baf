//! What the parts of a map mean: by common names, and by a rules file.

mod judge;
mod names;
mod role;
mod rules;
mod words;

pub(crate) use judge::{Doubt, Judge, LayerRole, Verdict};
pub(crate) use names::{has_word, is_called_a_slope, role_of_property, stated_role};
pub(crate) use role::{Ramp, Role};
pub(crate) use rules::Rules;
