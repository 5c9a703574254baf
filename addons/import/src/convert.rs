//! From a map to the draft of a level, by one set of rules for every editor.

use foothold::level::limits::{MAX_BODY_PX, MAX_ENTITIES, MAX_PLATFORMS, MAX_ZONES};
use toml::Table;

use crate::draft::{Draft, Item};
use crate::error::{Result, ensure, fault};
use crate::grid::{self, TileGrid};
use crate::map::{Content, Grid, GridKind, Layer, Map, Object, Tags, spelt};
use crate::platform::{self, needs_a_platform};
use crate::player::{self, Start};
use crate::properties::{self, Unread};
use crate::report::{Group, Report};
use crate::role::{Role, has_word};
use crate::rules::Rules;
use crate::shape::{Area, Shape, add, subtract};
use crate::text::counted;

const MAX_ITEMS: usize = MAX_PLATFORMS + MAX_ZONES + MAX_ENTITIES;
/// How many steps stand in for a slanted edge one tile high.
const STEPS_A_TILE: f64 = 4.0;
const SQUARED: &str = "with a smaller collision shape became whole boxes";

pub(crate) fn convert(map: &Map, rules: &Rules, report: &mut Report) -> Result<Draft> {
    let [width, height] = map.cell;
    let sides = 1.0..=f64::from(MAX_BODY_PX);
    ensure!(
        sides.contains(&width) && sides.contains(&height),
        "its tiles are {width} by {height} px, and a side must be from 1 to {MAX_BODY_PX}"
    );
    let grid = TileGrid::new(height.round());
    let draft = Draft { settings: Table::new(), tables: Table::new(), grid, items: Vec::new() };
    let mut converter = Converter { map, rules, report, draft, starts: Vec::new() };
    map.layers.iter().try_for_each(|layer| converter.layer(layer))?;
    converter.finish()
}

struct Converter<'a> {
    map: &'a Map,
    rules: &'a Rules,
    report: &'a mut Report,
    draft: Draft,
    starts: Vec<Start>,
}

impl Converter<'_> {
    fn layer(&mut self, layer: &Layer) -> Result<()> {
        match &layer.content {
            Content::Grid(grid) => self.grid(layer, grid)?,
            Content::Objects(objects) => self.objects(layer, objects)?,
            Content::Image => self.count(layer, "", "image", None, 1),
        }
        Ok(())
    }

    fn count(
        &mut self,
        layer: &Layer,
        class: &str,
        unit: &'static str,
        role: Option<Role>,
        count: usize,
    ) {
        let (layer, class) = (layer.name().to_owned(), class.to_owned());
        self.report.count(Group { layer, class, unit, role }, count);
    }

    fn warn(&mut self, layer: &Layer, count: usize, unit: &str, what: &str) {
        if count > 0 {
            let things = counted(count, unit);
            self.report.warnings.push(format!("layer {:?}: {things} {what}", layer.name()));
        }
    }

    fn grid(&mut self, layer: &Layer, grid: &Grid) -> Result<()> {
        let usual = self.rules.of_layer(&layer.tags, grid.kind == GridKind::Automatic);
        let (mut loose, mut squared, mut cropped) = (Vec::new(), 0, 0);
        for (brush, cells) in &grid.brushes {
            let own = Role::of_tags(&brush.tags).filter(|_| !usual.is_scenery);
            let role = self.rules.of_thing(&brush.tags, usual, own, true);
            let shaped = role.map(|role| grid::shaped(role, brush));
            // A value that no name explains can only be picked out by its number.
            let is_named =
                !brush.tags.names.is_empty() || role.is_none() && grid.kind == GridKind::Values;
            let class = if is_named { brush.tags.name() } else { "" };
            self.count(layer, class, "tile", shaped.map(|it| it.0), cells.len());
            let Some((role, is_exact)) = shaped.filter(|it| it.0 != Role::Skip) else { continue };
            squared += if is_exact { 0 } else { cells.len() };
            cropped += if brush.overhangs { cells.len() } else { 0 };
            let may_be_tiles = self.may_be_tiles(layer, &brush.tags, role);
            for &(column, row) in cells {
                let at =
                    add(grid.origin, [column as f64 * grid.cell[0], row as f64 * grid.cell[1]]);
                let area = Area { at, size: grid.cell };
                let spilt = if may_be_tiles { self.draft.grid.put(area, role) } else { Some(role) };
                loose.extend(spilt.map(|role| (role, row, column, area, &brush.tags)));
            }
        }
        self.warn(layer, squared, "tile", SQUARED);
        self.warn(
            layer,
            cropped,
            "tile",
            "drawn larger than a cell, or off it, became one cell each",
        );
        loose.sort_by_key(|&(role, row, column, ..)| (role, row, column));
        // Equal cells side by side are one box, unless each has a life of its own.
        let runs = loose.chunk_by(|a, b| {
            let joins = !matches!(
                a.0,
                Role::Spawn | Role::Entity | Role::Crumbling | Role::SlopeUp | Role::SlopeDown
            );
            joins && (a.0, a.1, a.2 + 1) == (b.0, b.1, b.2) && a.4.properties == b.4.properties
        });
        let mut stepped = 0;
        for run in runs {
            let (role, row, column, Area { at, size }, tags) = run[0];
            let area = Area { at, size: [size[0] * run.len() as f64, size[1]] };
            let object =
                Object::of_cells(format!("{column}-{row}"), tags, grid::outline(role, area));
            let origin = format!("layer {:?}, column {column}, row {row}", layer.name());
            stepped += usize::from(!self.place(layer, &object, role, origin)?);
        }
        self.warn(layer, stepped, "slope", "off the level's grid became stairs");
        Ok(())
    }

    /// Whether cells with these tags lose nothing of ours as tiles. If so, it notes what is unused.
    fn may_be_tiles(&mut self, layer: &Layer, tags: &Tags, role: Role) -> bool {
        let cell = Object::of_cells(String::new(), tags, Shape::Line(Vec::new()));
        let properties = || layer.properties_of(tags);
        let may =
            grid::is_tile(role) && !(role.is_floor() && needs_a_platform(&cell, properties()));
        if may {
            self.leave_unused(properties());
        }
        may
    }

    fn leave_unused(&mut self, properties: Unread) {
        self.report.leave_unused(properties.rest().filter(|key| !self.rules.reads_property(key)));
    }

    fn objects(&mut self, layer: &Layer, objects: &[Object]) -> Result<()> {
        let usual = self.rules.of_layer(&layer.tags, false);
        // Where the solid pictures are marked one by one, the others are scenery.
        let is_marked = |it: &Object| {
            it.is_picture() && Role::of_properties(&it.tags.properties) == Some(Role::Solid)
        };
        let marks_solids = !usual.is_ruled && objects.iter().any(is_marked);
        let (mut boxed, mut squared) = (0, 0);
        for object in objects {
            let follows_layer = match usual.role {
                Some(Role::Spawn) => usual.is_ruled || !object.has_class(),
                _ => !(marks_solids && object.is_picture()),
            };
            // An object that says it is not solid is still the game's.
            let own = Role::of_tags(&object.tags)
                .map(|it| if it == Role::Skip { Role::Entity } else { it });
            let role = self.rules.of_thing(&object.tags, usual, own, follows_layer);
            let role = role.filter(|role| !(role.is_floor() && object.shape.is_point()));
            if object.is_route && (!object.has_class() || own.is_none()) {
                self.count(layer, "", "route", Some(Role::Moving), 1);
                continue;
            }
            let role = role.unwrap_or(Role::Entity);
            self.count(layer, object.tags.name(), "object", Some(role), 1);
            let origin = format!("layer {:?}, object {}", layer.name(), object.id);
            squared += usize::from(grid::is_smaller(role, &object.collision));
            boxed += usize::from(!self.place(layer, object, role, origin)?);
        }
        self.warn(layer, squared, "object", SQUARED);
        self.warn(layer, boxed, "object", "had slanted or round edges, and became upright boxes");
        Ok(())
    }

    /// Adds an object to the level, and says whether it kept its shape.
    fn place(
        &mut self,
        layer: &Layer,
        object: &Object,
        role: Role,
        origin: String,
    ) -> Result<bool> {
        let bounds = object.shape.bounds();
        ensure!(bounds.is_within_limits(), "{origin} lies past the limit of a level's size");
        ensure!(self.draft.items.len() < MAX_ITEMS, "it makes more than {MAX_ITEMS} boxes");
        let mut properties = layer.properties_of(&object.tags);
        let mut is_exact = true;
        match role {
            Role::Skip => return Ok(true),
            Role::Entity => {
                self.draft.items.push(entity(layer, object, origin));
                return Ok(true);
            }
            Role::Spawn => {
                let is_marker = [&object.tags, &layer.tags[0]]
                    .iter()
                    .any(|it| has_word(it, "spawn spawnpoint start"));
                let facing = properties.take("facing").map(|facing| spelt(&facing));
                let is_figure = !is_marker && !object.is_cells();
                self.starts.push(Start { origin, area: bounds, is_figure, facing });
            }
            Role::Solid | Role::SlopeUp | Role::SlopeDown if self.draw_slope(layer, object) => {}
            _ => is_exact = self.add_boxes(object, role, &origin, &mut properties),
        }
        self.leave_unused(properties);
        Ok(is_exact)
    }

    /// Draws a 45° triangle that lies on the grid as tiles, which can be walked up.
    fn draw_slope(&mut self, layer: &Layer, object: &Object) -> bool {
        let role = object.shape.missing_corner().and_then(grid::slope);
        let role = role.filter(|_| {
            !object.is_cells() && !needs_a_platform(object, layer.properties_of(&object.tags))
        });
        role.is_some_and(|role| self.draft.grid.put_slope(object.shape.bounds(), role))
    }

    fn add_boxes(
        &mut self,
        object: &Object,
        role: Role,
        origin: &str,
        properties: &mut Unread,
    ) -> bool {
        let (shape, tile_size) = (&object.shape, self.draft.grid.tile_size);
        let is_cut = role.is_floor() || role == Role::Hazard;
        let boxes = match shape {
            _ if shape.is_point() => vec![Area::standing_on(shape.bounds().at, [tile_size; 2])],
            _ if is_cut => shape.boxes(tile_size / STEPS_A_TILE),
            _ => Shape::Box(shape.bounds()).boxes(tile_size),
        };
        let (keys, to_a) = if role.is_floor() {
            platform::keys(object, role, self.map.height_px, properties)
        } else {
            Default::default()
        };
        let name = match &*object.name {
            "" if role.is_floor() => format!("platform-{}", object.id),
            "" => format!("{}-{}", role.word(), object.id),
            name => name.to_owned(),
        };
        self.draft.items.extend(boxes.into_iter().map(|area| Item {
            role,
            origin: origin.to_owned(),
            name: name.clone(),
            area: Area { at: add(area.at, to_a), ..area },
            keys: keys.clone(),
        }));
        matches!(shape, Shape::Box(_)) || is_cut && shape.is_upright()
    }

    fn finish(self) -> Result<Draft> {
        let Self { map, rules, report, mut draft, starts } = self;
        let roles =
            draft.grid.cells().map(|cell| cell.1).chain(draft.items.iter().map(|it| it.role));
        if !{ roles }.any(Role::is_floor) {
            return Err(
                fault!("nothing in the map is solid").suggesting(report.advice(Role::Solid))
            );
        }
        let mut properties = Unread::new([&map.properties]);
        let name = properties.take("name").map_or_else(|| map.name.clone(), |name| spelt(&name));
        draft.settings.insert("name".into(), name.into());
        properties.pass(&["tick_rate", "grapple_tiles", "kill_y"], &mut draft.settings);
        let tuning = player::settle(&mut draft, starts, properties.take_tuning(), rules, report)?;
        let tables = [
            ("player", tuning),
            ("profiles", rules.profiles.clone()),
            ("presets", rules.presets.clone()),
        ];
        let tables = tables.into_iter().filter(|(_, table)| !table.is_empty());
        draft.tables.extend(tables.map(|(key, table)| (key.to_owned(), table.into())));

        report.leave_unused(properties.rest());
        report
            .warnings
            .extend(rules.unused().map(|rule| format!("the rule {rule} matches nothing")));
        let [right, down] = draft.grid.shift();
        if right + down > 0.0 {
            report.notes.push(format!(
                "everything moved by ({right}, {down}), so that the tiles start at (0, 0)"
            ));
        }
        Ok(draft)
    }
}

fn entity(layer: &Layer, object: &Object, origin: String) -> Item {
    let area = object.shape.bounds();
    let mut data = properties::table(&object.tags.properties);
    if !object.name.is_empty() {
        data.entry("name").or_insert(object.name.as_str().into());
    }
    if let Shape::Polygon(points) | Shape::Line(points) = &object.shape {
        data.entry("points")
            .or_insert(properties::pairs(points.iter().map(|&it| subtract(it, area.at))));
    }
    let name = object.tags.names.first().map_or(layer.name(), String::as_str).to_owned();
    let keys = (!data.is_empty()).then(|| ("properties".to_owned(), data.into()));
    Item { role: Role::Entity, origin, name, area, keys: keys.into_iter().collect() }
}
