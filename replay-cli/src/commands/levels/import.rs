//! `foothold import`.

use std::path::PathBuf;

use foothold_import::{Imported, Line, Request};
use miette::{Result, ensure};
use serde::Serialize;

use super::check::Contents;
use crate::Answer;
use crate::load;
use crate::output::{Output, note, plain};
use crate::save::{spare, write_file};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    file: String,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// What the map's names mean [default: NAME.rules.toml beside it, if there is one]
    #[arg(long, value_name = "RULES.toml")]
    map: Option<PathBuf>,
    /// The level file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Summary<'a> {
    file: String,
    took: Vec<Line<'a>>,
    skipped: Vec<Line<'a>>,
    unused_properties: Vec<&'a str>,
    notes: &'a [String],
    warnings: &'a [String],
    #[serde(flatten)]
    contents: Contents,
}

pub(super) fn run(args: &Args, output: Output) -> Result<Answer> {
    let mut request = Request::new(&args.file);
    ensure!(args.level.is_none() || request.level.is_none(), "give FILE#NAME or --level, not both");
    request.level = args.level.clone().or(request.level);
    request.rules.clone_from(&args.map);
    let mut sources = Vec::new();
    let Imported { text, level, report, .. } = load::map(&request, &mut sources)?;
    spare(&sources, &args.output)?;
    write_file(&args.output, text.as_bytes())?;

    for warning in report.warnings() {
        note(format_args!("warning: {}", plain(warning)));
    }
    let summary = Summary {
        file: args.output.display().to_string(),
        took: report.took().collect(),
        skipped: report.skipped().collect(),
        unused_properties: report.unused_properties().collect(),
        notes: report.notes(),
        warnings: report.warnings(),
        contents: Contents::of(&level),
    };
    output.result(&summary, summary.text())?;
    Ok(Answer::Yes)
}

impl Summary<'_> {
    fn text(&self) -> String {
        let mut lines: Vec<_> =
            self.took.iter().chain(&self.skipped).map(Line::to_string).collect();
        lines.extend(
            self.unused_properties.iter().map(|name| format!("skipped  the property {name:?}")),
        );
        lines.extend(self.notes.iter().map(|note| format!("note     {}", plain(note))));
        lines.push(format!("wrote    {} ({})", plain(&self.file), self.contents));
        lines.join("\n")
    }
}
