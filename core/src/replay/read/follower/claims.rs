//! Holds a replay's keyframes and its end against the simulation.

use super::{Follower, WRONG_STATE};
use crate::game::{self, Game};
use crate::replay::format::{End, Ending};
use crate::replay::value::fields::{FieldDiff, diff_fields, diff_outcomes};
use crate::replay::{Divergence, ReadError};

impl<G: Game> Follower<G> {
    /// The state that a `keyframe` holds, if it is a sound one.
    pub(in crate::replay::read) fn decode(
        &mut self,
        game: &G,
        keyframe: &[u8],
    ) -> Result<Option<G::State>, ReadError> {
        self.budget.load("a keyframe", || game::decode_state(game, keyframe).ok())
    }

    #[cold]
    pub(super) fn diverge(&mut self, false_claim: &'static str) -> &mut Divergence {
        let tick = self.tick;
        let first = Divergence { tick, fields_tick: None, fields: Vec::new(), false_claim };
        self.divergence.get_or_insert(first)
    }

    pub(super) fn check_keyframe(&mut self, game: &G, recorded: &[u8]) -> Result<(), ReadError> {
        if recorded == self.checksummer.encoded() || self.diverge(WRONG_STATE).fields_tick.is_some()
        {
            return Ok(());
        }
        if let Some(recorded) = self.decode(game, recorded)? {
            let fields =
                diff_fields(&game.describe_state(&recorded), &game.describe_state(&self.state));
            self.diverge_in(WRONG_STATE, fields);
        }
        Ok(())
    }

    pub(super) fn check_end(&mut self, game: &G, end: &End, offset: u64) -> Result<(), ReadError> {
        let claimed: G::Outcome = serde_json::from_str(&end.outcome_json).map_err(|error| {
            ReadError::corrupt(offset, format!("the outcome is not one of this game: {error}"))
        })?;
        let outcome = game.outcome(&self.state);
        if self.divergence.is_none() && claimed != outcome {
            let fields = diff_outcomes(&claimed, &outcome);
            self.diverge_in("the simulated outcome is not the recorded one", fields);
        }
        if end.ending == Ending::MatchOver && !game.is_over(&self.state) {
            self.diverge("the replay says that the match is over, and it is not");
        }
        self.ending = Some(end.ending);
        Ok(())
    }

    fn diverge_in(&mut self, false_claim: &'static str, fields: Vec<FieldDiff>) {
        let tick = self.tick;
        let divergence = self.diverge(false_claim);
        (divergence.fields_tick, divergence.fields) = (Some(tick), fields);
    }
}
