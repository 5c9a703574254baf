//! What the desktop and a browser each do in their own way. Nothing here blocks or decides.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::protocol::IceServer;

/// How many messages wait for the game, or for the network, before datagrams are dropped.
pub(super) const QUEUED_MESSAGES: usize = 1024;

/// More than this waiting on a direct channel is too old to be of use.
pub(super) const CHANNEL_BUFFER_BYTES: usize = 128 * 1024;

/// How long the last datagrams, such as a goodbye, may keep a program from ending.
#[cfg(not(target_arch = "wasm32"))]
pub(super) const LINGER: Duration = Duration::from_millis(500);

/// The stream of a second, reliable channel, on which each side sends one greeting once it is open.
/// No frame is sent before it: if one reaches the `rtc` crate just after it has called its end open,
/// its direction silently stays reliable and ordered.
pub(super) const GREETING_STREAM: u16 = 0;
pub(super) const FRAME_STREAM: u16 = 1;

pub(super) trait Platform: Send + Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Opens a WebSocket, and sends `hello` on it.
    fn open_socket(&self, url: &str, hello: String) -> Box<dyn Socket>;

    /// Begins an unreliable, unordered WebRTC channel. The side without an `offer` makes one.
    fn open_channel(&self, ice: &[IceServer], offer: Option<String>) -> Box<dyn Channel>;
}

pub(super) trait Socket: Send + Sync {
    fn send(&mut self, message: Message);

    /// An error says why the socket has closed.
    fn poll(&mut self) -> Result<Option<Message>, String>;
}

pub(super) enum Message {
    Text(String),
    Binary(Vec<u8>),
}

pub(super) trait Channel: Send + Sync {
    /// Takes what the other side's [`ChannelEvent::Negotiate`] gave.
    fn negotiate(&mut self, step: Negotiation);

    fn send(&mut self, frame: Vec<u8>);

    fn poll(&mut self) -> Option<ChannelEvent>;
}

pub(super) enum ChannelEvent {
    Negotiate(Negotiation),
    /// The other side's greeting has come.
    Opened,
    Frame(Vec<u8>),
    Closed,
}

/// A side's description comes before its candidates.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Negotiation {
    Offer(String),
    Answer(String),
    Candidate(String),
}
