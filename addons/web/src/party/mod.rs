//! A room, from entering it to leaving.

mod plan;
mod stage;
mod status;

use foothold::net::{Room, RoomPhase};
use foothold::session::Tape;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use crate::artist::Artist;
use crate::game::{self, PageGame, PageInput};
use crate::{painter, script_error, time};
use plan::{Plan, fitting_name};
use stage::{Inside, Stage};

/// The page's place in a room.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Party {
    plan: Plan,
    stage: Stage,
    artist: Artist,
    input: PageInput,
    chat: Vec<Value>,
}

#[wasm_bindgen]
#[allow(clippy::missing_errors_doc, reason = "a script gets each as an exception with its message")]
impl Party {
    /// Starts to enter, by the JSON of a `Plan`.
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &str) -> Result<Self, JsError> {
        let mut plan: Plan = serde_json::from_str(plan)?;
        let stage = Stage::Entering(plan.enter().map_err(script_error)?);
        let (artist, input, chat) = Default::default();
        Ok(Self { plan, stage, artist, input, chat })
    }

    /// Receives, runs the ticks that are due by `now` with these `buttons` held, and sends.
    pub fn update(&mut self, now: f64, buttons: u8) {
        self.input = game::input(buttons);
        match &mut self.stage {
            Stage::Entering(entering) => {
                let next = match entering.poll() {
                    None => return,
                    Some(Ok(transport)) => Inside::new(&self.plan, transport).map(Stage::Inside),
                    Some(Err(error)) => self.plan.reopen(error).map(Stage::Entering),
                };
                self.stage = next.unwrap_or_else(|error| Stage::Failed(error.to_string()));
            }
            Stage::Inside(inside) => {
                inside.session.update(time(now), &[self.input]);
                inside.take_events(&mut self.chat);
            }
            Stage::Failed(_) | Stage::Left => {}
        }
    }

    /// Paints the whole canvas.
    pub fn draw(&mut self, context: &CanvasRenderingContext2d, now: f64) {
        let mut scene = painter::scene_for(context);
        if let Stage::Inside(inside) = &self.stage
            && let Some(frame) = inside.session.frame()
        {
            let is_playing =
                inside.session.room().is_some_and(|it| it.phase() == RoomPhase::Playing);
            let slot = inside.session.local_slots().first().filter(|_| is_playing);
            self.artist.draw(&mut scene, &frame, slot.map(|&slot| (slot, self.input)), time(now));
        }
        painter::paint(&scene, context);
    }

    /// JSON of all that the page shows around the game.
    pub fn status(&self) -> String {
        json!(status::of(&self.stage)).to_string()
    }

    /// JSON of the lines that have come since the last call.
    #[wasm_bindgen(js_name = takeChat)]
    pub fn take_chat(&mut self) -> String {
        Value::from(std::mem::take(&mut self.chat)).to_string()
    }

    /// Sends a line to everyone.
    pub fn say(&mut self, text: &str) -> Result<(), JsError> {
        Ok(self.room().ok_or_else(|| JsError::new("you are not in the room"))?.send_to_all(text)?)
    }

    /// Takes as much of the name as fits.
    #[wasm_bindgen(js_name = setName)]
    pub fn set_name(&mut self, name: &str) -> Result<(), JsError> {
        name.clone_into(&mut self.plan.name);
        Ok(self.room().map_or(Ok(()), |room| room.set_name(0, fitting_name(name)))?)
    }

    /// Says whether this player is ready for the next match.
    #[wasm_bindgen(js_name = setReady)]
    pub fn set_ready(&mut self, is_ready: bool) {
        self.room().into_iter().for_each(|room| room.set_ready(is_ready));
    }

    /// The replay of the last match that has ended.
    pub fn replay(&self) -> Option<Vec<u8>> {
        let Stage::Inside(inside) = &self.stage else { return None };
        inside.last_replay.as_ref().map(Tape::bytes)
    }

    /// Says goodbye once, as a page that is closing cannot wait for an answer.
    pub fn leave(&mut self) {
        if let Stage::Inside(inside) = std::mem::replace(&mut self.stage, Stage::Left) {
            let _ = inside.session.finish();
        }
    }

    fn room(&mut self) -> Option<&mut Room<PageGame>> {
        if let Stage::Inside(inside) = &mut self.stage { inside.session.room_mut() } else { None }
    }
}
