//! Rollback for any [`Game`](crate::Game): a test that it is safe to roll back, a ledger that keeps
//! events from doubling, and an adapter for a ggrs session that you own.
//!
//! For whole matches, with joining, leaving and spectators, see the `net` module.

#[cfg(feature = "ggrs")]
pub mod ggrs;
mod ledger;
mod sync_fault;
mod sync_test;
#[cfg(feature = "ggrs")]
pub(crate) mod timeline;

pub use ledger::{EventLedger, EventStatus, Notice};
pub use sync_fault::{SyncCheck, SyncFault};
pub use sync_test::SyncTest;
