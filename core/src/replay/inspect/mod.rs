//! What people read when something is wrong: traces, summaries, diffs, reruns and desync reports.

mod desync;
mod diff;
mod rerun;
mod summary;
mod trace;

pub use desync::DesyncReport;
pub use diff::{Diff, DiffCause, DiffError, diff};
pub use rerun::{Rerun, RerunError};
