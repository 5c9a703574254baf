//! The replay commands, run as a user runs them.

mod compare;
mod inspect;
mod record;
mod support;
mod verify;
