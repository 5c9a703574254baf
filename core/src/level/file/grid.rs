//! The drawing in `tiles`.

use super::error::{LoadError, LoadErrorKind, Location};
use super::value::Value;
use crate::level::{Tile, Tiles};

const LEGEND: &str = "the tiles are . or a space (empty), # (solid), - (one-way), / and \\ (slopes), \
    H (ladder), ^ (hazard), P (spawn), C (checkpoint) and G (goal)";

pub(super) fn read(value: Value<'_>) -> Result<Tiles, LoadError> {
    let drawing = value.text()?;
    refuse_joined_rows(value)?;
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(drawing.lines()) {
        for (column, symbol) in (0..).zip(line.trim_end().chars()) {
            match Tile::from_symbol(symbol) {
                Some(tile) => cells.push((column, row, tile)),
                None if matches!(symbol, '.' | ' ' | '\u{a0}') => {}
                None => {
                    let message = format!("`{}` is not a tile", symbol.escape_debug());
                    return Err(LoadError::new(LoadErrorKind::Value, message)
                        .at(Some(locate(value, row as usize, column as usize)))
                        .suggesting(suggestion(symbol)));
                }
            }
        }
    }
    Ok(cells.into_iter().collect())
}

fn suggestion(symbol: char) -> String {
    let meant = match symbol.to_ascii_uppercase() {
        '\t' => return "a tab has no fixed width: use spaces or dots".to_owned(),
        'X' | '█' => Tile::Solid,
        '=' | '_' | '–' | '—' => Tile::OneWay,
        'L' | '|' => Tile::Ladder,
        '*' | '!' => Tile::Hazard,
        'S' | '@' => Tile::Spawn,
        'E' | 'F' => Tile::Goal,
        _ => return LEGEND.to_owned(),
    };
    format!("did you mean `{}`? {LEGEND}", meant.symbol())
}

/// Between `"""`, TOML takes a slope at the end of a row as an order to join it to the next.
fn refuse_joined_rows(value: Value<'_>) -> Result<(), LoadError> {
    let written = &value.source.text[value.span()];
    let ends_in_slope =
        |line: &str| line.trim_end().bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1;
    if written.starts_with('"') && written.lines().skip(1).any(ends_in_slope) {
        let error = value.error("between double quotes, a `\\` at the end of a row joins two rows");
        return Err(error.suggesting("put the tiles between single quotes (''')"));
    }
    Ok(())
}

/// Where a cell is written, or else where the drawing starts.
pub(super) fn locate(value: Value<'_>, row: usize, column: usize) -> Location {
    let cell = || {
        let written = &value.source.text[value.span()];
        let quotes =
            if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
        let drawing = value.raw().as_str()?;
        let rows = written.get(quotes..)?;
        let rows = rows.strip_prefix('\n').or(rows.strip_prefix("\r\n")).unwrap_or(rows);
        let row_start: usize = rows.split_inclusive('\n').take(row).map(str::len).sum();
        let line = drawing.lines().nth(row)?;
        let (within_row, symbol) = line.char_indices().nth(column)?;
        let start = value.span().end - rows.len() + row_start + within_row;
        // With escapes, the text in the file is not the drawing.
        rows[row_start..].starts_with(line).then_some(start..start + symbol.len_utf8())
    };
    value.source.locate(cell().unwrap_or(value.span()))
}
