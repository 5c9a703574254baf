//! `foothold check`.

use std::fmt;

use foothold::level::{Level, RULES, Tile};
use foothold::present::Presentable;
use foothold::sim::Setup;
use serde::Serialize;

use crate::Answer;
use crate::game::{Foothold, Request, Tools, usual_players};
use crate::output::{Output, counted, note, plain};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file, a Tiled map, an LDtk project, or a built-in level's name
    #[arg(default_value = Foothold::DEFAULT_LEVEL)]
    level: String,
    /// Exit with 1 if there are warnings
    #[arg(long)]
    strict: bool,
}

#[derive(Serialize)]
struct Checked<'a> {
    ok: bool,
    name: &'a str,
    warnings: &'a [String],
    notes: &'a [String],
    #[serde(flatten)]
    contents: Option<Contents>,
}

pub(super) fn run<T: Tools>(args: &Args, output: Output) -> miette::Result<Answer> {
    let mut request = Request::new(&args.level, Setup::new(usual_players::<T>(1)));
    let game = request.build::<T>()?;
    let (stages, mut warnings) =
        (game.platformer().map_or(&[][..], |it| it.stages()), request.warn());
    if request.loaded().next().is_none() {
        // The game brought its own levels.
        warnings.extend(stages.iter().flat_map(Level::warnings).map(plain));
        warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    }
    let oldest = stages.iter().map(|level| level.def().rules).min();
    let notes = Vec::from_iter(oldest.filter(|&rules| rules < RULES.number()).map(|rules| {
        format!(
            "this level plays under rules {rules}; `rules = {}` mends slips with ladders, ropes and \
             lifts, and gives it a new digest",
            RULES.number()
        )
    }));
    notes.iter().for_each(|text| note(format_args!("note: {text}")));
    let (ok, contents) = (!args.strict || warnings.is_empty(), stages.first().map(Contents::of));
    let verdict =
        if warnings.is_empty() { "ok".into() } else { counted(warnings.len(), "warning") };
    let counts = contents.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let name = stages.first().map_or(&args.level, |level| &level.def().name);
    output.result(
        &Checked { ok, name, warnings: &warnings, notes: &notes, contents },
        format_args!("{}: {verdict}{counts}", plain(&args.level)),
    )?;
    Ok(ok.into())
}

/// How many of each thing a level has.
#[derive(Serialize)]
pub(super) struct Contents {
    /// Slopes among them.
    solid_tiles: usize,
    one_way_tiles: usize,
    ladder_tiles: usize,
    hazard_tiles: usize,
    platforms: usize,
    zones: usize,
    spawns: usize,
    entities: usize,
}

impl Contents {
    pub(super) fn of(level: &Level) -> Self {
        let def = level.def();
        let tiles =
            |is_one: fn(Tile) -> bool| def.tiles.iter().filter(|cell| is_one(cell.2)).count();
        Self {
            solid_tiles: tiles(|it| it == Tile::Solid || it.slope().is_some() && !it.is_one_way()),
            one_way_tiles: tiles(Tile::is_one_way),
            ladder_tiles: tiles(|it| it == Tile::Ladder),
            hazard_tiles: tiles(|it| it == Tile::Hazard),
            platforms: def.platforms.len(),
            zones: def.zones.len(),
            spawns: level.spawns().len(),
            entities: def.entities.len(),
        }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.solid_tiles, "solid tile"),
            (self.one_way_tiles, "one-way tile"),
            (self.ladder_tiles, "ladder tile"),
            (self.hazard_tiles, "hazard tile"),
            (self.platforms, "platform"),
            (self.zones, "zone"),
            (self.spawns, "spawn"),
            (self.entities, "entity"),
        ];
        let present = counts.iter().filter(|&&(count, _)| count > 0);
        f.write_str(
            &present.map(|&(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", "),
        )
    }
}
