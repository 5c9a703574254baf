//! The committed ticks as a replay stream: keeping it, serving it and following it.

pub(crate) mod audience;
pub(crate) mod feed;
pub(crate) mod history;
