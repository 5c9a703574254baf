//! Recording a match.

mod record;
mod recorder;

pub use record::{Recording, record};
pub use recorder::{RecordError, RecordOptions, Recorder};
