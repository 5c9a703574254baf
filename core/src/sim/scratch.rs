//! Memory that a tick works in. It carries nothing from one tick to the next, so it is not copied,
//! compared or encoded.

use super::collide::Nearby;
use super::crowd::Crowd;
use super::crumble::Pending;
use super::projectile::Targets;
use super::winding::Bend;

/// It is made on first use, so a state that is only a saved copy has none.
#[derive(Debug, Default)]
pub(super) struct Scratch(Option<Box<Buffers>>);

#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub(super) nearby: Nearby,
    pub(super) pending: Pending,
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

    pub(super) fn collision_tests(&self) -> usize {
        self.0.as_ref().map_or(0, |buffers| buffers.nearby.tests)
    }
}

#[cold]
fn first_buffers() -> Box<Buffers> {
    Box::default()
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Scratch {}
