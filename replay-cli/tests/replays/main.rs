//! The replay commands, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod compare;
mod inspect;
mod record;
mod verify;
