//! Memory that a tick works in. No result depends on what an earlier tick left in it, so it is not
//! copied, compared or encoded.

use super::census::Census;
use super::collide::{Nearby, Room};
use super::crowd::Crowd;
use super::crumble::Pending;
use super::pin::Bend;
use super::targets::Targets;
use crate::game::MAX_PLAYERS;

/// It is made on first use, so a state that is only a saved copy has none.
#[derive(Debug, Default)]
pub(super) struct Scratch(Option<Box<Buffers>>);

#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub(super) nearby: Nearby,
    /// For each slot, and then each extra body.
    pub(super) rooms: Vec<Room>,
    pub(super) pending: Pending,
    pub(super) census: Census,
    /// A phase takes this out while it runs, and so can use the rest of the state beside it.
    pub(super) later: Option<Box<LaterBuffers>>,
}

/// For the phases that most levels do not have.
#[derive(Debug, Default)]
pub(super) struct LaterBuffers {
    pub(super) targets: Targets,
    pub(super) crowd: Crowd,
    pub(super) bends: Vec<Bend>,
    pub(super) pressed: Vec<u32>,
    pub(super) stood_on: Vec<u32>,
}

impl Scratch {
    #[inline(always)]
    pub(super) fn get(&mut self) -> &mut Buffers {
        self.0.get_or_insert_with(first_buffers)
    }

    pub(super) fn census(&self) -> Option<&Census> {
        self.0.as_ref().map(|buffers| &buffers.census)
    }

    pub(super) fn collision_tests(&self) -> usize {
        self.0.as_ref().map_or(0, |buffers| buffers.nearby.tests)
    }
}

#[cold]
fn first_buffers() -> Box<Buffers> {
    Box::new(Buffers { rooms: vec![Room::default(); MAX_PLAYERS], ..Buffers::default() })
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Scratch {}
