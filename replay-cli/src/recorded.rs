//! What a command says of a replay that it has written.

use std::path::Path;

use foothold::game::Checksum;
use foothold::replay::Ending;
use foothold::sim::{Outcome, Platformer, State};
use foothold::{Game, Tick};
use serde::Serialize;

use crate::output::{Output, plain};

#[derive(Serialize)]
struct Recorded {
    file: String,
    ticks: Tick,
    checksum: Checksum,
    outcome: Outcome,
    ending: Ending,
}

pub(crate) fn announce(
    path: &Path,
    game: &Platformer,
    last: &State,
    ending: Ending,
    output: Output,
) -> miette::Result<()> {
    let (file, ticks, checksum) =
        (path.display().to_string(), last.tick(), Checksum::of(game, last));
    let text = format!("{}: {ticks} ticks, checksum {checksum}, {ending}", plain(&file));
    output.result(&Recorded { file, ticks, checksum, outcome: game.outcome(last), ending }, text)
}
