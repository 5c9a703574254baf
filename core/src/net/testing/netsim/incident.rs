use std::time::Duration;

use crate::game::Tick;
use crate::net::transport::{ClockFault, Conditions};

/// Something that befalls a [`NetSim`](crate::net::NetSim). A player stands for the whole peer that has their slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incident {
    /// This player says goodbye and quits.
    Leave(usize),
    /// This player's program stops without a word.
    Crash(usize),
    /// This player's program starts afresh and joins, as soon as the old one has ended. If the
    /// match stands still before its tick, it comes when that tick would have.
    Rejoin(usize),
    /// Nothing reaches or leaves this player for so long.
    Outage(usize, Duration),
    /// Nothing that the first player sends reaches the second for so long.
    Cut(usize, usize, Duration),
    /// A spectator arrives.
    Watch,
    /// This player gets a new address, as from a router or on another network.
    Move(usize),
    /// This player's machine freezes, sleeps, crawls or drifts.
    Clock(usize, ClockFault),
    /// What the first player sends to the second meets these conditions from now on.
    Link(usize, usize, Conditions),
    /// Every link that has no conditions of its own meets these from now on.
    Network(Conditions),
    /// This player changes their input delay.
    InputDelay(usize, Tick),
}

impl Incident {
    /// The highest-numbered player that it names.
    pub(crate) fn last_player(self) -> usize {
        match self {
            Self::Leave(player)
            | Self::Crash(player)
            | Self::Rejoin(player)
            | Self::Move(player) => player,
            Self::Outage(player, _) | Self::Clock(player, _) | Self::InputDelay(player, _) => {
                player
            }
            Self::Cut(from, to, _) | Self::Link(from, to, _) => from.max(to),
            Self::Watch | Self::Network(_) => 0,
        }
    }
}
