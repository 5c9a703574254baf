//! Costs that are the same on every machine, and the code that measures those that are not.

mod bench;
#[path = "../common/mod.rs"]
mod common;
mod memory;
