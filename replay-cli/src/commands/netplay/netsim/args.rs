//! The options of `netsim`.

use std::path::PathBuf;

use foothold::Tick;

use super::incidents::IncidentArgs;
use super::link::LinkArgs;
use crate::commands::netplay::args::{RollbackArgs, player_count, tick_count};
use crate::game::{Foothold, Tools};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file, or a built-in level's name
    #[arg(long, default_value = Foothold::DEFAULT_LEVEL)]
    pub(super) level: String,
    /// How many bots play, each on a peer of its own
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    pub(super) players: usize,
    /// How long they play, unless the match is over sooner
    #[arg(long, value_name = "T", default_value_t = 3600, value_parser = tick_count())]
    pub(super) ticks: Tick,
    /// The seed of the match, its bots and its network
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) rollback: RollbackArgs,
    /// Write each peer's replay to DIR/peer-P.fhr, and any desync report to DIR/desync-P.json
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) link: LinkArgs,
    #[command(flatten)]
    pub(super) incidents: IncidentArgs,
}
