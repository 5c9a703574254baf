//! `foothold synctest`.

use foothold::game::Checksum;
use foothold::rollback::{SyncFault, SyncTest};
use foothold::sim::Setup;
use foothold::{Game, Tick};
use miette::Result;
use serde::Serialize;

use super::args::{player_count, tick_count};
use crate::Answer;
use crate::game::{Foothold, Request, Tools, bots};
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// How many bots play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = player_count())]
    players: usize,
    /// How long they play, unless the match is over sooner
    #[arg(long, value_name = "T", default_value_t = 1800, value_parser = tick_count())]
    ticks: Tick,
    /// How many ticks each rollback undoes
    #[arg(long, value_name = "TICKS", default_value_t = 8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,
    /// The seed of the match and its bots
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Tested {
    ok: bool,
    ticks: Tick,
    checksum: Checksum,
    fault: Option<SyncFault>,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> Result<Answer> {
    let setup = Setup::new(args.players).with_seed(args.seed);
    let game = Request::new(&args.level, setup).game::<T>(None)?;
    let (mut test, mut bot) = (SyncTest::new(&game, args.depth.into()), bots::<T>(args.seed));
    let mut fault = None;
    while fault.is_none() && test.tick() < args.ticks && !game.is_over(test.state()) {
        let slots = 0..game.players();
        let inputs: Vec<_> = slots.map(|slot| Some(bot(&game, test.state(), slot))).collect();
        fault = test.step(&inputs).err();
    }
    let (ok, ticks, checksum) = (fault.is_none(), test.tick(), Checksum::of(&game, test.state()));
    let text = match &fault {
        Some(fault) => format!("not safe to roll back: {fault}"),
        None => {
            format!("ok: {ticks} ticks, each rolled back by {}, checksum {checksum}", args.depth)
        }
    };
    output.result(&Tested { ok, ticks, checksum, fault }, text)?;
    Ok(ok.into())
}
