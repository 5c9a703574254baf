use std::fmt;

use miette::{Report, miette};

use crate::output::plain;

/// Why a game could not be built, or a command could not run. `?` makes one of any error or string.
pub struct Error(pub(crate) Report);

impl<E: Into<Box<dyn std::error::Error>>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(miette!("{}", plain(error.into())))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// With the line of the file that is at fault, if there is one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
