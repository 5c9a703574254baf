//! Look-ups in a wide box, or in a cell that many paths cross.

use std::ops::Range;

use super::area::Area;
use super::grid::Entry;
use super::near::Near;
use crate::game::Tick;
use crate::game::work::spend_on;
use crate::level::Level;
use crate::level::path::Window;
use crate::math::{Fx, Rect, Vec2};

const SPELL_TICKS: Tick = 1024;
const MOMENT_TICKS: Tick = 16;
/// How many cells keep a shortlist at one time.
const SHORTLISTS: usize = 509;
/// Of each entry of a crowded cell, whether or not its shortlist is made already.
const PRICE_OF_AN_ENTRY: usize = 4;

/// Memory for [`Level::near`]. What it holds changes no result, and no count of work.
#[derive(Debug, Default)]
pub(crate) struct Shortlists {
    wide: Vec<Entry>,
    crowded: Vec<Shortlist>,
}

/// A cell's entries without the platforms that are far along their paths.
#[derive(Debug, Default)]
struct Shortlist {
    /// The level's serial number, the cell's bucket, and the first tick.
    key: (u64, usize, Tick),
    /// Each with the ticks of the spell on which it is due.
    for_the_spell: Vec<(Entry, Range<Tick>)>,
    /// Each moving platform's box is where it is in these few ticks.
    for_the_moment: Vec<Entry>,
}

impl Level {
    /// What can touch `rect` at `tick`, or on its way to the next.
    #[inline(always)]
    pub(crate) fn near<'a>(&self, rect: Rect, tick: Tick, lists: &'a mut Shortlists) -> Near<'a> {
        let area = Area::around(rect);
        let entries: &[_] = match self.index.one_cell(area) {
            Some(cell) if spend_on(cell.len(), PRICE_OF_AN_ENTRY) => {
                let bucket = self.index.grids[0].bucket_of(area);
                lists.crowded.resize_with(SHORTLISTS, Shortlist::default);
                let list = &mut lists.crowded[bucket % SHORTLISTS];
                let key = (self.serial, bucket, tick - tick % MOMENT_TICKS);
                if list.key != key {
                    list.renew(self, cell, key);
                }
                &list.for_the_moment
            }
            Some(_) => &[],
            None => {
                lists.wide.clear();
                self.index.visit_many(area, &mut |&entry| lists.wide.push(entry));
                &lists.wide
            }
        };
        Near { entries, area: area.corners() }
    }
}

impl Shortlist {
    #[inline(never)]
    fn renew(&mut self, level: &Level, cell: &[Entry], key: (u64, usize, Tick)) {
        let spell_of = |(level, bucket, tick)| (level, bucket, tick - tick % SPELL_TICKS);
        let (spell, moment) = (spell_of(key), key.2);
        let long_path = |entry: &Entry| {
            level.path(entry.piece as usize).filter(|_| entry.window != Window::ALWAYS)
        };
        if spell_of(std::mem::replace(&mut self.key, key)) != spell {
            let timed = cell.iter().map(|entry| match long_path(entry) {
                Some(path) => (*entry, path.span_within(entry.window, spell.2, SPELL_TICKS)),
                None => (*entry, 0..SPELL_TICKS),
            });
            self.for_the_spell.clear();
            self.for_the_spell.extend(timed.filter(|(_, due)| !due.is_empty()));
        }
        self.for_the_moment.clear();
        let now = moment - spell.2;
        let due = self
            .for_the_spell
            .iter()
            .filter(|it| it.1.start < now + MOMENT_TICKS && now < it.1.end);
        self.for_the_moment.extend(due.map(|(entry, _)| {
            let Some(path) = long_path(entry) else { return *entry };
            let midway =
                level.piece(entry.piece).rect.shifted(path.offset_at(moment + MOMENT_TICKS / 2));
            let [x, y] = path.paces().map(|pace| pace * (MOMENT_TICKS as i32 / 2) + Fx::ONE);
            let reach = Vec2::new(x, y);
            let bounds = Area::around(Rect { min: midway.min - reach, max: midway.max + reach });
            Entry { bounds: bounds.corners(), window: Window::ALWAYS, ..*entry }
        }));
    }
}
