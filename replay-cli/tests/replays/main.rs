//! The replay commands, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod compare;
mod inspect;
mod keeping;
mod record;
mod verify;
