//! A shortcut through the usual turn, in which a player only runs and falls. A property test holds it
//! to the full turn.

use super::Player;
use super::turn::Turn;
use crate::game::Tick;
use crate::level::TickTuning;
use crate::sim::collide::Room;
use crate::sim::mover::Mover;
use crate::sim::{BodyId, Input};

impl Mover<'_> {
    /// Moves the players who are not solid. `tick` is the match's.
    #[inline(always)]
    pub(in crate::sim) fn move_players(
        &mut self,
        players: &mut [Player],
        inputs: &[Option<Input>],
        tick: Tick,
    ) {
        for (slot, (player, input)) in players.iter_mut().zip(inputs).enumerate() {
            if let (true, &Some(input)) = (player.is_alive(), input) {
                self.move_player(slot, player, input, tick);
            }
        }
    }

    #[inline(never)]
    fn move_player(&mut self, slot: usize, player: &mut Player, input: Input, tick: Tick) {
        let tuning = self.scene.level.tuning(player.profile);
        if !player.only_strolls(input, tuning) {
            return self.take_full_turn(slot, player, input, tick);
        }
        player.stroll(input, tuning);
        match self.room(slot, &player.body) {
            Some(&room) => self.stroll_in(&room, slot, player),
            None => self.stroll_elsewhere(slot, player, tick),
        }
    }

    #[inline(never)]
    fn stroll_elsewhere(&mut self, slot: usize, player: &mut Player, tick: Tick) {
        match self.new_room(slot, &player.body) {
            Some(&room) => self.stroll_in(&room, slot, player),
            None => self.end_stroll(slot, player, tick),
        }
    }

    #[inline(always)]
    fn stroll_in(&mut self, room: &Room, slot: usize, player: &mut Player) {
        let was_grounded = player.body.is_grounded();
        if room.carry(&mut player.body) {
            player.end_flight();
            if !was_grounded {
                self.announce_landing(BodyId::Player(slot), None);
            }
        }
    }

    #[inline(never)]
    fn take_full_turn(&mut self, slot: usize, player: &mut Player, input: Input, tick: Tick) {
        Turn::new(self, slot, player, input).take(tick);
    }

    #[inline(never)]
    fn end_stroll(&mut self, slot: usize, player: &mut Player, tick: Tick) {
        Turn::new(self, slot, player, Input::NONE).go(false, false, tick);
    }
}

impl Player {
    #[inline(always)]
    fn only_strolls(&self, input: Input, tuning: &TickTuning) -> bool {
        let presses_jump = input.holds(Input::JUMP) && !self.jump_held;
        let has_more_to_do = self.needs_its_surroundings(input)
            || self.knacks.are_pending()
            || presses_jump
            || self.coasting
            || self.driven;
        tuning.is_plain
            && !has_more_to_do
            && (self.jump_buffer_ticks, self.wall_jump_lock_ticks) == (0, 0)
    }

    #[inline(always)]
    fn stroll(&mut self, input: Input, tuning: &TickTuning) {
        self.jump_held = input.holds(Input::JUMP);
        self.count_coyote_time(tuning);
        self.face(input.horizontal());
        self.run(input.horizontal(), tuning.run_speed, &tuning.traction);
        self.fall(input.horizontal(), tuning);
    }
}
