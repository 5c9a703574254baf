//! From a key of the level back to its line.

use super::Reader;
use crate::level::KeyPart;
use crate::level::file::grid;
use crate::level::file::location::Location;
use crate::level::file::value::Value;

impl<'a> Reader<'a> {
    /// Where the value at `key` is written, or else the nearest thing around it that is.
    pub(super) fn locate(&mut self, key: &[KeyPart]) -> Location {
        if let [KeyPart::Name(name), KeyPart::Index(row), KeyPart::Index(column)] = key
            && name == "tiles"
            && let Some(tiles) = self.own.get("tiles")
        {
            return grid::locate(tiles, *row, *column);
        }
        let mut nearest = None;
        self.follow(key, &mut nearest);
        nearest.map_or_else(|| self.source.locate(0..0), Value::location)
    }

    /// Walks as far along `key` as the files go.
    fn follow(&mut self, key: &[KeyPart], nearest: &mut Option<Value<'a>>) -> Option<()> {
        let mut table = self.whole.clone();
        for (depth, part) in key.iter().enumerate() {
            let (value, inside) = match part {
                KeyPart::Name(name) => (table.get(name)?, table.component(name).ok().flatten()),
                KeyPart::Index(index) => {
                    let item = (*nearest)?.item(*index)?;
                    (item, item.table().ok())
                }
            };
            table = inside.unwrap_or_default();
            match (depth, nearest.replace(value).map(|outer| outer.key)) {
                (1, Some("platform")) => table = self.presets.apply(table).ok()?,
                (1, Some("profiles")) => table = table.over(&self.whole.table("player").ok()?),
                _ => {}
            }
        }
        Some(())
    }
}
