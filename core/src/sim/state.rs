//! All that changes in a match.

use serde::Serialize;

use super::body::Aside;
use super::changes::{Changes, copy};
use super::extra_body::Extra;
use super::scratch::Scratch;
use super::{Body, BodyId, BodyOptions, Class, Obstacle, Player, price};
use crate::game::Tick;
use crate::level::Level;

/// The state of a [`Platformer`](super::Platformer). It grows with activity, not with the level.
///
/// Read it here and through a [`View`](super::View); change it through a [`World`](super::World).
/// Its `clone_from` reuses memory. Its own serde form is for debugging and may change; the one that
/// is promised comes from [`describe_state`](crate::Game::describe_state).
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct State {
    pub(super) tick: Tick,
    pub(super) stage: u16,
    pub(super) level_tick: Tick,
    pub(super) players: Vec<Player>,
    pub(super) changes: Changes,
    /// In the order of their numbers.
    pub(super) extras: Vec<Extra>,
    pub(super) extras_spawned: u32,
    pub(super) random_draws: u64,
    /// Set once an extra body has been solid or a projectile.
    #[serde(skip)]
    pub(super) has_late_movers: Aside<bool>,
    #[serde(skip)]
    pub(super) scratch: Scratch,
}

impl State {
    pub(super) fn empty() -> Self {
        Self {
            tick: 0,
            stage: 0,
            level_tick: 0,
            players: Vec::new(),
            changes: Changes::default(),
            extras: Vec::new(),
            extras_spawned: 0,
            random_draws: 0,
            has_late_movers: Aside(false),
            scratch: Scratch::default(),
        }
    }

    /// Ticks since the match began.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Which of the match's levels is being played, from 0.
    pub fn stage(&self) -> usize {
        self.stage.into()
    }

    /// Ticks since this stage began. Paths and timers run on it.
    pub fn level_tick(&self) -> Tick {
        self.level_tick
    }

    /// The players, by slot.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// A living player's or extra body.
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        match id {
            BodyId::Player(slot) => {
                self.players.get(slot).filter(|p| p.is_alive()).map(Player::body)
            }
            BodyId::Extra(number) => Some(&self.extras[self.extra_index(number)?].body),
        }
    }

    /// Every living body: players by slot, then the others in the order of their spawning.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let players = self.players.iter().enumerate().filter(|(_, player)| player.is_alive());
        let players = players.map(|(slot, player)| (BodyId::Player(slot), &player.body));
        players.chain(self.extras.iter().map(|extra| (BodyId::Extra(extra.number), &extra.body)))
    }

    /// The options of an extra body.
    pub fn options(&self, id: BodyId) -> Option<&BodyOptions> {
        self.extra(id).map(|extra| &extra.options)
    }

    /// The extra bodies of one class, in the order of their spawning.
    pub fn bodies_of(&self, class: Class) -> impl Iterator<Item = (BodyId, &Body)> {
        let of_class = self.extras.iter().filter(move |extra| extra.options.class == class);
        of_class.map(|extra| (extra.id(), &extra.body))
    }

    /// What a projectile is stuck in.
    pub fn stuck_in(&self, id: BodyId) -> Option<Obstacle> {
        self.extra(id)?.host
    }

    /// Whether somebody is present, and all who are have reached a goal of this stage.
    pub fn is_stage_cleared(&self) -> bool {
        let mut present = self.players.iter().filter(|player| player.is_present()).peekable();
        present.peek().is_some() && present.all(|player| player.finished.is_some())
    }

    /// How many times the last step of this very value compared a body or ray with a piece of the
    /// level: a cost that does not depend on the machine. It is not part of the state, and may fall
    /// in a later release.
    pub fn collision_tests(&self) -> usize {
        self.scratch.collision_tests()
    }

    /// What any tick from this state costs, whatever happens in it.
    #[inline]
    pub(super) fn price_of_a_tick(&self, level: &Level) -> usize {
        let records = self.changes.cycles.0.len() + self.changes.rare_records();
        // Each body looks for changed tiles.
        let each_body =
            price::of_a_turn(level) * if self.changes.tiles.0.is_empty() { 1 } else { 2 };
        (self.players.len() + self.extras.len()) * each_body + records * price::RECORD
    }

    pub(super) fn body_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        match id {
            BodyId::Player(slot) => self.living_player(slot).map(|player| &mut player.body),
            BodyId::Extra(_) => self.extra_mut(id).map(|extra| &mut extra.body),
        }
    }

    pub(super) fn living_player(&mut self, slot: usize) -> Option<&mut Player> {
        self.players.get_mut(slot).filter(|player| player.is_alive())
    }

    fn extra(&self, id: BodyId) -> Option<&Extra> {
        let BodyId::Extra(number) = id else { return None };
        Some(&self.extras[self.extra_index(number)?])
    }

    pub(super) fn extra_mut(&mut self, id: BodyId) -> Option<&mut Extra> {
        let BodyId::Extra(number) = id else { return None };
        self.extra_index(number).map(|at| self.extras[at].wake())
    }

    pub(super) fn extra_index(&self, number: u32) -> Option<usize> {
        self.extras.binary_search_by_key(&number, |extra| extra.number).ok()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::empty();
        copy.clone_from(self);
        copy
    }

    #[inline(always)]
    fn clone_from(&mut self, from: &Self) {
        // Naming every field makes a forgotten one a compile error.
        let Self {
            tick,
            stage,
            level_tick,
            players,
            changes,
            extras,
            extras_spawned,
            random_draws,
            has_late_movers,
            scratch: _,
        } = from;
        (self.tick, self.stage, self.level_tick) = (*tick, *stage, *level_tick);
        (self.extras_spawned, self.random_draws) = (*extras_spawned, *random_draws);
        self.has_late_movers = *has_late_movers;
        copy(players, &mut self.players);
        self.changes.copy_from(changes);
        copy(extras, &mut self.extras);
    }
}
