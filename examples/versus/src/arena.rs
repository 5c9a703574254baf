use std::io::ErrorKind;

use foothold::level::{Cell, Level};

/// The Tiled map that is compiled in.
///
/// # Panics
///
/// If an edit has broken that map.
pub fn arena() -> Level {
    let map = foothold_import::Request::new("keep.tmx").load_with(|path| match path.to_str() {
        Some("keep.tmx") => Ok(include_bytes!("../assets/keep.tmx").into()),
        Some("keep.rules.toml") => Ok(include_bytes!("../assets/keep.rules.toml").into()),
        Some("tiles.tsx") => Ok(include_bytes!("../assets/tiles.tsx").into()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    map.unwrap_or_else(|error| panic!("{error}")).level
}

/// Whether an arrow breaks this tile.
pub fn is_breakable(level: &Level, cell: Cell) -> bool {
    level.tile_def(cell).is_some_and(|tile| tile.tags.flag("breakable"))
}
