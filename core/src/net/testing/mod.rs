//! Whole matches on a simulated network, for tests and fuzzers.

pub(crate) mod fuzz;
pub(crate) mod netsim;
