//! Solo play, the bots on the front page, and replays.

use foothold::replay::{Limits, RecordOptions, Replay};
use foothold::session::{Phase, Session, Tape};
use foothold::{Game, Tick};
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use crate::artist::Artist;
use crate::game::{self, Bots, PageGame, PageInput};
use crate::{clock, painter, script_error, time};

/// A session without a network.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Play {
    session: Session<PageGame>,
    artist: Artist,
    bots: Option<Bots>,
    /// What was last asked for, and at which tick.
    inputs: Vec<PageInput>,
    asked_at: Option<Tick>,
    tape: Tape,
}

#[wasm_bindgen]
#[allow(clippy::missing_errors_doc, reason = "a script gets each as an exception with its message")]
impl Play {
    /// One player, who is recorded.
    pub fn solo(level: &str) -> Result<Self, JsError> {
        let mut play = Self::of(Session::local(game::new(level, 1).map_err(script_error)?));
        play.session.record_to(play.tape.clone(), &RecordOptions::default());
        Ok(play)
    }

    /// Bots.
    pub fn demo() -> Result<Self, JsError> {
        let game = game::demo().map_err(script_error)?;
        Ok(Self { bots: Some(Bots::default()), ..Self::of(Session::local(game)) })
    }

    /// Verifies a replay, and plays as much of it as can be read.
    pub fn replay(bytes: &[u8]) -> Result<Self, JsError> {
        let replay = Replay::open(bytes, Limits::default())?;
        if !replay.verdict().is_ok() && replay.info().ticks == replay.info().first_tick {
            return Err(JsError::new(&describe(&replay)));
        }
        Ok(Self::of(Session::playback(replay)))
    }

    fn of(session: Session<PageGame>) -> Self {
        Self {
            session,
            artist: Artist::default(),
            bots: None,
            inputs: Vec::new(),
            asked_at: None,
            tape: Tape::new(),
        }
    }

    /// Runs the ticks that are due by `now`, with these `buttons` held.
    pub fn update(&mut self, now: f64, buttons: u8) {
        let tick = Some(self.session.tick());
        match (&mut self.bots, self.session.frame()) {
            // A bot counts ticks by the inputs that it is asked for.
            (Some(_), _) if self.asked_at == tick => {}
            (Some(bots), Some(frame)) => (self.inputs, self.asked_at) = (bots.inputs(&frame), tick),
            _ => self.inputs = vec![game::input(buttons)],
        }
        self.session.update(time(now), &self.inputs);
    }

    /// Paints the whole canvas.
    pub fn draw(&mut self, context: &CanvasRenderingContext2d, now: f64) {
        let mut scene = painter::scene_for(context);
        if let Some(frame) = self.session.frame() {
            let slot = self.session.local_slots().first().filter(|_| self.bots.is_none());
            let player = slot.copied().zip(self.inputs.first().copied());
            self.artist.draw(&mut scene, &frame, player, time(now));
        }
        painter::paint(&scene, context);
    }

    /// JSON of what changes.
    pub fn status(&self) -> String {
        let (frame, tick, phase) =
            (self.session.frame(), self.session.tick(), self.session.phase());
        let status = json!({
            "tick": tick,
            "clock": frame.as_ref().map(|frame| clock(frame.game, tick)),
            "isOver": frame.is_some_and(|frame| frame.game.is_over(frame.state)),
            "isRunning": phase == Phase::Running,
            "hasEnded": phase == Phase::Ended,
        });
        status.to_string()
    }

    /// JSON of a replay's length and verdict.
    pub fn summary(&self) -> Option<String> {
        let replay = self.session.replay()?;
        let summary = json!({
            "firstTick": replay.info().first_tick,
            "lastTick": replay.info().ticks,
            "tickRate": replay.game().tick_rate(),
            "isOk": replay.verdict().is_ok(),
            "verdict": describe(replay),
        });
        Some(summary.to_string())
    }

    /// Stops or starts the time.
    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) {
        self.session.set_paused(is_paused);
    }

    /// 1 is the game's own.
    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: f64) {
        self.session.set_speed(speed);
    }

    /// Moves a replay to a tick, or to its nearer end.
    pub fn seek(&mut self, tick: f64) {
        self.session.seek(tick);
    }

    /// Ends solo play, and gives its replay.
    pub fn finish(&mut self) -> Vec<u8> {
        self.session.leave();
        self.tape.bytes()
    }
}

fn describe(replay: &Replay<PageGame>) -> String {
    let verdict = replay.verdict();
    match (verdict.checksum.filter(|_| verdict.is_ok()), &verdict.reason) {
        (Some(checksum), _) => {
            format!("Verified here: {} ticks, checksum {checksum}", verdict.ticks)
        }
        (_, Some(reason)) => format!("Not verified ({}): {reason}", verdict.status),
        (_, None) => format!("Not verified ({})", verdict.status),
    }
}
