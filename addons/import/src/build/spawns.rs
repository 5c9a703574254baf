//! Where players start: in the open, wherever the map puts them.

use foothold::level::limits::MAX_SPAWNS;
use toml::Table;

use super::draft::{Draft, Item, Source};
use crate::error::{Result, ensure, fault};
use crate::map::{Area, Point, add as moved, snapped};
use crate::meaning::{Role, Rules};
use crate::report::Report;

/// How many floors are tried for a spawn, when the map has none.
const MAX_GUESSES: usize = 1000;
/// How many tiles a spawn may be moved to get it out of a wall.
const MAX_MOVE_TILES: i32 = 2;

/// Where the map says that a player starts.
pub(super) struct Start {
    pub(super) source: Source,
    pub(super) name: String,
    pub(super) area: Area,
    /// Whether it is drawn as the player, and so gives the player's size.
    pub(super) is_figure: bool,
    pub(super) keys: Table,
}

/// Adds the spawns, for a player of this `size`.
pub(super) fn add(
    draft: &mut Draft,
    starts: Vec<Start>,
    size: Point,
    rules: &Rules,
    report: &mut Report,
) -> Result<()> {
    ensure!(
        starts.len() <= MAX_SPAWNS,
        "it has {} spawns, and the limit is {MAX_SPAWNS}",
        starts.len()
    );
    let ruled = rules.spawn.map(|feet| plain(feet, size, "`spawn` in the rules"));
    ensure!(
        ruled.iter().all(|it| it.area.is_within_limits()),
        "`spawn` in the rules lies past the limit of a level's size"
    );
    let drawn = starts.into_iter().map(|Start { source, name, area, keys, .. }| {
        Item::new(Role::Spawn, name, Area::standing_on(area.feet(), size), keys, source)
    });
    for mut spawn in ruled.into_iter().chain(drawn) {
        if let Some(area) = freed(draft, spawn.area).filter(|&area| area != spawn.area) {
            report.warn(format!("{}: the spawn was moved out of a solid", spawn.source.origin));
            spawn.area = area;
        }
        draft.items.push(spawn);
    }
    make_sure_of_one(draft, size, report)
}

/// Moves each spawn that is deep in a solid, or else drops it. `stuck` is one that surely is.
pub(super) fn dig_out(
    draft: &mut Draft,
    stuck: usize,
    size: Point,
    report: &mut Report,
) -> Result<()> {
    let is_free = |body| !met(draft, body).any(|(_, role)| blocks(role));
    let reach = || -MAX_MOVE_TILES..=MAX_MOVE_TILES;
    let mut ways: Vec<_> = reach().flat_map(|y| reach().map(move |x| [x, y])).collect();
    ways.sort_by_key(|[x, y]| x * x + y * y);
    let spawns = draft.items.iter().enumerate().filter(|(_, it)| it.role == Role::Spawn);
    let places =
        spawns.filter(|&(index, it)| index == stuck || !is_free(it.area)).map(|(index, it)| {
            let aside = |way: &[i32; 2]| {
                let at =
                    moved(it.area.at, way.map(|tiles| f64::from(tiles) * draft.grid.tile_size));
                freed(draft, Area { at, size })
            };
            // Where we see no solid and the level does, as with a larger profile, no place is to be trusted.
            (index, ways.iter().find_map(aside).filter(|_| !is_free(it.area)))
        });
    for (index, place) in places.collect::<Vec<_>>().into_iter().rev() {
        let fate = if place.is_some() {
            "was moved out of a solid"
        } else {
            "is inside a solid, and is left out"
        };
        report.warn(format!("{}: the spawn {fate}", draft.items[index].source.origin));
        match place {
            Some(area) => draft.items[index].area = area,
            None => drop(draft.items.remove(index)),
        }
    }
    make_sure_of_one(draft, size, report)
}

fn make_sure_of_one(draft: &mut Draft, size: Point, report: &mut Report) -> Result<()> {
    if draft.items.iter().any(|item| item.role == Role::Spawn) {
        return Ok(());
    }
    let advice = report.advice(Role::Spawn);
    let none =
        || fault!("the map has no spawn, and no floor with room for one").suggesting(&advice);
    let [x, y] = guess(draft, size).ok_or_else(none)?;
    report.warn(format!(
        "the map has no spawn, so players start on the floor at ({x}, {y}). {advice}"
    ));
    draft.items.insert(0, plain([x, y], size, "a guess: the map has no spawn"));
    Ok(())
}

fn plain(feet: Point, size: Point, origin: &str) -> Item {
    let source = Source { origin: origin.to_owned(), ..Source::default() };
    Item::new(Role::Spawn, String::new(), Area::standing_on(feet, size), Table::new(), source)
}

/// The tiles and the boxes that do not move, where they overlap `body`.
fn met(draft: &Draft, body: Area) -> impl Iterator<Item = (Area, Role)> {
    let boxes = draft.items.iter().filter(move |it| it.area.overlaps(body) && it.stays());
    draft.grid.within(body).chain(boxes.map(|item| (item.area, item.role)))
}

fn blocks(role: Role) -> bool {
    role.is_floor() && !role.is_one_way()
}

/// The nearest room for a body that is drawn a little way into the floor or a wall.
fn freed(draft: &Draft, body: Area) -> Option<Area> {
    let top_met =
        |body| met(draft, body).filter(|it| blocks(it.1)).map(|it| it.0.at[1]).reduce(f64::min);
    let [x, y] = body.feet();
    [0.0, 0.25, -0.25, 0.5, -0.5].into_iter().find_map(|share| {
        let aside = Area::standing_on([x + share * body.size[0], y], body.size);
        let Some(top) = top_met(aside) else { return Some(aside) };
        let lifted = Area::standing_on([aside.feet()[0], top], body.size);
        (y - top < body.size[1] && top_met(lifted).is_none()).then_some(lifted)
    })
}

/// The leftmost of the lowest floors that have room for a player, and are safe.
fn guess(draft: &Draft, size: Point) -> Option<Point> {
    let is_unsafe = |(_, role)| blocks(role) || matches!(role, Role::Hazard | Role::Goal);
    let boxes = draft.items.iter().filter(|item| item.stays());
    let floors = draft.grid.cells().chain(boxes.map(|item| (item.area, item.role)));
    let mut bodies: Vec<_> = floors
        .filter(|(_, role)| matches!(role, Role::Solid | Role::OneWay | Role::Crumbling))
        .map(|(floor, _)| Area::standing_on([snapped(floor.feet()[0]), floor.at[1]], size))
        .filter(|&body| !draft.grid.within(body).any(is_unsafe))
        .collect();
    bodies.sort_by(|a, b| b.at[1].total_cmp(&a.at[1]).then(a.at[0].total_cmp(&b.at[0])));
    bodies
        .into_iter()
        .take(MAX_GUESSES)
        .find(|&body| !met(draft, body).any(is_unsafe))
        .map(Area::feet)
}
