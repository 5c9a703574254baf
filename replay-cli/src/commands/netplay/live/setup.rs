//! Sets a room up from the arguments.

use std::path::PathBuf;
use std::time::Duration;

use foothold::net::{Address, MatchOptions, Room, RoomSettings, Start, StartError};
use foothold::sim::Setup;
use foothold::{Game, Tick};
use miette::{IntoDiagnostic, Result, bail, ensure};

use super::address::{facing, listen, resolve};
use super::{Live, Recordings};
use crate::commands::netplay::online::{ServerArgs, Socket};
use crate::commands::netplay::{RollbackArgs, player_count, seconds, tick_count};
use crate::game::{Foothold, Request, Tools};
use crate::output::{counted, note};

#[derive(Debug, clap::Args)]
pub(crate) struct HostArgs {
    /// A level file, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// Where to listen; use 0.0.0.0:7777 to let other machines in. Give it twice for IPv4 and IPv6
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    listen: Vec<String>,
    /// The room's code on the --server, if not one that it draws
    #[arg(long, value_name = "CODE", requires = "server")]
    room: Option<String>,
    /// How many seats there are
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    players: usize,
    /// Start once this many are in and all are ready, and not only when the room is full
    #[arg(long, value_name = "M", value_parser = player_count())]
    min_players: Option<usize>,
    /// With --min-players, for how long nothing may change before a match starts
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, requires = "min_players")]
    countdown: Duration,
    /// How many matches are played; everyone's -o a.fhr then writes a.fhr, a-2.fhr and so on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// For how long any player may pause; 0 allows no pause
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pause_limit: Duration,
    /// The seed of the match
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct JoinArgs {
    #[command(flatten)]
    call: CallArgs,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct WatchArgs {
    #[command(flatten)]
    call: CallArgs,
    #[command(flatten)]
    shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
struct CallArgs {
    /// The address of the host, or of any other member; the default port is 7777.
    /// With --server, the room's code
    #[arg(value_name = "ADDR|CODE")]
    address: String,
    /// Where to listen, if not on any free port
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
}

#[derive(Debug, clap::Args)]
struct SeatArgs {
    /// How many play on this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = player_count())]
    local_players: usize,
    /// Play as player P, and not as the first free one
    #[arg(long, value_name = "P")]
    slot: Option<usize>,
    /// Play with this profile of the level; repeat it for each local player
    #[arg(long, value_name = "NAME")]
    profile: Vec<String>,
    #[command(flatten)]
    rollback: RollbackArgs,
}

#[derive(Debug, clap::Args)]
struct SharedArgs {
    #[command(flatten)]
    online: ServerArgs,
    /// The secret that all in the match share
    #[arg(long, value_name = "TEXT")]
    key: Option<String>,
    /// What the others and the replay call you, in up to 32 bytes; repeat it for each local player
    #[arg(long, value_name = "TEXT")]
    name: Vec<String>,
    /// Write the replay here
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Open no window; a bot plays
    #[arg(long)]
    headless: bool,
    /// Stop after this tick; the host's limit ends the match for everyone
    #[arg(long, value_name = "T", value_parser = tick_count())]
    ticks: Option<Tick>,
    /// Give up after this long without an answer or a majority; at least 5 [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(5..))]
    timeout: Option<u64>,
}

impl HostArgs {
    pub(in crate::commands::netplay) fn open<T: Tools>(&self) -> Result<Live<T::Game>> {
        let setup = Setup::new(self.players).with_seed(self.seed);
        let game = Request::new(&self.level, setup).game::<T>(self.shared.output.as_deref())?;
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
        Ok(Live { room, recordings, code, window_players })
    }
}
