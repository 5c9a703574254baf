//! Recording a match.

mod error;
mod options;
mod record;
mod recorder;

pub use error::RecordError;
pub use options::RecordOptions;
pub use record::{Recording, record};
pub use recorder::Recorder;
