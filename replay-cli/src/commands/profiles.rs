//! The `--profile` list.

use foothold::sim::Setup;
use miette::{Result, ensure};

use crate::output::counted;

/// In a list of profiles, the level's own `[player]`.
const NO_PROFILE: &str = "-";

/// `profiles` is empty, has one for all players, or has one for each.
pub(super) fn setup(players: usize, seed: u64, profiles: &[String]) -> Result<Setup> {
    let given = profiles.len();
    ensure!(
        given <= 1 || given == players,
        "--profile has {given} profiles for {}",
        counted(players, "player")
    );
    Ok((0..players)
        .zip(profiles.iter().cycle())
        .filter(|(_, name)| *name != NO_PROFILE)
        .fold(Setup::new(players).with_seed(seed), |setup, (slot, name)| {
            setup.with_profile(slot, name)
        }))
}
