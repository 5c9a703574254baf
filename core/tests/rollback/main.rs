//! The sync test, the event ledger and the ggrs adapter.

#[cfg(feature = "ggrs")]
mod adapter;
#[path = "../common/mod.rs"]
mod common;
mod ledger;
mod sync_test;
