//! The netplay commands, run as a user runs them.

mod live;
mod netsim;
#[allow(dead_code, reason = "each test binary uses its own part")]
#[path = "../replays/support.rs"]
mod support;
