use crate::replay::ReadError;

/// Which of the two files given to [`diff`](crate::replay::diff) could not be read, and why.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiffError {
    /// The first.
    #[error("cannot read the first file: {0}")]
    A(ReadError),
    /// The second.
    #[error("cannot read the second file: {0}")]
    B(ReadError),
}
