//! A match over the network, from its lobby to its end.

use std::time::{Duration, Instant};

use foothold::net::{End, Match, Status};
use foothold::session::Session;
use foothold_draw::palette::{GOAL, GROUND_TOP, HAZARD, HOOK, TEXT};
use foothold_draw::{Follow, Scene};
use miette::{Result, ensure};

use super::Screen;
use super::controls::Controls;
use super::hud::{self, Hint, Hud, Words};
use super::keys::Pad;
use crate::artist::Artist;
use crate::game::Tools;

/// A shorter stall is not worth covering the game for.
const NOTICEABLE_STALL: Duration = Duration::from_millis(500);
/// How long the depth of a rollback stays on the screen.
const ROLLBACK_SHOWN: Duration = Duration::from_secs(1);

/// Plays or watches a match until the user closes the window, and hands it back to be concluded.
pub(crate) fn show_match<T: Tools>(
    peer: Match<T::Game>,
    local_players: usize,
) -> Result<Match<T::Game>> {
    let instead = "add --headless, which needs no window; a bot then plays";
    ensure!(local_players <= 2, help = instead, "a keyboard has keys for 2 players at most");
    let start = move || {
        let now = Instant::now();
        Ok(Netplay {
            session: Session::online(peer),
            pads: Pad::<T>::for_players(local_players),
            artist: None,
            follow: Follow::default(),
            clock: now,
            last_advance: now,
            last_rollback: now,
        })
    };
    let netplay = super::show::<T, _>("Match", instead, start)?;
    Ok(netplay.session.into_peer().expect("the session is a match"))
}

struct Netplay<T: Tools> {
    session: Session<T::Game>,
    pads: Vec<Pad<T>>,
    /// Once the game is known.
    artist: Option<Artist<T>>,
    follow: Follow,
    clock: Instant,
    last_advance: Instant,
    last_rollback: Instant,
}

impl<T: Tools> Netplay<T> {
    fn peer(&self) -> &Match<T::Game> {
        self.session.peer().expect("the session is a match")
    }

    fn update(&mut self, controls: &Controls) {
        let inputs: Vec<_> = self.pads.iter_mut().map(|pad| pad.poll(controls)).collect();
        let rollbacks = self.peer().stats().rollbacks;
        self.session.update(self.clock.elapsed(), &inputs);
        if self.peer().stats().rollbacks != rollbacks {
            self.last_rollback = Instant::now();
        }
        if self.peer().status() != Status::Stalled {
            self.last_advance = Instant::now();
        }
    }

    fn draw_match(&mut self, scene: &mut Scene, hud: &Hud, seconds: f64) -> Option<()> {
        let (frame, slots) = (self.session.frame()?, self.session.local_slots());
        self.follow.favourite = slots.first().copied();
        let camera = Artist::<T>::camera(&mut self.follow, &frame, hud.viewport, seconds);
        self.artist.get_or_insert_with(|| Artist::new(frame.game)).draw(scene, &camera, &frame);
        for (pad, &slot) in self.pads.iter().zip(slots) {
            pad.draw_sight(scene, &camera, &frame, slot);
        }
        Some(())
    }

    fn status(&self) -> Vec<Words> {
        let Some((game, state)) = self.peer().game().zip(self.peer().state()) else {
            return vec![];
        };
        let (stats, mut status) = (self.peer().stats(), hud::standings::<T>(game, state));
        if self.pads.is_empty() {
            status.push(("watching".into(), GROUND_TOP));
        } else if !stats.links.is_empty() {
            let is_recent = self.last_rollback.elapsed() < ROLLBACK_SHOWN;
            let depth = if is_recent { stats.last_rollback_depth } else { 0 };
            status.push((format!("ping {:3} ms", stats.ping().as_millis()), GROUND_TOP));
            status.push((format!("rollback {depth:2}"), if depth > 0 { HOOK } else { GROUND_TOP }));
        }
        status.push((hud::clock(game, self.session.tick()), TEXT));
        status
    }

    fn draw_message(&self, scene: &mut Scene, hud: &Hud) {
        let (title, colour) = match (self.peer().end(), self.peer().status()) {
            (Some(End::Finished), _) => ("Match over", GOAL),
            (Some(End::Left | End::Abandoned), _) => ("Match over", TEXT),
            (Some(_), _) if self.peer().committed_tick() == 0 => ("No match", HAZARD),
            (Some(_), _) => ("Match stopped", HAZARD),
            (_, Status::Playing | Status::Watching) => return,
            (_, Status::Stalled) if self.last_advance.elapsed() < NOTICEABLE_STALL => return,
            (_, Status::Waiting { .. }) => ("Lobby", TEXT),
            _ => ("One moment", TEXT),
        };
        let text = match self.peer().end() {
            Some(end) => format!("{end}\n\nEsc closes the window."),
            None => self.peer().status().to_string(),
        };
        hud::message(scene, hud.viewport, (title, colour), &text);
    }
}

impl<T: Tools> Screen for Netplay<T> {
    fn frame(&mut self, scene: &mut Scene, controls: &Controls, seconds: f64) -> Result<()> {
        self.update(controls);
        let slots = self.peer().local_slots();
        let pads = self.pads.iter().enumerate();
        let hints = pads.flat_map(|(place, pad)| pad.hints(slots.get(place).copied()));
        let hud = Hud::new(scene.screen(), hints.chain([Hint::new("Esc", "leave")]));
        let seats: String = slots.iter().map(|slot| format!("  player {slot}")).collect();
        let name = self.session.frame().map_or("Match", |frame| hud::level_name(&frame, "Match"));
        let title = format!("{name}{seats}");

        self.draw_match(scene, &hud, seconds);
        hud.draw(scene, &title, &self.status());
        self.draw_message(scene, &hud);
        Ok(())
    }

    /// It says goodbye first, so that the others play on at once.
    fn may_close(&mut self) -> bool {
        self.session.leave();
        self.peer().end().is_some()
    }
}
