//! Playing among a fixed set of members: inputs, prediction, pace, commits and desyncs.

pub(crate) mod delay;
pub(crate) mod disputes;
pub(crate) mod holds;
pub(crate) mod inquest;
pub(crate) mod lane;
pub(crate) mod link;
pub(crate) mod pacing;
pub(crate) mod predictor;
pub(crate) mod round;
pub(crate) mod simulation;
