//! A member's side: entering a room, and the transport in it.
//!
//! It drives `webrtc` and the browser itself, because `matchbox_socket` panics on a peer's malformed
//! offer, which would end a page.

#[cfg(target_arch = "wasm32")]
mod browser;
mod dial;
mod error;
mod line;
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod platform;
mod room_server;
#[cfg(test)]
mod tests;
mod transport;

pub use error::{EnterError, UrlError};
pub use room_server::{Entering, RoomServer};
pub use transport::{OnlineTransport, ServerStatus};
