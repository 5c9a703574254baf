//! A browser: its callbacks fill queues, which the game's loop empties.
//!
//! A page has one thread, so `SendWrapper` lets its objects into a `Transport`.

mod channel;
mod queue;
mod socket;

use std::time::Duration;

use send_wrapper::SendWrapper;
use web_time::Instant;

use super::platform::{Channel, Platform, Socket};
use crate::protocol::IceServer;
use channel::BrowserChannel;
use socket::BrowserSocket;

struct Browser {
    started: Instant,
}

pub(super) fn start_platform() -> Result<Box<dyn Platform>, String> {
    Ok(Box::new(Browser { started: Instant::now() }))
}

impl Platform for Browser {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn open_socket(&self, url: &str, hello: String) -> Box<dyn Socket> {
        Box::new(SendWrapper::new(BrowserSocket::open(url, hello)))
    }

    fn open_channel(&self, ice: &[IceServer], offer: Option<String>) -> Box<dyn Channel> {
        Box::new(SendWrapper::new(BrowserChannel::open(ice, offer)))
    }
}
