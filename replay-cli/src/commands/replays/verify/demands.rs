//! What a leaderboard asks of a replay, besides its level.

use foothold::sim::Setup;

use crate::commands::profiles;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For a leaderboard")]
pub(super) struct Demands {
    /// Refuse a replay whose match is not over at its end
    #[arg(long)]
    pub(super) finished: bool,
    /// Refuse one with any other seed
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Refuse one with any other number of players
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Refuse one with other profiles: one for all players, or one for each (- is none)
    #[arg(long, value_name = "NAME", value_delimiter = ',', allow_hyphen_values = true)]
    profile: Vec<String>,
}

impl Demands {
    pub(super) fn accept(&self, setup: &Setup) -> Result<(), String> {
        let (seed, players) = (setup.seed(), setup.players());
        if let Some(wanted) = self.seed.filter(|&wanted| wanted != seed) {
            return Err(format!("its seed is {seed}, not {wanted}"));
        } else if let Some(wanted) = self.players.filter(|&wanted| wanted != players) {
            return Err(format!("its number of players is {players}, not {wanted}"));
        } else if self.profile.is_empty() {
            return Ok(());
        }
        let wanted = profiles::setup(players, seed, &self.profile).map_err(|it| it.to_string())?;
        let name = |profile: Option<&str>| profile.map_or("none".into(), |it| format!("{it:?}"));
        match (0..players).find(|&slot| setup.profile(slot) != wanted.profile(slot)) {
            Some(slot) => {
                let (has, needs) = (name(setup.profile(slot)), name(wanted.profile(slot)));
                Err(format!("player {slot}'s profile is {has}, not {needs}"))
            }
            None => Ok(()),
        }
    }
}
