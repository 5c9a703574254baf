//! Makes a map playable: a player of its scale, who starts in the open.

use foothold::level::Tuning;
use foothold::level::limits::{MAX_BODY_PX, MAX_SPAWNS};
use foothold::math::Vec2;
use toml::Table;

use crate::draft::{Draft, Item};
use crate::error::{Result, ensure, fault};
use crate::properties::{number, pair};
use crate::report::Report;
use crate::role::Role;
use crate::rules::Rules;
use crate::shape::{Area, Point, snapped};

/// The tile size that the default tuning suits.
const USUAL_TILE_PX: f64 = 16.0;
/// Between these factors the default tuning serves as it is.
const NEAR_ENOUGH: std::ops::Range<f64> = 0.7..1.5;
/// Within these factors the scaled tuning stays within the limits.
const SCALES: std::ops::RangeInclusive<f64> = 0.125..=64.0;
/// How many floors are tried for a spawn, when the map has none.
const MAX_GUESSES: usize = 1000;

/// Where the map says that a player starts.
pub(crate) struct Start {
    pub(crate) origin: String,
    pub(crate) area: Area,
    /// Whether it is drawn as the player, and so gives the player's size.
    pub(crate) is_figure: bool,
    pub(crate) facing: Option<String>,
}

impl Start {
    fn at(feet: Point, origin: &str) -> Self {
        let area = Area { at: feet, size: [0.0; 2] };
        Self { origin: origin.to_owned(), area, is_figure: false, facing: None }
    }
}

/// Adds the spawns, and returns `[player]`. `stated` is the map's own part of that.
pub(crate) fn settle(
    draft: &mut Draft,
    mut starts: Vec<Start>,
    stated: Table,
    rules: &Rules,
    report: &mut Report,
) -> Result<Table> {
    ensure!(
        starts.len() <= MAX_SPAWNS,
        "it has {} spawns, and the limit is {MAX_SPAWNS}",
        starts.len()
    );
    let mut tuning = fitted(draft.grid.tile_size, &starts, rules.scale, report)?;
    tuning.extend(stated.into_iter().chain(rules.player.clone()));
    // The level's reader explains a wrong size.
    let size = tuning.get("size").and_then(|size| size.clone().try_into::<Point>().ok());
    let size =
        size.filter(|size| size.iter().all(|side| (1.0..=MAX_BODY_PX.into()).contains(side)));
    let size = size.unwrap_or(point(Tuning::default().size));

    starts.splice(..0, rules.spawn.map(|feet| Start::at(feet, "`spawn` in the rules")));
    if starts.is_empty() {
        let advice = report.advice(Role::Spawn);
        let none =
            || fault!("the map has no spawn, and no floor with room for one").suggesting(&advice);
        let [x, y] = guess(draft, size).ok_or_else(none)?;
        report.warnings.push(format!(
            "the map has no spawn, so players start on the floor at ({x}, {y}). {advice}"
        ));
        starts.push(Start::at([x, y], "a guess: the map has no spawn"));
    }
    for Start { origin, area, facing, .. } in starts {
        ensure!(area.is_within_limits(), "{origin} lies past the limit of a level's size");
        let drawn = Area::standing_on(area.feet(), size);
        let area = freed(draft, drawn).unwrap_or(drawn);
        if area != drawn {
            report.warnings.push(format!("{origin}: the spawn was moved out of a solid"));
        }
        let keys = facing.map(|facing| ("facing".to_owned(), facing.into())).into_iter().collect();
        draft.items.push(Item { role: Role::Spawn, origin, name: String::new(), area, keys });
    }
    Ok(tuning)
}

fn point(vector: Vec2) -> Point {
    [vector.x.to_f64(), vector.y.to_f64()]
}

/// The changes to the default tuning that suit the map's tiles and its picture of the player.
fn fitted(
    tile_size: f64,
    starts: &[Start],
    ruled: Option<f64>,
    report: &mut Report,
) -> Result<Table> {
    let usual = point(Tuning::default().size);
    let figures = starts.iter().filter(|start| start.is_figure).map(|start| start.area.size);
    let figure = { figures }.find(|size| size.iter().all(|&side| side >= tile_size / 2.0));
    let measured = figure.map_or(0.0, |size| size[1] / usual[1]).max(tile_size / USUAL_TILE_PX);
    let (least, most) = SCALES.into_inner();
    let scale = ruled.unwrap_or(if NEAR_ENOUGH.contains(&measured) {
        1.0
    } else {
        measured.clamp(least, most)
    });
    ensure!(SCALES.contains(&scale), "`scale` in the rules must be from {least} to {most}");

    let room = figure.unwrap_or([f64::INFINITY; 2]);
    let size = [0, 1].map(|axis| (usual[axis] * scale).min(room[axis]).round().max(1.0));
    let mut tuning = if scale == 1.0 { Table::new() } else { scaled(scale) };
    if size != usual || scale != 1.0 {
        tuning.insert("size".into(), pair(size));
        let [width, height] = size;
        report.notes.push(format!(
            "to suit the map, the player is {width} by {height} px, with speeds scaled by {scale:.2}"
        ));
    }
    Ok(tuning)
}

/// Every key that has pixels in its unit. Times stay, so the game feels the same.
fn scaled(scale: f64) -> Table {
    let usual = Tuning::default();
    let times = |px: f64| (px * scale * 100.0).round() / 100.0;
    macro_rules! keys {
        ($($key:ident)*) => { [$((stringify!($key), number(times(usual.$key.to_f64())))),*] };
    }
    let keys = keys! {
        run_speed jump_speed gravity max_fall_speed acceleration deceleration apex_speed
        corner_correction wall_slide_speed wall_jump_reach climb_speed max_platform_momentum
        grapple_range min_rope_length reel_speed swing_acceleration
    };
    let wall_jump = ("wall_jump_speed", pair(point(usual.wall_jump_speed).map(times)));
    keys.into_iter().chain([wall_jump]).map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The tiles and the boxes that do not move, where they overlap `body`.
fn met(draft: &Draft, body: Area) -> impl Iterator<Item = (Area, Role)> {
    let boxes = draft
        .items
        .iter()
        .filter(move |it| it.area.overlaps(body) && !it.keys.contains_key("move"));
    draft.grid.within(body).chain(boxes.map(|item| (item.area, item.role)))
}

fn blocks(role: Role) -> bool {
    role.is_floor() && role != Role::OneWay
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
    let boxes = draft.items.iter().filter(|item| !item.keys.contains_key("move"));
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
