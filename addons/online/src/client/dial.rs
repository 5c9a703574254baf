//! One try at entering a room.

use std::task::Poll;
use std::time::Duration;

use super::EnterError;
use super::platform::{Message, Platform, Socket};
use crate::protocol::{Entry, PATH, Reply, Request, Ticket, Welcome, to_json};

pub(super) struct Dial {
    pub(super) url: String,
    pub(super) ticket: Ticket,
    pub(super) socket: Box<dyn Socket>,
    pub(super) began_at: Duration,
    entry: Entry,
}

impl Dial {
    pub(super) fn new(
        platform: &dyn Platform,
        url: &str,
        ticket: Ticket,
        entry: Entry,
        now: Duration,
    ) -> Self {
        let hello = to_json(&Request::Hello { ticket, entry });
        let socket = platform.open_socket(&format!("{url}{PATH}"), hello);
        Self { url: url.to_owned(), ticket, socket, began_at: now, entry }
    }

    pub(super) fn poll(
        &mut self,
        now: Duration,
        patience: Duration,
    ) -> Poll<Result<Welcome, EnterError>> {
        let unreachable = |reason| EnterError::Unreachable { url: self.url.clone(), reason };
        let not_understood = || unreachable("its answer makes no sense".to_owned());
        Poll::Ready(match self.socket.poll() {
            Ok(None) if now < self.began_at + patience => return Poll::Pending,
            Ok(None) => Err(unreachable(format!("no answer in {} seconds", patience.as_secs()))),
            Err(reason) => Err(unreachable(reason)),
            Ok(Some(Message::Binary(_))) => Err(not_understood()),
            Ok(Some(Message::Text(text))) => match serde_json::from_str(&text) {
                Ok(Reply::Welcome(welcome)) => Ok(welcome),
                Ok(Reply::Refused(refusal)) => {
                    Err(EnterError::of_refusal(refusal, self.entry).unwrap_or_else(not_understood))
                }
                _ => Err(not_understood()),
            },
        })
    }
}
