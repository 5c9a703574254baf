//! Switches, and platforms that start when stood on. They act once all bodies have moved, so no
//! slot has an advantage, and only on a change, so the game can overrule them in between.

use super::event::Events;
use super::extra_body::Extra;
use super::price;
use super::scene::Scene;
use super::{Body, Event, EventKind, PlatformOrder, World, ZoneId};
use crate::game::work::spend;
use crate::level::{MotionTrigger, Role};
use crate::math::Fx;

impl<E: From<Event>> World<'_, E> {
    #[inline(never)]
    pub(super) fn work_switches(&mut self) {
        let mut later = self.state.scratch.get().later.take().unwrap_or_default();
        let (pressed, stood_on) = (&mut later.pressed, &mut later.stood_on);
        let (scene, state) = (self.view().scene(), self.state());
        let players = state.players.iter().filter(|it| it.is_alive()).map(|it| &it.body);
        // This step has found no switch and no moving platform near those that are asleep.
        let may_act = |it: &&Extra| it.options.triggers && it.asleep_in.0 != scene.level.serial();
        let extras = state.extras.iter().filter(may_act).map(|it| &it.body);
        pressed.clear();
        stood_on.clear();
        players.chain(extras).for_each(|body| sense(&scene, body, pressed, stood_on));
        for list in [&mut *pressed, &mut *stood_on] {
            list.sort_unstable();
            list.dedup();
        }

        let (changes, _, mut clock) = self.platforms();
        for &platform in stood_on.iter().take_while(|_| spend(price::FIND)) {
            changes.drives.change(platform, &mut clock, |drive, path| {
                (!drive.running && drive.clock == 0)
                    .then(|| drive.obey(path, PlatformOrder::RoundTrip))
            });
        }
        if *pressed != changes.pressed {
            let mut before = std::mem::take(&mut changes.pressed);
            for (these, those, is_pressed) in
                [(&before, &*pressed, false), (&*pressed, &before, true)]
            {
                let changed = these.iter().filter(|zone| those.binary_search(zone).is_err());
                changed.for_each(|&zone| self.throw_switch(zone, is_pressed));
            }
            before.clone_from(pressed);
            self.state.changes.pressed = before;
            self.release_loose_hooks();
        }
        self.state.scratch.get().later = Some(later);
    }

    fn throw_switch(&mut self, zone: u32, is_pressed: bool) {
        let kind = if is_pressed { EventKind::SwitchPressed } else { EventKind::SwitchReleased };
        let id = ZoneId { stage: self.state.stage, index: zone };
        self.events.emit(Event::new(kind).within(Some(id)));
        let level = self.level();
        let (changes, _, mut clock) = self.platforms();
        for wire in level.wires_from(zone).iter().take_while(|_| spend(price::FIND)) {
            if !wire.is_door {
                changes.drives.change(wire.platform, &mut clock, |drive, path| {
                    drive.go_to(path, if is_pressed { path.time_of_far_point() } else { 0 }, false);
                });
            } else if is_pressed == level.def().platforms[wire.platform as usize].starts_off {
                changes.cycles.switch_on(wire.platform, &clock);
            } else {
                changes.cycles.switch_off(wire.platform, &mut clock);
            }
        }
    }
}

/// Lists the switches that a body is in, and the waiting platforms that it stands on.
fn sense(scene: &Scene<'_>, body: &Body, pressed: &mut Vec<u32>, stood_on: &mut Vec<u32>) {
    let level = scene.level;
    scene.visit(body.rect.grown(Fx::EPSILON), |index, piece| match piece.role {
        Role::Zone(_) if piece.rect.overlaps(body.rect) => {
            let zone = level.zone_of(index).map(|zone| zone as u32);
            pressed.extend(zone.filter(|&zone| !level.wires_from(zone).is_empty()));
        }
        Role::Solid(shape) if piece.driven => {
            let motion = level.def().platforms[index as usize].motion.as_ref();
            // A spring has already thrown the body that landed on it.
            let landed = body.is_grounded() || level.surface(piece.surface).bounce > Fx::ZERO;
            if motion.is_some_and(|motion| motion.trigger == MotionTrigger::Stand)
                && landed
                && shape.bears(scene.rect_at(index, piece, scene.tick), body.rect)
                && scene.is_solid(index, piece)
            {
                stood_on.push(index);
            }
        }
        _ => {}
    });
}
