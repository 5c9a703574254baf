//! Netplay, on a game that is not the platformer.
#![cfg(feature = "net")]

#[path = "../common/mod.rs"]
mod common;
mod desyncs;
mod forgery;
mod joining;
mod leaving;
mod packets;
mod playing;
mod soak;
mod spectators;
mod support;
mod transports;
mod variant;
