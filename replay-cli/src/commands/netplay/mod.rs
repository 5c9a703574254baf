//! The commands for netplay.

mod args;
mod desync;
mod live;
mod netsim;
mod online;
mod synctest;

use miette::Result;

use crate::Answer;
use crate::game::Tools;
use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Let bots play a rollback match over a lagging, lossy link, and check that they agree
    #[command(after_help = "Example:\n  \
        foothold netsim --players 4 --rtt 150 --loss 10 --leave 2@600 --rejoin 2@1200 --out match")]
    Netsim(Box<netsim::Args>),
    /// Roll back on every tick, and check that each comes out as it first did
    #[command(after_help = "Example:\n  foothold synctest lifts --players 4")]
    Synctest(synctest::Args),
    /// Host a room and its matches, over UDP or on a server
    #[command(after_help = "Example:\n  \
        foothold host arena --listen 0.0.0.0:7777 --players 2 --key \"a long secret\" -o match.fhr\n  \
        foothold host arena --server ws://127.0.0.1:7878")]
    Host(Box<live::HostArgs>),
    /// Join a room, or a match that is under way
    #[command(
        after_help = "Example:\n  foothold join 192.168.1.20:7777 --key \"a long secret\"\n  \
        foothold join K7QM2X --server ws://127.0.0.1:7878"
    )]
    Join(Box<live::JoinArgs>),
    /// Watch a match
    #[command(after_help = "Example:\n  foothold watch 192.168.1.20:7777 --key \"a long secret\"")]
    Watch(live::WatchArgs),
    /// Run a room server, through which players meet by a code
    #[command(after_help = "Example:\n  foothold serve --listen 0.0.0.0:7878 --web site")]
    Serve(online::ServeArgs),
}

impl Command {
    pub(crate) fn run<T: Tools>(self, output: Output) -> Result<Answer> {
        match self {
            Self::Netsim(args) => netsim::run::<T>(&args, output),
            Self::Synctest(args) => synctest::run::<T>(&args, output),
            Self::Host(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Join(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Watch(args) => live::run::<T>(args.open::<T>()?, output),
            Self::Serve(args) => online::serve(&args, output),
        }
    }
}
