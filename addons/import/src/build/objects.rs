//! A layer of objects as platforms, zones, spawns and entities.

use toml::Table;

use super::converter::Converter;
use super::draft::{Item, Source};
use super::footprint;
use super::routes::{self, Routes};
use super::values::{self, nest};
use crate::error::Result;
use crate::map::{Layer, Object, Properties, Route, Shape, Tags, overlay, subtract};
use crate::meaning::{self, Role, Verdict, stated_role};

pub(super) const NO_DIRECTION: &str = "called a slope, with no direction that we can tell, became solid: \
    draw a triangle, or say `slope up` or `slope down`";

pub(super) fn add<'a>(
    converter: &mut Converter<'_>,
    layer: &'a Layer,
    verdicts: &[Verdict],
    routes: &Routes<'a>,
) -> Result<()> {
    let (mut boxed, mut undirected) = (0, 0);
    for (object, &verdict) in layer.objects().iter().zip(verdicts) {
        let is_bare = !object.has_telling_class() || stated_role(&object.tags).is_none();
        let role = match verdict.role {
            _ if is_bare && routes.is_only_a_route(object) => {
                converter.count(layer, "", "route", Some(Role::Moving), 1);
                converter.skip(&object.tags);
                continue;
            }
            _ if is_bare && routes.is_followed(object) => Role::Entity,
            None | Some(Role::Entity) if routes.is_switch(object) => Role::Trigger,
            role => role.unwrap_or(Role::Entity),
        };
        converter.guesses.thing(layer, &object.tags, verdict);
        converter.count(layer, object.tags.name(), "object", Some(role), 1);
        let source = Source {
            origin: format!("layer {:?}, {}", layer.name(), object.place()),
            handle: object.handle.clone(),
            sprites: (layer.art, object.sprites.clone().collect()),
            ..Source::default()
        };
        let (mut route, is_broken) = routes.of(object, role);
        if let Some(Route { property, .. }) = route.as_ref().filter(|_| is_broken) {
            converter
                .report
                .warn(format!("{}: {property:?} points to an object that is gone", source.origin));
        }
        let mut parts = footprint::of_object(role, object);
        if role.moves()
            && route.is_none()
            && let Some((line, platform)) =
                routes::along_own_line(object, converter.draft.grid.tile_size)
        {
            (route, parts) = (Some(line), vec![(role, platform)]);
            let guess = "it is only a line, so a platform three tiles wide follows that";
            converter.report.warn(format!("{}: {guess}", source.origin));
        }
        let is_box = matches!(*parts, [(Role::Solid, Shape::Box(_))]);
        undirected += usize::from(is_box && is_called_a_slope(layer, &object.tags));
        object.collision.iter().for_each(|it| converter.skip(&it.tags));
        boxed += usize::from(!place(converter, layer, object, &parts, route.as_ref(), &source)?);
    }
    converter.warn(layer, undirected, "object", NO_DIRECTION);
    converter.warn(layer, boxed, "object", "had slanted or round edges, and became upright boxes");
    Ok(())
}

pub(super) fn is_called_a_slope(layer: &Layer, own: &Tags) -> bool {
    meaning::is_called_a_slope(own)
        || own.names.is_empty() && meaning::is_called_a_slope(&layer.tags[0])
}

/// Adds the `parts` of an object to the level, and says whether they kept their shapes.
pub(super) fn place(
    converter: &mut Converter<'_>,
    layer: &Layer,
    object: &Object,
    parts: &[(Role, Shape)],
    route: Option<&Route>,
    source: &Source,
) -> Result<bool> {
    let mut is_exact = true;
    for (role, shape) in parts {
        match *role {
            Role::Skip => converter.skip(&object.tags),
            _ if !converter.admits(shape.bounds(), source)? => {}
            Role::Entity => {
                let entity = entity(converter, layer, object, source.clone());
                converter.draft.items.push(entity);
            }
            Role::Spawn => converter.add_start(layer, object, source.clone()),
            role => {
                let keys = converter.keys(layer, object, role, route);
                let tile = keys.of_tile().filter(|_| role.is_floor() && role.tile().is_some());
                let grid = &mut converter.draft.grid;
                if !tile.is_some_and(|keys| grid.put_slope(shape, role, &keys, &source.origin)) {
                    is_exact &= converter.add_boxes(object, role, shape, &keys, source);
                }
            }
        }
    }
    Ok(is_exact)
}

fn entity(converter: &mut Converter<'_>, layer: &Layer, object: &Object, source: Source) -> Item {
    let (area, own) = (object.shape.bounds(), &object.tags);
    let mut properties = Properties::new();
    if converter.draft.version.carries_tags() {
        converter.inherit(layer);
        let all = || layer.tags.iter().rev().chain([own]);
        let sets = all().map(|it| &it.defaults).chain(all().map(|it| &it.properties));
        sets.for_each(|set| overlay(&mut properties, set));
    } else {
        properties.clone_from(&own.properties);
        let unset = own.defaults.keys().filter(|key| !properties.contains_key(*key));
        converter.report.leave_unused(unset.cloned());
    }
    let mut data = values::table(&properties);
    if !object.name.is_empty() {
        data.entry("name").or_insert(object.name.as_str().into());
    }
    if let Shape::Polygon(points) | Shape::Line(points) = &object.shape {
        data.entry("points")
            .or_insert(values::pairs(points.iter().map(|&it| subtract(it, area.at))));
    }
    let class = own.names.first().map_or(layer.name(), String::as_str);
    let mut keys = Table::from_iter([("class".to_owned(), class.into())]);
    nest(&mut keys, "properties", data);
    Item::new(Role::Entity, object.name.clone(), area, keys, source)
}
