//! Drives peers with forged datagrams that carry a valid MAC. It is here for fuzzers, and not
//! promised.

pub(crate) mod script;
pub(crate) mod stages;
pub(crate) mod takes;
pub(crate) mod whole;
