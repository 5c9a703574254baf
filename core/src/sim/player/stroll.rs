//! A shortcut through the usual turn, in which a player only runs and falls. A property test holds it
//! to the full turn.

use super::Player;
use super::gait::Heading;
use super::turn::Turn;
use crate::game::Tick;
use crate::level::{Side, TickTuning};
use crate::math::Fx;
use crate::sim::hint::seldom;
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

    #[inline(always)]
    #[expect(clippy::if_same_then_else, reason = "each copy is compiled for only its own case")]
    fn move_player(&mut self, slot: usize, player: &mut Player, input: Input, tick: Tick) {
        let tuning = self.scene.level.tuning(player.profile);
        let only_strolls = player.only_strolls(input, tuning);
        if only_strolls && !player.body.is_grounded() {
            player.stroll(input, tuning);
            self.finish_stroll(slot, player, tick);
        } else if only_strolls && player.body.velocity.y == Fx::ZERO && !player.jumping {
            player.stroll(input, tuning);
            self.finish_stroll(slot, player, tick);
        } else {
            seldom();
            self.take_full_turn(slot, player, input, tick);
        }
    }

    #[inline(always)]
    fn finish_stroll(&mut self, slot: usize, player: &mut Player, tick: Tick) {
        let was_grounded = player.body.is_grounded();
        if !self.finds_room(slot, &player.body) {
            return self.stroll_without_a_room(slot, player, tick);
        }
        match self.rooms[slot].carry(&mut player.body) {
            None => {}
            Some(Side::Bottom) => {
                player.end_flight();
                if !was_grounded {
                    seldom();
                    self.announce_landing(BodyId::Player(slot), None);
                }
            }
            Some(_) => player.jumping = false,
        }
    }

    #[inline(never)]
    fn take_full_turn(&mut self, slot: usize, player: &mut Player, input: Input, tick: Tick) {
        Turn::new(self, slot, player, input).take(tick);
    }

    #[inline(never)]
    fn stroll_without_a_room(&mut self, slot: usize, player: &mut Player, tick: Tick) {
        Turn::new(self, slot, player, Input::NONE).go(false, false, tick);
        self.put_off_a_vain_search(slot, &player.body);
    }
}

impl Player {
    #[inline(always)]
    fn only_strolls(&self, input: Input, tuning: &TickTuning) -> bool {
        let presses_jump = input.holds(Input::JUMP) & !self.jump_held;
        // A buffered jump only runs out, while there is nothing to jump from.
        let could_jump = self.coyote_ticks | u16::from(self.body.contacts.mask());
        !presses_jump
            && !self.needs_its_surroundings(input)
            && self.jump_buffer_ticks.min(could_jump) | self.wall_jump_lock_ticks == 0
            && !(self.coasting | self.driven)
            && !self.knacks.are_pending()
            && tuning.is_plain
    }

    #[inline(always)]
    fn stroll(&mut self, input: Input, tuning: &TickTuning) {
        self.jump_held = input.holds(Input::JUMP);
        self.jump_buffer_ticks = self.jump_buffer_ticks.saturating_sub(1);
        self.count_coyote_time(tuning);
        let heading = Heading::of(input);
        self.turn_to(heading);
        self.run(heading, tuning.run_speed, &tuning.traction);
        self.fall(heading, tuning);
    }
}
