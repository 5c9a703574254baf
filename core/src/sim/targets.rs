//! The moves that the bodies which are not projectiles make in one tick.

use super::box_cast::Contact;
use super::collide::Solid;
use super::extra_body::Extra;
use super::grid::Grid;
use super::{Body, BodyId, BodyOptions, Obstacle, Player};
use crate::level::{Level, Shape};
use crate::math::{Fx, Rect, Vec2};

#[derive(Debug, Default)]
pub(super) struct Targets {
    /// The start and end of each, in the order of their ids.
    moves: Vec<(BodyId, Rect, Rect)>,
    grid: Grid,
    /// What the last projectile met first. Only bodies can be several.
    pub(super) hits: Vec<(Contact, Obstacle)>,
}

impl Targets {
    pub(super) fn note_starts(&mut self, players: &[Player], extras: &[Extra]) {
        let players = players.iter().enumerate().filter(|(_, player)| player.is_alive());
        let players = players.map(|(slot, player)| (BodyId::Player(slot), player.body.rect));
        let extras = extras.iter().filter(|extra| extra.options.projectile.is_none());
        let extras = extras.map(|extra| (extra.id(), extra.body.rect));
        self.moves.clear();
        self.moves.extend(players.chain(extras).map(|(id, rect)| (id, rect, rect)));
    }

    /// Forgets those that have died.
    pub(super) fn note_ends<'a>(&mut self, bodies: impl Iterator<Item = (BodyId, &'a Body)>) {
        let mut living = bodies.peekable();
        self.moves.retain_mut(|(id, _, end)| {
            while living.next_if(|(other, _)| other < id).is_some() {}
            living.next_if(|(other, _)| other == id).map(|(_, body)| *end = body.rect).is_some()
        });
        self.grid.fill(self.moves.iter().map(|&(_, start, end)| start.union(end)));
    }

    pub(super) fn start_of(&self, id: BodyId) -> Option<Rect> {
        self.move_of(id).map(|(start, _)| start)
    }

    pub(super) fn move_of(&self, id: BodyId) -> Option<(Rect, Rect)> {
        let (_, start, end) = self.moves[self.moves.binary_search_by_key(&id, |it| it.0).ok()?];
        Some((start, end))
    }

    /// Lists the bodies that a projectile meets first, or else `solid`, if it meets that no later.
    /// Returns how many bodies it looked at.
    pub(super) fn find_hits(
        &mut self,
        level: &Level,
        start: Rect,
        by: Vec2,
        options: &BodyOptions,
        solid: Option<(Contact, Obstacle)>,
    ) -> usize {
        let Self { moves, grid, hits } = self;
        hits.clear();
        hits.extend(solid);
        if !options.hits_bodies {
            return 0;
        }
        let looked_at = grid.visit(level, start.swept(by).grown(Fx::EPSILON), |item, shift| {
            let (id, from, to) = moves[item];
            let body = Solid::body(from.shifted(shift), to.shifted(shift), Shape::Box);
            let met = Contact::between(start, by, &body).filter(|_| options.owner != Some(id));
            let Some(contact) = met else { return };
            match hits.first().map(|(first, what)| (contact.share.compare(first.share), what)) {
                Some((std::cmp::Ordering::Less, _)) => hits.clear(),
                None | Some((std::cmp::Ordering::Equal, Obstacle::Body(_))) => {}
                Some(_) => return,
            }
            hits.push((contact, Obstacle::Body(id)));
        });
        hits.sort_unstable_by_key(
            |&(_, what)| if let Obstacle::Body(id) = what { Some(id) } else { None },
        );
        looked_at
    }
}
