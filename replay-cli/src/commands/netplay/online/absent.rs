//! Stands in for `rooms.rs` in a build without the feature `online`.

use foothold::net::Address;
use miette::{Result, bail};

use super::{ServeArgs, Socket};
use crate::Answer;
use crate::output::Output;

pub(in crate::commands::netplay) fn serve(_: &ServeArgs, _: Output) -> Result<Answer> {
    absent()
}

pub(super) fn open(_: &str, _: bool, _: Option<&str>) -> Result<Socket> {
    absent()
}

pub(super) fn join(_: &str, _: bool, _: &str) -> Result<(Address, Socket)> {
    absent()
}

fn absent<T>() -> Result<T> {
    bail!(
        help = "build with foothold-cli's feature `online`, as in \
            `cargo install --locked --path replay-cli --features online`",
        "this build has no `serve` and no `--server`"
    )
}
