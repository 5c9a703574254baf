//! The level that an import builds, and its text.

use std::collections::BTreeMap;

use foothold::level::{KeyPart, Level, WarningKind};
use serde::Serialize;
use toml::Table;

use super::grid::TileGrid;
use super::values::{nest, number, pair};
use super::version::RulesVersion;
use crate::art::{Art, Part};
use crate::error::{Result, fault};
use crate::map::{Area, Point, add};
use crate::meaning::Role;
use crate::text::plain;

const LISTS: [&str; 4] = ["spawn", "platform", "zone", "entity"];

pub(super) struct Draft {
    pub(super) version: RulesVersion,
    /// The keys above the first table.
    pub(super) settings: Table,
    /// `player`, `profiles` and `presets`.
    pub(super) tables: Table,
    pub(super) grid: TileGrid,
    pub(super) items: Vec<Item>,
}

/// A spawn, platform, zone or entity, in the map's coordinates.
pub(super) struct Item {
    pub(super) role: Role,
    /// The id that it would like.
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) area: Area,
    pub(super) keys: Table,
    pub(super) source: Source,
    /// A warning of the level's that the import has caused, or has already given.
    pub(super) excuse: Option<WarningKind>,
}

/// What an item was in the map.
#[derive(Clone, Default)]
pub(super) struct Source {
    /// Where the author finds it.
    pub(super) origin: String,
    /// What references to it hold.
    pub(super) handle: String,
    /// Its pictures: a layer of the art, and places among that layer's sprites.
    pub(super) sprites: (usize, Vec<usize>),
    /// How far it lies from those pictures.
    pub(super) to_a: Point,
}

impl Item {
    pub(super) fn new(role: Role, name: String, area: Area, keys: Table, source: Source) -> Self {
        Self { role, name, id: None, area, keys, source, excuse: None }
    }

    pub(super) fn list(&self) -> &'static str {
        list(self.role)
    }

    /// Whether it is in its place from the start, and keeps it.
    pub(super) fn stays(&self) -> bool {
        !self.keys.contains_key("move") && self.keys.get("starts_off") != Some(&true.into())
    }
}

/// The list of a level file that holds things of this role.
pub(super) fn list(role: Role) -> &'static str {
    match role {
        Role::Spawn => "spawn",
        Role::Entity => "entity",
        role if role.is_floor() => "platform",
        _ => "zone",
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    id: Option<&'a str>,
    kind: Option<Role>,
    at: toml::Value,
    size: Option<toml::Value>,
    #[serde(flatten)]
    keys: &'a Table,
}

impl Draft {
    pub(super) fn new(tile_size: f64, version: RulesVersion) -> Self {
        let (settings, tables, items) = Default::default();
        Self { version, settings, tables, grid: TileGrid::new(tile_size), items }
    }

    pub(super) fn has_floor(&self) -> bool {
        self.grid.cells().any(|(_, role)| role.is_floor())
            || self.items.iter().any(|item| item.role.is_floor())
    }

    /// Puts the items in the order of the file.
    pub(super) fn sort(&mut self) {
        self.items.sort_by_key(|item| LISTS.iter().position(|&it| it == item.list()));
    }

    /// The level file, and the line after which each item starts.
    pub(super) fn text(&self) -> Result<(String, Vec<usize>)> {
        let (mut text, shift) = (self.head()?, self.grid.shift());
        let (mut lines, mut starts) = (text.lines().count(), Vec::new());
        for item in &self.items {
            let list = item.list();
            let entry = Entry {
                id: item.id.as_deref().filter(|_| list != "spawn"),
                kind: (list == "zone").then_some(item.role),
                at: pair(add(item.area.at, shift)),
                size: (list != "spawn" && item.area.size != [0.0; 2]).then(|| pair(item.area.size)),
                keys: &item.keys,
            };
            let entry = toml::to_string(&BTreeMap::from([(list, [entry])]))
                .map_err(|cause| fault!("{cause}"))?;
            let entry = format!("\n# {}\n{entry}", plain(&item.source.origin));
            starts.push(lines);
            lines += entry.lines().count();
            text += &entry;
        }
        Ok((text, starts))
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
        let mut tables = self.tables.clone();
        nest(&mut tables, "tile", self.grid.definitions());
        if !tables.is_empty() {
            text += &format!("\n{tables}");
        }
        Ok(text)
    }

    /// The warnings of the `level` that this draft loads as, but for those that are excused.
    pub(super) fn warnings(&self, level: &Level) -> Vec<String> {
        let excuse = |key: &[KeyPart]| {
            let [KeyPart::Name(list), KeyPart::Index(index), ..] = key else { return None };
            self.items.get(self.items.iter().position(|it| it.list() == list)? + index)?.excuse
        };
        let warnings =
            level.warnings().into_iter().filter(|it| excuse(it.key()) != Some(it.kind()));
        warnings.map(|warning| warning.to_string()).collect()
    }

    /// Brings the map's art into the level's coordinates, and ties each sprite to what it shows.
    pub(super) fn place_art(&self, art: &mut Art) {
        let parts = [Part::Spawn, Part::Platform, Part::Zone, Part::Entity];
        for (list, part) in LISTS.into_iter().zip(parts) {
            for (Item { source, .. }, index) in
                self.items.iter().filter(|it| it.list() == list).zip(0..)
            {
                let (layer, places) = &source.sprites;
                for &place in places {
                    let sprite = &mut art.layers[*layer].sprites[place];
                    if sprite.part.is_none() {
                        *sprite = sprite.shifted(source.to_a);
                        sprite.part = Some(part(index));
                    }
                }
            }
        }
        let shift = self.grid.shift();
        for sprite in art.layers.iter_mut().flat_map(|layer| &mut layer.sprites) {
            *sprite = sprite.shifted(shift);
        }
        art.parallax_origin = [0, 1].map(|axis| art.parallax_origin[axis] + shift[axis] as f32);
    }
}
