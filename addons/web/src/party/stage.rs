//! How far the page has come into a room.

use std::error::Error;
use std::sync::mpsc;

use foothold::net::RoomEvent;
use foothold::replay::RecordOptions;
use foothold::session::{Session, Tape};
use foothold_online::{Entering, OnlineTransport, RoomCode, ServerStatus};
use serde_json::{Value, json};

use super::plan::Plan;
use crate::game::PageGame;

#[derive(Debug)]
pub(super) enum Stage {
    Entering(Entering),
    Inside(Box<Inside>),
    Failed(String),
    Left,
}

#[derive(Debug)]
pub(super) struct Inside {
    pub(super) session: Session<PageGame>,
    pub(super) code: RoomCode,
    pub(super) server: ServerStatus,
    /// One for each match that has started, until it ends.
    tapes: mpsc::Receiver<Tape>,
    pub(super) last_replay: Option<Tape>,
}

impl Inside {
    pub(super) fn new(
        plan: &Plan,
        transport: OnlineTransport,
    ) -> Result<Box<Self>, Box<dyn Error>> {
        let (code, server) = (transport.code(), transport.server_status());
        let (mut room, (started, tapes)) = (plan.room(transport)?, mpsc::channel());
        let open = move |_| {
            let tape = Tape::new();
            let _ = started.send(tape.clone());
            Ok(tape)
        };
        room.record_with(open, &RecordOptions::default());
        Ok(Box::new(Self {
            session: Session::in_room(room),
            code,
            server,
            tapes,
            last_replay: None,
        }))
    }

    pub(super) fn take_events(&mut self, chat: &mut Vec<Value>) {
        let Some(room) = self.session.room() else { return };
        for event in room.events() {
            match event {
                RoomEvent::Message { name, bytes, .. } => {
                    let text = String::from_utf8_lossy(bytes);
                    chat.push(json!({ "name": called(name), "text": text }));
                }
                RoomEvent::MatchEnded => self.last_replay = self.tapes.try_recv().ok(),
                _ => {}
            }
        }
        // A room that ends with its last match has no previous one.
        if room.end().is_some() {
            self.last_replay = self.tapes.try_recv().ok().or(self.last_replay.take());
        }
    }
}

pub(super) fn called(name: &str) -> &str {
    if name.is_empty() { "Guest" } else { name }
}
