//! The options of `host`, `join` and `watch`.

use std::path::PathBuf;
use std::time::Duration;

use foothold::Tick;

use crate::commands::netplay::args::{RollbackArgs, player_count, seconds, tick_count};
use crate::commands::netplay::online::ServerArgs;
use crate::game::{Foothold, Tools};

#[derive(Debug, clap::Args)]
pub(crate) struct HostArgs {
    /// A level file, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    pub(super) level: String,
    /// Where to listen; use 0.0.0.0:7777 to let other machines in. Give it twice for IPv4 and IPv6
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    pub(super) listen: Vec<String>,
    /// The room's code on the --server, if not one that it draws
    #[arg(long, value_name = "CODE", requires = "server")]
    pub(super) room: Option<String>,
    /// How many seats there are
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    pub(super) players: usize,
    /// Start once this many are in and all are ready, and not only when the room is full
    #[arg(long, value_name = "M", value_parser = player_count())]
    pub(super) min_players: Option<usize>,
    /// With --min-players, for how long nothing may change before a match starts
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, requires = "min_players")]
    pub(super) countdown: Duration,
    /// How many matches are played; everyone's -o a.fhr then writes a.fhr, a-2.fhr and so on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) matches: u32,
    /// For how long any player may pause; 0 allows no pause
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) pause_limit: Duration,
    /// The seed of the first match; each later one's is one more
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) seat: SeatArgs,
    #[command(flatten)]
    pub(super) shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct JoinArgs {
    #[command(flatten)]
    pub(super) call: CallArgs,
    #[command(flatten)]
    pub(super) seat: SeatArgs,
    #[command(flatten)]
    pub(super) shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct WatchArgs {
    #[command(flatten)]
    pub(super) call: CallArgs,
    #[command(flatten)]
    pub(super) shared: SharedArgs,
}

#[derive(Debug, clap::Args)]
pub(super) struct CallArgs {
    /// The address of the host, or of any other member; the default port is 7777.
    /// With --server, the room's code
    #[arg(value_name = "ADDR|CODE")]
    pub(super) address: String,
    /// Where to listen, if not on any free port
    #[arg(long, value_name = "ADDR")]
    pub(super) listen: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(super) struct SeatArgs {
    /// How many play on this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = player_count())]
    pub(super) local_players: usize,
    /// Play as player P, and not as the first free one
    #[arg(long, value_name = "P")]
    pub(super) slot: Option<usize>,
    /// Play with this profile of the level; repeat it for each local player
    #[arg(long, value_name = "NAME")]
    pub(super) profile: Vec<String>,
    #[command(flatten)]
    pub(super) rollback: RollbackArgs,
}

#[derive(Debug, clap::Args)]
pub(super) struct SharedArgs {
    #[command(flatten)]
    pub(super) online: ServerArgs,
    /// The secret that all in the match share
    #[arg(long, value_name = "TEXT")]
    pub(super) key: Option<String>,
    /// What the others and the replay call you, in up to 32 bytes; repeat it for each local player
    #[arg(long, value_name = "TEXT")]
    pub(super) name: Vec<String>,
    /// Write the replay here
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Open no window; a bot plays
    #[arg(long)]
    pub(super) headless: bool,
    /// Stop after this tick; the host's limit ends the match for everyone
    #[arg(long, value_name = "T", value_parser = tick_count())]
    pub(super) ticks: Option<Tick>,
    /// Give up after this long without an answer or a majority; at least 5 [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(5..))]
    pub(super) timeout: Option<u64>,
}
