//! Netplay, on a game that is not the platformer.
#![cfg(feature = "net")]

mod addresses;
#[path = "../common/mod.rs"]
mod common;
mod delay;
mod desyncs;
mod forgery;
mod forwarding;
mod joining;
mod latecomers;
mod leaving;
mod limits;
mod minorities;
mod packets;
mod pausing;
mod playing;
mod rooms;
mod slowness;
mod soak;
mod spectators;
mod support;
mod transports;
mod variant;
