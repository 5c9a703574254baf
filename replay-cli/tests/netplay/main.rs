//! The netplay commands, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod live;
mod netsim;
