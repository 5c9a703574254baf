//! The way into a room.

use std::fmt;
use std::str::FromStr;
use std::task::Poll;
use std::time::Duration;

#[cfg(target_arch = "wasm32")]
use super::browser::start_platform;
use super::dial::Dial;
#[cfg(not(target_arch = "wasm32"))]
use super::native::start_platform;
use super::platform::Platform;
use super::{EnterError, OnlineTransport, UrlError};
use crate::RoomCode;
use crate::protocol::{Entry, Ticket};

const PATIENCE: Duration = Duration::from_secs(10);

/// Where a room server is. It is parsed from a URL such as `ws://127.0.0.1:7878` or
/// `wss://example.org/game`; `http` and `https` mean the same.
///
/// On the desktop, entering a room makes ring the process's `rustls` provider, unless it has one.
/// A game that wants another installs that first.
///
/// ```no_run
/// use foothold::net::{Match, MatchOptions};
/// use foothold_online::RoomServer;
///
/// fn join<G: foothold::Game>(code: &str) -> Result<Match<G>, Box<dyn std::error::Error>> {
///     let server: RoomServer = "ws://127.0.0.1:7878".parse()?;
///     let transport = server.join_room(code.parse()?).wait()?;
///     Ok(Match::join(transport.contact(), transport, &MatchOptions::default())?)
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomServer {
    url: String,
    is_relay_only: bool,
}

impl RoomServer {
    /// The rooms that it enters never try a direct route, which would tell the other players this
    /// one's IP address.
    #[must_use]
    pub fn relay_only(self) -> Self {
        Self { is_relay_only: true, ..self }
    }

    /// Opens a room, with a code that the server draws.
    pub fn open_room(&self) -> Entering {
        self.enter(Entry::Open(None))
    }

    /// Opens a room with this code.
    pub fn open_room_as(&self, code: RoomCode) -> Entering {
        self.enter(Entry::Open(Some(code)))
    }

    /// Enters a room that someone is in.
    pub fn join_room(&self, code: RoomCode) -> Entering {
        self.enter(Entry::Join(code))
    }

    fn enter(&self, entry: Entry) -> Entering {
        let call = || {
            let mut ticket = Ticket([0; 16]);
            getrandom::getrandom(&mut ticket.0).map_err(|error| error.to_string())?;
            let platform = start_platform()?;
            let dial = Dial::new(&*platform, &self.url, ticket, entry, platform.now());
            Ok(Call { dial, platform })
        };
        let call = call().map_err(|reason| EnterError::System { reason });
        Entering { call: Some(call), is_relay_only: self.is_relay_only }
    }
}

impl FromStr for RoomServer {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Self, UrlError> {
        let error = || UrlError { url: text.to_owned() };
        let (scheme, place) = text.trim().split_once("://").ok_or_else(error)?;
        let scheme = match &*scheme.to_ascii_lowercase() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(error()),
        };
        let is_plain = |it: char| it.is_ascii_graphic() && !"?#@".contains(it);
        if place.is_empty() || place.starts_with(['/', ':']) || !place.chars().all(is_plain) {
            return Err(error());
        }
        Ok(Self {
            url: format!("{scheme}://{}", place.trim_end_matches('/')),
            is_relay_only: false,
        })
    }
}

impl fmt::Display for RoomServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url)
    }
}

struct Call {
    dial: Dial,
    /// Last, so that it is dropped after the socket that it runs.
    platform: Box<dyn Platform>,
}

/// A room that is being entered. The server has ten seconds to answer.
#[must_use = "poll it, or wait for it"]
pub struct Entering {
    call: Option<Result<Call, EnterError>>,
    is_relay_only: bool,
}

impl Entering {
    /// The outcome, once: `None` before it, and after. Call it on every frame.
    pub fn poll(&mut self) -> Option<Result<OnlineTransport, EnterError>> {
        let mut call = match self.call.take()? {
            Ok(call) => call,
            Err(error) => return Some(Err(error)),
        };
        match call.dial.poll(call.platform.now(), PATIENCE) {
            Poll::Pending => {
                self.call = Some(Ok(call));
                None
            }
            Poll::Ready(Ok(room)) => {
                Some(Ok(OnlineTransport::new(call.platform, call.dial, room, self.is_relay_only)))
            }
            Poll::Ready(Err(error)) => Some(Err(error)),
        }
    }

    /// Blocks until the outcome, which a browser cannot.
    ///
    /// # Errors
    ///
    /// If the server cannot be reached, or refuses.
    ///
    /// # Panics
    ///
    /// If [`poll`](Self::poll) has already given the outcome.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(mut self) -> Result<OnlineTransport, EnterError> {
        assert!(self.call.is_some(), "the outcome has already been taken");
        loop {
            match self.poll() {
                Some(outcome) => return outcome,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

impl fmt::Debug for Entering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entering").finish_non_exhaustive()
    }
}
