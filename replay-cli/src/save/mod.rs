//! The files that commands write. An old one stays until the new one is whole, and no recording is
//! deleted.

mod announce;
mod claim;
mod destination;
mod draft;
mod paths;

pub(crate) use announce::announce;
pub(crate) use destination::Destination;
pub(crate) use draft::{check_writable, write_file};
pub(crate) use paths::{cannot_write, numbered, spare};
