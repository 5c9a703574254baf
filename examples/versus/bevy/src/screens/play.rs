//! A match: its score, its kill cams, a pause, and its end.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::net::{End, Status};
use foothold::rules::{self, Event::Own};
use foothold::session::{self, Session};
use versus::{Event, KILL_CAM_TICKS, Phase, ROUND_TICKS, Versus};

use crate::art::team;
use crate::brawl::Brawl;
use crate::controls::Controls;
use crate::launch::Launcher;
use crate::page::Page;

type State = rules::State<versus::State>;

/// The kill cam runs at half speed, and ends this many ticks after the fall.
const AFTER_THE_FALL: u32 = 25;

/// It waits for the round's end to be confirmed, so it never shows a kill that did not happen.
pub(super) fn kill_cam(mut brawl: ResMut<Brawl>, mut events: MessageReader<SimEvent<Versus>>) {
    let ends =
        events.read().filter(|it| matches!(it.confirmed(), Some(Own(Event::RoundOver { .. }))));
    let has_just_ended = ends.count() > 0;
    if !brawl.state().is_some_and(|state| matches!(state.own.phase, Phase::KillCam(_))) {
        brawl.cut_back();
    } else if has_just_ended && let Some(cutaway) = last_fall(&brawl) {
        brawl.cut_to(cutaway);
    }
}

fn last_fall(brawl: &Brawl) -> Option<Session<Versus>> {
    let (recent, fall) = (brawl.recent()?, brawl.state()?.own.last_fall);
    // A round that ran out of time has nothing to show.
    recent.state(fall).filter(|_| fall > 0)?;
    let mut cutaway = Session::playback(recent.to_replay(brawl.game()?).ok()?);
    cutaway.seek((fall + AFTER_THE_FALL).saturating_sub(KILL_CAM_TICKS / 2));
    cutaway.set_speed(0.5);
    Some(cutaway)
}

pub(super) fn show(
    mut brawl: ResMut<Brawl>,
    controls: Controls,
    mut launcher: Launcher,
    mut page: ResMut<Page>,
) {
    let is_paused = brawl.phase() == session::Phase::Paused;
    // One who may not pause, such as a spectator, leaves at once.
    if controls.backs_out() && (is_paused || !brawl.set_paused(true)) {
        launcher.leave();
    } else if controls.confirms() {
        brawl.set_paused(!is_paused);
    }
    let Some(state) = brawl.state() else { return };
    score(state, &mut page);
    let age = state.world.tick().saturating_sub(state.own.since);
    let plain = |words: &str| (words.into(), Color::WHITE);
    page.banner = match state.own.phase {
        Phase::Ready => plain(&format!("ROUND {}", u32::from(state.own.round) + 1)),
        Phase::Fight if age < 30 => plain("FIGHT"),
        Phase::KillCam(Some(slot)) => (format!("{} takes the round", team(slot).0), team(slot).1),
        Phase::KillCam(None) => plain("A draw"),
        _ => plain(""),
    };
    if brawl.cutaway().is_some() {
        page.clock = "KILL CAM".into();
    } else if state.own.phase == Phase::Fight {
        page.clock = ROUND_TICKS.saturating_sub(age).div_ceil(60).to_string();
    }
    if let Some(peer) = brawl.peer().filter(|peer| peer.status() != Status::Playing) {
        page.hint = peer.status().to_string();
    }
    if is_paused {
        (page.title, page.body) = ("PAUSED".into(), "Enter goes on\nEsc leaves".into());
        page.banner.0.clear();
    }
}

pub(super) fn ended(
    mut brawl: ResMut<Brawl>,
    controls: Controls,
    mut launcher: Launcher,
    mut page: ResMut<Page>,
) -> Result {
    page.title = "VERSUS".into();
    if let Some(room) = brawl.room() {
        page.body = room.end().map(End::to_string).unwrap_or_default();
        page.hint = "Esc goes back".into();
    } else if let Some(state) = brawl.state() {
        score(state, &mut page);
        page.title = result(state);
        if let Some((slot, picture)) = state.own.champion().zip(brawl.picture()) {
            page.cards[slot] =
                Some((versus::Character::of(picture.view(), slot), "champion".into()));
        }
        page.body = "Enter plays again\nEsc goes back".into();
        match controls.confirms() {
            true if brawl.replay().is_some() => _ = brawl.restart()?,
            true if launcher.play_here().is_err() => launcher.leave(),
            _ => {}
        }
    }
    if controls.backs_out() {
        launcher.leave();
    }
    Ok(())
}

fn score(state: &State, page: &mut Page) {
    for (slot, player) in state.world.players().iter().enumerate() {
        page.wins[slot] = player.is_present().then_some(state.own.wins[slot]);
    }
}

pub(super) fn result(state: &State) -> String {
    state.own.champion().map_or("No champion".into(), |slot| format!("{} wins", team(slot).0))
}
