//! Foothold matches between homes, and in browsers, by room code.
//!
//! | feature | adds |
//! | --- | --- |
//! | `client` | `RoomServer`, which opens or joins a room, and the `OnlineTransport` that it gives |
//! | `server` | the `server` module: rooms, signalling, the relay and the page |
//!
//! Neither is on by default, and neither shows anything async. On the desktop, `client` needs
//! Rust 1.91.

#[cfg(feature = "client")]
mod client;
mod code;
#[cfg(any(feature = "client", feature = "server"))]
#[cfg_attr(
    not(all(feature = "client", feature = "server")),
    allow(dead_code, reason = "each side uses its half")
)]
mod protocol;
#[cfg(feature = "server")]
pub mod server;

#[cfg(all(doctest, feature = "client"))]
#[doc = include_str!("../../../docs/online.md")]
mod manual {}

#[cfg(feature = "client")]
pub use client::{EnterError, Entering, OnlineTransport, RoomServer, ServerStatus, UrlError};
pub use code::{CodeError, RoomCode};
