//! Desync reports as files.

use std::path::Path;

use foothold::replay::DesyncReport;
use miette::Result;

use crate::save::Destination;

pub(super) fn save(report: &DesyncReport, path: &Path) -> Result<()> {
    let mut file = Destination::create_anyway(path)?;
    let written = report.write(&mut file);
    file.finish(written)
}
