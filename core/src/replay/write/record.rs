use std::io::Write;

use super::{RecordError, RecordOptions, Recorder};
use crate::game::{Game, Tick};
use crate::replay::Ending;

/// A match that [`record`] has played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Recording<S> {
    /// The last state.
    pub state: S,
    /// Its tick.
    pub ticks: Tick,
    /// Whether the match was over, or was stopped.
    pub ending: Ending,
}

/// Plays a match until it is over or has lasted `max_ticks`, and writes its replay to `out`.
///
/// On each tick, `input` is asked for every slot in turn what it holds after this state, or `None`
/// if it is absent. A game that has a loop of its own uses a [`Recorder`].
///
/// # Errors
///
/// If `out` fails, or the outcome cannot be written as JSON.
pub fn record<G: Game>(
    game: &G,
    out: impl Write,
    options: &RecordOptions,
    max_ticks: Tick,
    mut input: impl FnMut(&G::State, usize) -> Option<G::Input>,
) -> Result<Recording<G::State>, RecordError> {
    let mut recorder = Recorder::new(game, out, options)?;
    let (mut state, mut inputs, mut events) = (game.start(), Vec::new(), Vec::new());
    while recorder.tick() < max_ticks && !game.is_over(&state) {
        inputs.clear();
        inputs.extend((0..game.players()).map(|slot| input(&state, slot)));
        events.clear();
        game.step(&mut state, &inputs, &mut events);
        recorder.record(game, &inputs, &state)?;
    }
    let ticks = recorder.tick();
    let ending = if game.is_over(&state) { Ending::MatchOver } else { Ending::Stopped };
    recorder.finish(game, &state, ending)?;
    Ok(Recording { state, ticks, ending })
}
