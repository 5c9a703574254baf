//! Bounds on what presets give to platforms. Without them, a small file could multiply past memory.

use std::collections::BTreeMap;

use crate::level::file::error::{LoadError, LoadErrorKind};
use crate::level::file::table::Table;
use crate::level::file::value::Value;
use crate::level::{MotionTrigger, PathDef, PlatformDef, Property};

const MAX_WAYPOINTS: usize = 4_000_000;
const MAX_TAG_BYTES: usize = 256 << 20;

/// What the platforms so far hold.
#[derive(Default)]
pub(super) struct Bulk {
    waypoints: usize,
    /// The memory of their classes, properties and names of switches.
    tag_bytes: usize,
}

impl Bulk {
    /// Counts a `platform` that was read from `table`.
    pub(super) fn add(
        &mut self,
        platform: &PlatformDef,
        table: &Table<'_>,
    ) -> Result<(), LoadError> {
        self.tag_bytes += platform.tags.class.len() + weight(&platform.tags.properties);
        self.tag_bytes += platform.switch.as_ref().map_or(0, String::len);
        if let Some(motion) = &platform.motion {
            if let PathDef::Waypoints { points, .. } = &motion.path {
                self.waypoints += points.len();
            }
            if let MotionTrigger::Switch(zone) = &motion.trigger {
                self.tag_bytes += zone.len();
            }
        }
        let (key, message) = if self.waypoints > MAX_WAYPOINTS {
            ("move", format!("a level has at most {MAX_WAYPOINTS} waypoints"))
        } else if self.tag_bytes > MAX_TAG_BYTES {
            let most = MAX_TAG_BYTES >> 20;
            ("preset", format!("the platforms' classes and properties exceed {most} MiB"))
        } else {
            return Ok(());
        };
        Err(LoadError::new(LoadErrorKind::Limit, message).at(table.get(key).map(Value::location)))
    }
}

/// About how many bytes of memory properties take.
fn weight(properties: &BTreeMap<String, Property>) -> usize {
    fn of(property: &Property) -> usize {
        size_of::<Property>()
            + match property {
                Property::Text(text) => text.len(),
                Property::List(items) => items.iter().map(of).sum(),
                Property::Table(items) => weight(items),
                Property::Flag(_) | Property::Number(_) => 0,
            }
    }
    properties.iter().map(|(key, property)| size_of::<String>() + key.len() + of(property)).sum()
}
