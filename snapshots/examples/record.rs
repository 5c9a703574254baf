//! Records `current/` afresh, and adds to `released/` what it lacks. `snapshots/record` runs it.

use std::process::ExitCode;

use foothold_snapshots::{Result, path, recipes, store};

fn main() -> ExitCode {
    record().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn record() -> Result<()> {
    store::replace(&path("current"), &recipes::current()?)?;
    for name in store::release(&path("released"), &recipes::released()?)? {
        println!("released {name}");
    }
    Ok(())
}
