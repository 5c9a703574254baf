//! Who plays at this machine, and what they hold.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use versus::{Bot, Character, Versus};

use crate::brawl::Brawl;
use crate::controls::{Action, Controls, Device};

pub(crate) const SEATS: usize = 4;

/// The local players in their order: people, of whom there is at least one, and then bots.
#[derive(Resource, Deref)]
pub(crate) struct Party(Vec<Member>);

pub(crate) struct Member {
    pub(crate) device: Device,
    pub(crate) character: Character,
    bot: Option<Bot>,
}

pub(crate) fn plugin(app: &mut App) {
    let first = Member { device: Device::Keyboard, character: Character::Fox, bot: None };
    app.insert_resource(Party(vec![first]))
        .add_systems(OnEnter(SessionState::Playing), wake_bots)
        .add_systems(PreUpdate, read_hands.in_set(FootholdSystems::ReadInput));
}

impl Party {
    pub(crate) fn bots(&self) -> usize {
        self.iter().filter(|member| member.device == Device::Bot).count()
    }

    /// One more, or none if all seats are taken.
    pub(crate) fn cycle_bots(&mut self) {
        if self.len() < SEATS {
            self.add(Device::Bot);
        } else {
            self.0.retain(|member| member.device != Device::Bot);
        }
    }

    fn add(&mut self, device: Device) {
        let character = [Character::Fox, Character::Owl][self.len() % 2];
        self.0.push(Member { device, character, bot: None });
        self.0.sort_by_key(|member| member.device == Device::Bot);
        self.0.truncate(SEATS);
    }

    /// Jump joins, and dodge leaves.
    pub(crate) fn come_and_go(&mut self, controls: &Controls) {
        for device in controls.gamepads().chain([Device::Wasd, Device::Arrows]) {
            let is_in = self.iter().any(|member| member.device == device);
            let is_taken =
                device == Device::Wasd && self.iter().any(|it| it.device == Device::Keyboard);
            if !is_in && !is_taken && controls.tapped(device, Action::Jump) {
                self.add(device);
            }
        }
        let leaver = self.iter().position(|it| controls.tapped(it.device, Action::Dodge));
        if let Some(leaver) = leaver.filter(|_| self.len() - self.bots() > 1) {
            self.0.remove(leaver);
        }
        let is_shared = self.iter().any(|member| member.device == Device::Arrows);
        for member in
            self.0.iter_mut().filter(|it| matches!(it.device, Device::Keyboard | Device::Wasd))
        {
            member.device = if is_shared { Device::Wasd } else { Device::Keyboard };
        }
    }

    /// Left or right changes character. Returns whether anyone did.
    pub(crate) fn pick_characters(&mut self, controls: &Controls) -> bool {
        let mut has_changed = false;
        for Member { device, character, .. } in &mut self.0 {
            if controls.tapped(*device, Action::Left) || controls.tapped(*device, Action::Right) {
                *character =
                    if *character == Character::Fox { Character::Owl } else { Character::Fox };
                has_changed = true;
            }
        }
        has_changed
    }
}

fn wake_bots(mut party: ResMut<Party>) {
    party.0.iter_mut().for_each(|member| member.bot = None);
}

fn read_hands(
    brawl: If<Res<Brawl>>,
    controls: Controls,
    mut party: ResMut<Party>,
    mut inputs: ResMut<FootholdInputs<Versus>>,
    time: Res<Time<Real>>,
) {
    let Some(frame) = brawl.frame() else { return };
    for ((member, input), &slot) in party.0.iter_mut().zip(&mut **inputs).zip(brawl.local_slots()) {
        *input = if member.device == Device::Bot {
            let seed = time.elapsed().as_nanos() as u64;
            member.bot.get_or_insert_with(|| Bot::new(slot, seed)).input(frame.game, frame.state)
        } else {
            controls.input(member.device)
        };
    }
}
