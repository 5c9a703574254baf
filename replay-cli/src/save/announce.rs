//! What a command says of a replay that it has written.

use std::path::Path;

use foothold::game::Checksum;
use foothold::replay::Ending;
use foothold::{Game, Tick};
use serde::Serialize;

use crate::output::{Output, plain};

#[derive(Serialize)]
struct Recorded<O> {
    file: String,
    ticks: Tick,
    checksum: Checksum,
    outcome: O,
    ending: Ending,
}

pub(crate) fn announce<G: Game>(
    path: &Path,
    game: &G,
    (ticks, last): (Tick, &G::State),
    ending: Ending,
    output: Output,
) -> miette::Result<()> {
    let (file, checksum) = (path.display().to_string(), Checksum::of(game, last));
    let text = format!("{}: {ticks} ticks, checksum {checksum}, {ending}", plain(&file));
    output.result(&Recorded { file, ticks, checksum, outcome: game.outcome(last), ending }, text)
}
