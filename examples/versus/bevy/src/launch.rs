//! The three ways into a session: here, in a room, and from a replay.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::Level;
use foothold::net::{MatchOptions, Room, RoomSettings};
use foothold::replay::{Limits, RecordOptions, Replay};
use foothold::session::Session;
use foothold::sim::{Platformer, Setup};
use foothold_online::{OnlineTransport, RoomCode};
use versus::{Rules, Versus};

use crate::art::Art;
use crate::brawl::Brawl;
use crate::controls::Device;
use crate::options::Options;
use crate::party::{Party, SEATS};

/// Enough for a kill cam.
const RECENT: Duration = Duration::from_secs(4);

/// That of the room that we are in.
#[derive(Resource)]
pub(crate) struct Code(pub(crate) RoomCode);

#[derive(SystemParam)]
pub(crate) struct Launcher<'w, 's> {
    pub(crate) party: ResMut<'w, Party>,
    pub(crate) options: Res<'w, Options>,
    art: Res<'w, Art>,
    levels: Res<'w, Assets<LevelAsset>>,
    commands: Commands<'w, 's>,
}

impl Launcher<'_, '_> {
    pub(crate) fn play_here(&mut self) -> Result {
        if self.party.len() == 1 {
            self.party.cycle_bots();
        }
        let mut setup = Setup::new(self.party.len());
        for (slot, member) in self.party.iter().enumerate() {
            setup = setup.with_profile(slot, member.character.name());
        }
        // So that the menu can say what is wrong with an arena, and not only the log.
        game(self.arena()?, setup.clone())?;
        let folder = self.options.record.clone();
        self.commands.insert_resource(SoloLevel::new(self.art.arena.clone(), move |level| {
            let mut session = Session::local(game(level, setup.clone())?);
            session.keep_recent(RECENT);
            if let Some(folder) = &folder {
                session.record_to(replay_file(folder)?, &RecordOptions::default());
            }
            Ok(session)
        }));
        Ok(())
    }

    pub(crate) fn enter_room(&mut self, transport: OnlineTransport, is_host: bool) -> Result {
        let name = |device| if device == Device::Bot { "Bot" } else { &*self.options.name };
        let mut options = MatchOptions::default()
            .with_choices(self.party.iter().map(|member| member.character.name()))
            .with_names(self.party.iter().map(|member| name(member.device)))
            .with_auto_input_delay()
            .with_event_tolerance(4)
            .with_recent(RECENT);
        if let Some(key) = &self.options.key {
            options = options.with_key(key);
        }
        let code = Code(transport.code());
        let mut room = if is_host {
            let settings = RoomSettings::default().with_countdown(Duration::from_secs(2));
            Room::host(game(self.arena()?, Setup::new(SEATS))?, transport, &options, settings)?
        } else {
            Room::join(transport.contact(), transport, &options)?
        };
        if let Some(folder) = self.options.record.clone() {
            room.record_with(move |_| replay_file(&folder), &RecordOptions::default());
        }
        self.commands.insert_resource(Brawl::new(Session::in_room(room)));
        self.commands.insert_resource(code);
        Ok(())
    }

    pub(crate) fn watch_replay(&mut self) -> Result {
        let Some(path) = &self.options.replay else { return Ok(()) };
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            Ok(Replay::open(File::open(path)?, Limits::default())?)
        };
        let replay = open().map_err(|error| format!("{}: {error}", path.display()))?;
        self.commands.insert_resource(Brawl::new(Session::playback(replay)));
        Ok(())
    }

    pub(crate) fn leave(&mut self) {
        self.commands.remove_resource::<Brawl>();
        self.commands.remove_resource::<SoloLevel<Versus>>();
    }

    fn arena(&self) -> Result<Level> {
        let asset = self.levels.get(&self.art.arena);
        Ok(asset.ok_or("the arena has not loaded; the log says why")?.level.clone())
    }
}

fn game(level: Level, setup: Setup) -> Result<Versus> {
    Ok(Versus::new(Rules, Platformer::new(level, setup.with_seed(milliseconds()))?)?)
}

fn replay_file(folder: &Path) -> std::io::Result<File> {
    File::create_new(folder.join(format!("versus-{}-{}.fhr", milliseconds(), std::process::id())))
}

fn milliseconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}
