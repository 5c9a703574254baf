//! The level that an import builds, and its text.

use std::collections::{BTreeMap, BTreeSet};

use foothold::level::Level;
use serde::Serialize;
use toml::Table;

use crate::error::{Result, fault};
use crate::grid::TileGrid;
use crate::properties::{number, pair};
use crate::role::Role;
use crate::shape::{Area, add};
use crate::text::plain;

pub(crate) struct Draft {
    /// The keys above the first table.
    pub(crate) settings: Table,
    /// `player`, `profiles` and `presets`.
    pub(crate) tables: Table,
    pub(crate) grid: TileGrid,
    pub(crate) items: Vec<Item>,
}

/// A spawn, platform, zone or entity, in the map's coordinates.
pub(crate) struct Item {
    pub(crate) role: Role,
    /// Where the author finds it in the map.
    pub(crate) origin: String,
    /// The id that it would like, or an entity's class.
    pub(crate) name: String,
    pub(crate) area: Area,
    pub(crate) keys: Table,
}

impl Item {
    fn list(&self) -> &'static str {
        match self.role {
            Role::Spawn => "spawn",
            Role::Entity => "entity",
            role if role.is_floor() => "platform",
            _ => "zone",
        }
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    id: Option<String>,
    class: Option<&'a str>,
    kind: Option<Role>,
    at: toml::Value,
    size: Option<toml::Value>,
    #[serde(flatten)]
    keys: &'a Table,
}

/// Hands out ids, and numbers the second and later uses of a name.
#[derive(Default)]
struct Ids {
    taken: BTreeSet<String>,
    uses: BTreeMap<String, usize>,
}

impl Ids {
    fn unique(&mut self, name: &str) -> String {
        let uses = self.uses.entry(name.to_owned()).or_default();
        loop {
            *uses += 1;
            let id = if *uses == 1 { name.to_owned() } else { format!("{name}-{uses}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

impl Draft {
    /// The level file, and the level that it loads as. An import is never more than its text.
    pub(crate) fn finish(mut self) -> Result<(String, Level)> {
        self.items.sort_by_key(|item| {
            ["spawn", "platform", "zone", "entity"].map(|it| it != item.list())
        });
        let mut text = self.head()?;
        let (mut ids, mut starts) = (BTreeMap::<_, Ids>::new(), Vec::new());
        let shift = self.grid.shift();
        for item in &self.items {
            let list = item.list();
            let entry = Entry {
                id: matches!(list, "platform" | "zone")
                    .then(|| ids.entry(list).or_default().unique(&item.name)),
                class: (list == "entity").then_some(&item.name),
                kind: (list == "zone").then_some(item.role),
                at: pair(add(item.area.at, shift)),
                size: (list != "spawn" && item.area.size != [0.0; 2]).then(|| pair(item.area.size)),
                keys: &item.keys,
            };
            starts.push(text.len());
            text += &format!("\n# {}\n", plain(&item.origin));
            text += &toml::to_string(&BTreeMap::from([(list, [entry])]))
                .map_err(|cause| fault!("{cause}"))?;
        }
        let level = Level::from_toml(&text).map_err(|error| {
            let lines = error.location().map_or(0, |place| place.line());
            let offset: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
            let item = starts.partition_point(|&start| start < offset).checked_sub(1);
            let origin = item.map_or("the level's settings", |item| &self.items[item].origin);
            let help = error.suggestion().map(|it| format!("; {it}")).unwrap_or_default();
            fault!("{origin}: {}{help}", error.message())
        })?;
        Ok((text, level))
    }

    fn head(&self) -> Result<String> {
        let mut settings = self.settings.clone();
        settings.insert("tile_size".into(), number(self.grid.tile_size));
        if let Some(kill_y) = settings.get_mut("kill_y")
            && let Ok(y) = kill_y.clone().try_into::<f64>()
        {
            *kill_y = number(y + self.grid.shift()[1]);
        }
        let mut text = String::new();
        for (key, value) in settings {
            text += &format!("{key} = {value}\n");
        }
        // Always a literal string, so that a slope can be added by hand.
        let drawing = self.grid.drawing()?;
        if !drawing.is_empty() {
            text += &format!("tiles = '''\n{drawing}'''\n");
        }
        if !self.tables.is_empty() {
            text += &format!("\n{}", self.tables);
        }
        Ok(text)
    }
}
