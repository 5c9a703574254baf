//! The drawing in `tiles`.

use std::collections::BTreeMap;

use super::error::{LoadError, LoadErrorKind};
use super::location::Location;
use super::table::Table;
use super::value::{FromValue, Value};
use super::words::quoted;
use super::{keys, platform, things};
use crate::level::{Cell, Tile, TileDef, Tiles, Wrap};

const LEGEND: &str = "the tiles are . or a space (empty), # (solid), - (one-way), / and \\ (slopes), \
    H (ladder), ^ (hazard), P (spawn), C (checkpoint), G (goal), { and } (one-way slopes), \
    1 to 4 (gentle slopes), 5 to 8 (one-way gentle slopes) and those defined under [tile.X]";

/// `[tile.*]`.
pub(super) fn own_tiles(tiles: &Table<'_>) -> Result<Vec<TileDef>, LoadError> {
    let read = |name: &str| {
        let symbol = name.parse().map_err(|_| {
            let error = tiles.key_error(name, format!("{} is not one character", quoted(name)));
            error.suggesting("name a tile by its character in the grid, as in [tile.I]")
        })?;
        let table = tiles.table(name)?;
        keys::TILE.check(&table)?;
        let like = table.read_or("like", Tile::from_symbol(symbol).unwrap_or(Tile::Solid))?;
        Ok(TileDef {
            symbol,
            like,
            surface: platform::surface(&table)?,
            tags: things::tags(&table)?,
        })
    };
    tiles.keys().into_iter().map(read).collect()
}

impl FromValue for Tile {
    fn from_value(value: Value<'_>) -> Result<Self, LoadError> {
        let tile = value.text()?.parse().ok().and_then(Self::from_symbol);
        tile.ok_or_else(|| value.expected("the character of a built-in tile").suggesting(LEGEND))
    }
}

/// `wrap`, which takes its size from the drawing.
pub(super) fn wrap(level: &Table<'_>) -> Result<Wrap, LoadError> {
    let Some(value) = level.get("wrap") else { return Ok(Wrap::default()) };
    let flag = |index| value.item(index).and_then(|item| item.raw().as_bool());
    let (Some(across), Some(down), None) = (flag(0), flag(1), value.item(2)) else {
        return Err(value.expected("a pair of flags for across and down, such as [true, false]"));
    };
    let rows = level.get("tiles").map_or(Ok(""), Value::text)?.trim_end().lines();
    let columns = rows.clone().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    Ok(Wrap { columns: across.then_some(columns as u32), rows: down.then(|| rows.count() as u32) })
}

/// How many spaces every row of a drawing starts with.
pub(super) fn indent(drawing: &str) -> usize {
    let rows = drawing.lines().filter(|row| !row.trim().is_empty());
    rows.map(|row| row.chars().take_while(|it| it.is_whitespace()).count()).min().unwrap_or(0)
}

pub(super) fn read(value: Value<'_>, own: &[TileDef]) -> Result<Tiles, LoadError> {
    let own: BTreeMap<_, _> = own.iter().map(|tile| (tile.symbol, tile.cell())).collect();
    let drawing = value.text()?;
    refuse_joined_rows(value)?;
    let mut cells = Vec::new();
    for (row, line) in (0..).zip(drawing.lines()) {
        for (column, symbol) in (0..).zip(line.trim_end().chars()) {
            match own.get(&symbol).copied().or_else(|| Tile::from_symbol(symbol).map(Cell::from)) {
                Some(cell) => cells.push((column, row, cell)),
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
    Ok(Tiles::from_cells(cells))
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
