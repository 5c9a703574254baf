//! `foothold check`.

use std::fmt;

use foothold::level::{Level, Tile};
use serde::Serialize;

use crate::commands::Answer;
use crate::load::{self, Loaded};
use crate::output::{Output, counted, note, plain};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A level file, a Tiled map, an LDtk project, or a built-in level's name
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
    #[serde(flatten)]
    contents: &'a Contents,
}

pub(super) fn run(args: &Args, output: Output) -> miette::Result<Answer> {
    let Loaded { level, warnings } = load::level_noting_files(&args.level, &mut Vec::new())?;
    for warning in &warnings {
        note(format_args!("warning: {warning}"));
    }
    let (ok, contents) = (!args.strict || warnings.is_empty(), Contents::of(&level));
    let verdict =
        if warnings.is_empty() { "ok".into() } else { counted(warnings.len(), "warning") };
    output.result(
        &Checked { ok, name: &level.def().name, warnings: &warnings, contents: &contents },
        format_args!("{}: {verdict} ({contents})", plain(&args.level)),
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
            |kinds: &[Tile]| def.tiles.iter().filter(|cell| kinds.contains(&cell.2)).count();
        Self {
            solid_tiles: tiles(&[Tile::Solid, Tile::SlopeUp, Tile::SlopeDown]),
            one_way_tiles: tiles(&[Tile::OneWay]),
            ladder_tiles: tiles(&[Tile::Ladder]),
            hazard_tiles: tiles(&[Tile::Hazard]),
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
