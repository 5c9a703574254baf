//! The committed ticks as a replay stream: keeping it, serving it and following it.

pub(crate) mod audience;
pub(crate) mod audit;
pub(crate) mod backlog;
pub(crate) mod error;
pub(crate) mod feed;
pub(crate) mod history;
pub(crate) mod record;
pub(crate) mod snapshot;
pub(crate) mod tape;
