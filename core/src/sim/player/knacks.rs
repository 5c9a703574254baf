//! The part of a controller's state that is nearly always zero.

use serde::Serialize;

use crate::math::Fx;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(in crate::sim) struct Knacks {
    /// How many were made since the last floor or ladder.
    pub(in crate::sim) air_jumps: u8,
    /// Has dropped or let go, and no ladder catches until down is released.
    pub(in crate::sim) shuns_ladders: bool,
    /// The part of this jump's speed that came from a lift, which a jump cut spares.
    pub(in crate::sim) lift: Short,
    /// How far the player has got above one who stayed on the ladder. The least step stands for
    /// being level with them.
    pub(in crate::sim) ladder_lead: Short,
    /// The speed of the jump that the game has asked of the next step.
    pub(in crate::sim) asked_jump: Short,
    /// What the game takes off the run speed in the next step, as a share of it.
    pub(in crate::sim) slowdown: Short,
}

impl Knacks {
    /// Whether steering has more to do than usual.
    #[inline(always)]
    pub(super) fn are_pending(&self) -> bool {
        self.ladder_lead.0 | self.asked_jump.0 | self.slowdown.0 | i32::from(self.shuns_ladders)
            != 0
    }

    /// Whether any of it is in use.
    #[inline(always)]
    pub(in crate::sim) fn are_used(&self) -> bool {
        self.bits() != 0
    }

    /// Zero, unless some of it is in use.
    #[inline(always)]
    pub(in crate::sim) fn bits(&self) -> u64 {
        // Naming every field makes a forgotten one a compile error.
        let Self { air_jumps, shuns_ladders, lift, ladder_lead, asked_jump, slowdown } = *self;
        let pair =
            |low: Short, high: Short| u64::from(low.0 as u32) | u64::from(high.0 as u32) << 32;
        let flags = u16::from_le_bytes([air_jumps, shuns_ladders.into()]);
        pair(lift, ladder_lead) | pair(asked_jump, slowdown) | u64::from(flags)
    }

    /// On a floor or a ladder.
    #[inline(always)]
    pub(super) fn end_flight(&mut self) {
        (self.air_jumps, self.lift) = (0, Short(0));
    }
}

/// An [`Fx`] in half the room, which keeps a player quick to copy. It saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(in crate::sim) struct Short(i32);

impl Short {
    pub(in crate::sim) fn new(value: Fx) -> Self {
        Self(value.to_bits().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    #[inline]
    pub(in crate::sim) fn get(self) -> Fx {
        Fx::from_bits(self.0.into())
    }

    pub(super) fn take(&mut self) -> Fx {
        std::mem::take(self).get()
    }
}
