//! Sets a room up from the arguments.

use std::time::Duration;

use foothold::Game;
use foothold::net::{Address, MatchOptions, Room, RoomSettings, Start, StartError};
use foothold::sim::Setup;
use miette::{IntoDiagnostic, Result, bail, ensure};

use super::address::{facing, listen, resolve};
use super::args::{CallArgs, HostArgs, JoinArgs, SeatArgs, SharedArgs, WatchArgs};
use super::recordings::Recordings;
use super::rematches::Rematches;
use crate::commands::netplay::online::{ServerArgs, Socket};
use crate::game::{Request, Tools};
use crate::output::{counted, note};

/// A room that is set up, and has not been updated yet.
pub(crate) struct Live<G: Game> {
    pub(super) room: Room<G>,
    pub(super) recordings: Recordings,
    pub(super) rematches: Option<Rematches>,
    /// The room's code on a server.
    pub(super) code: Option<String>,
    /// How many play on this keyboard, or `None` for no window.
    pub(super) window_players: Option<usize>,
}

impl HostArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let setup = Setup::new(self.players).with_seed(self.seed);
        let mut request = Request::new(&self.level, setup.clone());
        let live = self.host(request.game::<T>(self.shared.output.as_deref())?)?;
        Ok(Live { rematches: Some(Rematches::new(request, setup)), ..live })
    }

    fn host<G: Game>(&self, game: G) -> Result<Live<G>> {
        let settings = self.settings()?;
        let host = |socket, options: &_| Room::host(game, socket, options, settings);
        if let Some(socket) = self.shared.online.open_room(self.room.as_deref())? {
            return self.shared.start(Some(&self.seat), socket, host);
        }
        let wanted = self.listen.iter().map(|text| resolve(text)).collect::<Result<Vec<_>>>()?;
        let socket = listen(wanted[0], &wanted[1..])?;
        let addresses: Vec<_> = socket.local_addrs().collect();
        let live = self.shared.start(Some(&self.seat), Socket::new(socket), host)?;
        addresses.iter().for_each(|address| note(format_args!("listening on {address}")));
        if addresses.iter().all(|address| address.ip().is_loopback()) {
            let port = addresses[0].port();
            note(format_args!(
                "only this machine can join; --listen 0.0.0.0:{port} lets others in"
            ));
        } else if self.shared.key.as_deref().is_none_or(str::is_empty) {
            note("warning: without --key, anyone who can reach this address can join or watch");
        }
        Ok(live)
    }

    fn settings(&self) -> Result<RoomSettings> {
        let settings =
            RoomSettings::default().with_matches(self.matches).with_longest_pause(self.pause_limit);
        let Some(least) = self.min_players else { return Ok(settings.with_start(Start::WhenFull)) };
        ensure!(
            least <= self.players,
            help = "raise --players, which is the most",
            "--min-players is {least}, but the room has {} seats",
            self.players
        );
        Ok(settings.with_min_players(least).with_countdown(self.countdown))
    }
}

impl JoinArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let (host, socket) = self.call.connect(&self.shared.online)?;
        self.shared
            .start(Some(&self.seat), socket, |socket, options| Room::join(host, socket, options))
    }
}

impl WatchArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let (host, socket) = self.call.connect(&self.shared.online)?;
        self.shared.start(None, socket, |socket, options| Room::watch(host, socket, options))
    }
}

impl CallArgs {
    fn connect(&self, online: &ServerArgs) -> Result<(Address, Socket)> {
        if let Some(entered) = online.join_room(&self.address)? {
            return Ok(entered);
        }
        let host = resolve(&self.address)?;
        let own = self.listen.as_deref().map_or(Ok(facing(host)), resolve)?;
        Ok((host.into(), Socket::new(listen(own, &[])?)))
    }
}

impl SeatArgs {
    fn options(&self) -> Result<MatchOptions> {
        let (profiles, players) = (self.profile.len(), self.local_players);
        ensure!(
            profiles <= players,
            help = "raise --local-players",
            "there are {profiles} profiles for {}",
            counted(players, "local player")
        );
        let options =
            self.rollback.options().with_choices(self.profile.clone()).with_local_players(players);
        Ok(self.slot.into_iter().fold(options, MatchOptions::with_slot))
    }
}

impl SharedArgs {
    fn start<G: Game>(
        &self,
        seat: Option<&SeatArgs>,
        socket: Socket,
        make: impl FnOnce(Socket, &MatchOptions) -> Result<Room<G>, StartError>,
    ) -> Result<Live<G>> {
        if !self.headless && !cfg!(feature = "window") {
            bail!(help = "add --headless, and a bot plays", "this build has no window");
        }
        let options = seat.map_or_else(|| Ok(MatchOptions::default()), SeatArgs::options)?;
        let options = self.key.iter().fold(options.with_names(&self.name), MatchOptions::with_key);
        let options = self.ticks.into_iter().fold(options, MatchOptions::with_last_tick);
        let options = self
            .timeout
            .map(Duration::from_secs)
            .into_iter()
            .fold(options, MatchOptions::with_patience);
        let code = socket.room.clone();
        let mut room = make(socket, &options).into_diagnostic()?;
        let recordings = Recordings::start(&mut room, self.output.as_deref())?;
        let window_players = (!self.headless).then(|| seat.map_or(1, |seat| seat.local_players));
        Ok(Live { room, recordings, rematches: None, code, window_players })
    }
}
