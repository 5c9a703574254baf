//! A match over the network, from its lobby to its end.

use std::time::{Duration, Instant};

use foothold::net::{End, Match, Status};
use foothold::sim::Platformer;
use miette::{Result, ensure};

use super::Screen;
use super::controls::Controls;
use super::hud::{self, Hint, Hud, Words};
use super::keys::Pad;
use crate::draw::palette::{GOAL, GROUND_TOP, HAZARD, HOOK, TEXT};
use crate::draw::{Follow, Moment, Scene, Scenery};

/// A shorter stall is not worth covering the game for.
const NOTICEABLE_STALL: Duration = Duration::from_millis(500);
/// How long the depth of a rollback stays on the screen.
const ROLLBACK_SHOWN: Duration = Duration::from_secs(1);

/// Plays or watches a match until the user closes the window, and hands it back to be concluded.
pub(crate) fn show_match(
    peer: Match<Platformer>,
    local_players: usize,
) -> Result<Match<Platformer>> {
    let instead = "add --headless, which needs no window; a bot then plays";
    ensure!(local_players <= 2, help = instead, "a keyboard has keys for 2 players at most");
    let start = move || {
        let now = Instant::now();
        Ok(Netplay {
            peer,
            pads: Pad::for_players(local_players),
            scenery: None,
            follow: Follow::default(),
            clock: now,
            last_advance: now,
            last_rollback: now,
        })
    };
    super::show("Match", instead, start).map(|netplay| netplay.peer)
}

struct Netplay {
    peer: Match<Platformer>,
    pads: Vec<Pad>,
    /// Once the game is known.
    scenery: Option<Scenery>,
    follow: Follow,
    clock: Instant,
    last_advance: Instant,
    last_rollback: Instant,
}

impl Netplay {
    fn update(&mut self, controls: &Controls) {
        self.pads.iter_mut().for_each(|pad| pad.poll(controls));
        let inputs: Vec<_> = self.pads.iter_mut().map(Pad::take).collect();
        let rollbacks = self.peer.stats().rollbacks;
        self.peer.update(self.clock.elapsed(), &inputs);
        if self.peer.stats().rollbacks != rollbacks {
            self.last_rollback = Instant::now();
        }
        if self.peer.status() != Status::Stalled {
            self.last_advance = Instant::now();
        }
    }

    fn draw_match(&mut self, scene: &mut Scene, hud: &Hud, seconds: f64) -> Option<()> {
        let peer = &self.peer;
        let (game, state) = peer.game().zip(peer.state())?;
        let blend = if peer.end().is_some() { 1.0 } else { peer.blend().into() };
        let moment = Moment::new(game, peer.previous_state()?, state, blend);
        self.follow.favourite = self.peer.local_slots().first().copied();
        let camera = self.follow.camera(&moment, hud.viewport, seconds);
        self.scenery.get_or_insert_with(|| Scenery::new(game)).draw(scene, &camera, &moment);
        for (pad, &slot) in self.pads.iter().zip(self.peer.local_slots()) {
            pad.draw_sight(scene, &camera, &moment, slot);
        }
        Some(())
    }

    fn status(&self) -> Vec<Words> {
        let Some((game, state)) = self.peer.game().zip(self.peer.state()) else { return vec![] };
        let (stats, mut status) = (self.peer.stats(), hud::finishes(game, state));
        if self.pads.is_empty() {
            status.push(("watching".into(), GROUND_TOP));
        } else if !stats.links.is_empty() {
            let is_recent = self.last_rollback.elapsed() < ROLLBACK_SHOWN;
            let depth = if is_recent { stats.last_rollback_depth } else { 0 };
            status.push((format!("ping {:3} ms", stats.ping().as_millis()), GROUND_TOP));
            status.push((format!("rollback {depth:2}"), if depth > 0 { HOOK } else { GROUND_TOP }));
        }
        status.push((hud::clock(game, state.tick()), TEXT));
        status
    }

    fn draw_message(&self, scene: &mut Scene, hud: &Hud) {
        let (title, colour) = match (self.peer.end(), self.peer.status()) {
            (Some(End::Finished), _) => ("Match over", GOAL),
            (Some(End::Left | End::Abandoned), _) => ("Match over", TEXT),
            (Some(_), _) if self.peer.committed_tick() == 0 => ("No match", HAZARD),
            (Some(_), _) => ("Match stopped", HAZARD),
            (_, Status::Playing | Status::Watching) => return,
            (_, Status::Stalled) if self.last_advance.elapsed() < NOTICEABLE_STALL => return,
            (_, Status::Waiting { .. }) => ("Lobby", TEXT),
            _ => ("One moment", TEXT),
        };
        let text = match self.peer.end() {
            Some(end) => format!("{end}\n\nEsc closes the window."),
            None => self.peer.status().to_string(),
        };
        hud::message(scene, hud.viewport, (title, colour), &text);
    }
}

impl Screen for Netplay {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        self.update(controls);
        let slots = self.peer.local_slots();
        let pads = self.pads.iter().enumerate();
        let hints = pads.flat_map(|(place, pad)| pad.hints(slots.get(place).copied()));
        let hud = Hud::new(scene.screen(), hints.chain([Hint::new("Esc", "leave")]));
        let seats: String = slots.iter().map(|slot| format!("  player {slot}")).collect();
        let played = self.peer.game().zip(self.peer.state());
        let name = played.map_or("Match", |(game, state)| hud::level_name(game, state, "Match"));
        let title = format!("{name}{seats}");

        self.draw_match(scene, &hud, seconds);
        hud.draw(scene, &title, &self.status());
        self.draw_message(scene, &hud);
        Ok(())
    }

    /// It says goodbye first, so that the others play on at once.
    fn may_close(&mut self) -> bool {
        self.peer.leave();
        self.peer.end().is_some()
    }
}
