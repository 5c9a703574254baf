//! From a map to a level, by one set of rules for every editor.

mod cells;
mod converter;
mod cut;
mod draft;
mod footprint;
mod grid;
mod guesses;
mod ids;
mod mend;
mod motion;
mod objects;
mod pieces;
mod platform;
mod ramp;
mod routes;
mod settings;
mod slopes;
mod spawns;
mod tuning;
mod unread;
mod values;
mod version;

use foothold::level::Level;
use foothold::level::limits::MAX_BODY_PX;

use crate::art::Art;
use crate::error::{Result, ensure, fault};
use crate::map::{Content, Map, Point};
use crate::meaning::{Judge, Role, Rules};
use crate::report::Report;
use converter::Converter;
use routes::Routes;

pub(crate) struct Built {
    /// The level file. An import is never more than its text.
    pub(crate) text: String,
    pub(crate) level: Level,
    pub(crate) art: Art,
    /// The level's own.
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn level(mut map: Map, rules: &Rules, report: &mut Report) -> Result<Built> {
    rules.set_properties(&mut map);
    let mut judge = Judge::new(&map, rules);
    judge.trusts_outlines = !has_solids(&map, &judge);
    let tile_size = tile_size(&map, &judge)?;
    let mut converter = Converter::new(&map, rules, report, tile_size);
    let routes = Routes::new(&map, &judge, converter.draft.version);
    for layer in &map.layers {
        let usual = judge.layer(layer);
        converter.guesses.layer(layer, usual, converter.report);
        match &layer.content {
            Content::Grid(grid) => {
                cells::add(&mut converter, layer, grid, |it| judge.tile(it, usual))?;
            }
            Content::Objects(objects) => {
                objects::add(&mut converter, layer, &judge.objects(objects, usual), &routes)?;
            }
            Content::Image => converter.count(layer, "", "image", None, 1),
        }
    }
    let (mut draft, starts) = converter.finish();
    if !draft.has_floor() {
        return Err(fault!("nothing in the map is solid").suggesting(report.advice(Role::Solid)));
    }
    let size = settings::add(&mut draft, &map, &starts, rules, report)?;
    spawns::add(&mut draft, starts, size, rules, report)?;
    ids::assign(&mut draft, report);
    let (text, level) = mend::load(&mut draft, size, report)?;
    rules.unused().for_each(|rule| report.warn(format!("the rule {rule} matches nothing")));
    draft.place_art(&mut map.art);
    Ok(Built { warnings: draft.warnings(&level), text, level, art: map.art })
}

/// Whether names and rules make any ground, besides what moves or crumbles.
fn has_solids(map: &Map, judge: &Judge<'_>) -> bool {
    map.layers.iter().any(|layer| {
        let usual = judge.layer(layer);
        let verdicts = match &layer.content {
            Content::Grid(grid) => grid.brushes.iter().map(|it| judge.tile(&it.0, usual)).collect(),
            _ => judge.objects(layer.objects(), usual),
        };
        verdicts.iter().any(|it| it.role == Some(Role::Solid))
    })
}

/// The side of the cells that hold floors. The layers of an LDtk level each have their own.
fn tile_size(map: &Map, judge: &Judge<'_>) -> Result<f64> {
    let floored = map.layers.iter().filter_map(|layer| {
        let (Content::Grid(grid), usual) = (&layer.content, judge.layer(layer)) else {
            return None;
        };
        let mut roles = grid.brushes.iter().filter_map(|it| judge.tile(&it.0, usual).role);
        roles.any(Role::is_floor).then_some(grid.cell)
    });
    let cells: Vec<Point> = floored.collect();
    let [width, height] = cells.first().filter(|_| !cells.contains(&map.cell)).unwrap_or(&map.cell);
    let sides = 1.0..=f64::from(MAX_BODY_PX);
    ensure!(
        sides.contains(width) && sides.contains(height),
        "its tiles are {width} by {height} px, and a side must be from 1 to {MAX_BODY_PX}"
    );
    Ok(height.round())
}
