//! How the page asks to enter a room.

use std::error::Error;
use std::time::Duration;

use foothold::Game;
use foothold::net::{MAX_NAME_BYTES, MatchOptions, Room, RoomSettings};
use foothold_online::{EnterError, Entering, OnlineTransport, RoomServer};
use serde::Deserialize;

use crate::game::{self, PageGame};

const COUNTDOWN: Duration = Duration::from_secs(3);

/// With both a `code` and `settings`, it is its opener coming back after a reload.
#[derive(Debug, Deserialize)]
pub(super) struct Plan {
    server: String,
    key: String,
    pub(super) name: String,
    code: Option<String>,
    slot: Option<usize>,
    settings: Option<Settings>,
    #[serde(skip)]
    is_joining: bool,
}

#[derive(Debug, Deserialize)]
struct Settings {
    level: String,
    seats: usize,
    seconds: u32,
}

impl Plan {
    pub(super) fn enter(&mut self) -> Result<Entering, Box<dyn Error>> {
        let server: RoomServer = self.server.parse()?;
        self.is_joining = self.code.is_some();
        Ok(match &self.code {
            Some(code) => server.join_room(code.parse()?),
            None => server.open_room(),
        })
    }

    /// A room closes when its only member reloads, and the link that was sent must still work.
    pub(super) fn reopen(&mut self, error: EnterError) -> Result<Entering, Box<dyn Error>> {
        match error {
            EnterError::NoSuchRoom { code, .. } if self.settings.is_some() => {
                self.is_joining = false;
                Ok(self.server.parse::<RoomServer>()?.open_room_as(code))
            }
            error => Err(error.into()),
        }
    }

    pub(super) fn room(
        &self,
        transport: OnlineTransport,
    ) -> Result<Room<PageGame>, Box<dyn Error>> {
        let options = MatchOptions::default().with_key(&self.key).with_auto_input_delay();
        let options = options.with_names([fitting_name(&self.name)]);
        let Some(settings) = self.settings.as_ref().filter(|_| !self.is_joining) else {
            let options = self.slot.into_iter().fold(options, MatchOptions::with_slot);
            return Ok(Room::join(transport.contact(), transport, &options)?);
        };
        let game = game::new(&settings.level, settings.seats)?;
        let options = options.with_last_tick(settings.seconds.saturating_mul(game.tick_rate()));
        Ok(Room::host(
            game,
            transport,
            &options,
            RoomSettings::default().with_countdown(COUNTDOWN),
        )?)
    }
}

/// A field's `maxlength` counts characters, and a room counts bytes.
pub(super) fn fitting_name(name: &str) -> &str {
    let name = name.trim();
    let end = (0..=MAX_NAME_BYTES.min(name.len())).rfind(|&end| name.is_char_boundary(end));
    &name[..end.unwrap_or(0)]
}
