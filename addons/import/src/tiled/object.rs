//! Tiled's objects, and their templates.

use std::path::Path;

use super::format::{self, Corner};
use super::tileset::{TileRef, Tileset};
use crate::error::{Result, ensure, fault};
use crate::files::Files;
use crate::map::{Medium, Object, Tags};
use crate::shape::{Area, MAX_CORNERS, Point, Shape, add};

#[derive(Default)]
pub(super) struct Template {
    tileset: Option<Tileset>,
    object: format::Object,
}

impl Template {
    pub(super) fn read(path: &Path, files: &mut Files<'_>) -> Result<Self> {
        let format::Template { tileset, object } = format::read(path, files)?;
        Ok(Self { tileset: tileset.map(|it| Tileset::new(it, path, files)).transpose()?, object })
    }

    /// The object `own`, with what it leaves unsaid taken from this template and from its tile.
    pub(super) fn fill(
        &self,
        own: format::Object,
        sets: &[Tileset],
        offset: Point,
    ) -> Result<Object> {
        let base = self.object.clone();
        let sets = if own.gid.is_some() { sets } else { self.tileset.as_slice() };
        let find = |gid| TileRef::find(sets, gid).ok_or(fault!("tile {gid} is in no tileset"));
        let tile = own.gid.or(base.gid).map(find).transpose()?;
        let whole = format::Object {
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            ellipse: own.ellipse.or(base.ellipse),
            capsule: own.capsule.or(base.capsule),
            polygon: own.polygon.or(base.polygon),
            polyline: own.polyline.or(base.polyline),
            ..own
        };
        let shape = shape(&whole, tile, offset)?;

        let Tags { names: tile_classes, mut properties, .. } =
            tile.map(TileRef::tags).unwrap_or_default();
        properties.extend(base.properties.0.into_iter().chain(whole.properties.0));
        let text = whole.text.or(base.text).map(|text| ("text".to_owned(), text["text"].clone()));
        let medium = if tile.is_some() { Medium::Picture } else { Medium::Outline };
        // Text is a point, so that a label in a layer of solids is not one of them.
        let shape = if text.is_some() {
            Shape::Box(Area { size: [0.0; 2], ..shape.bounds() })
        } else {
            shape
        };
        properties.extend(text);
        // Before objects had classes, people used a property.
        let stated = properties.get("type").and_then(|it| it.as_str()).map(str::to_owned);
        let classes = [whole.class, whole.kind, base.class, base.kind].into_iter().flatten();
        let class = classes.chain(tile_classes).chain(stated).find(|class| !class.is_empty());
        let name = whole.name.or(base.name).unwrap_or_default();
        let tags = Tags::new([class.unwrap_or_else(|| name.clone())], properties);
        let tags = Tags { alias: Some(name.clone()), ..tags };
        Ok(Object {
            id: whole.id.to_string(),
            name,
            tags,
            shape,
            medium,
            collision: tile.map(TileRef::collision).unwrap_or_default(),
            is_route: false,
            route: None,
        })
    }
}

pub(super) fn shape(
    object: &format::Object,
    tile: Option<TileRef<'_>>,
    offset: Point,
) -> Result<Shape> {
    let points = |corners: &[Corner]| {
        ensure!(
            (1..=MAX_CORNERS).contains(&corners.len()),
            "a shape has 1 to {MAX_CORNERS} corners"
        );
        Ok(corners.iter().map(|corner| [corner.x, corner.y]).collect())
    };
    let size = [object.width, object.height];
    let area = Area { at: [0.0; 2], size: size.map(Option::unwrap_or_default) };
    let is_round = object.ellipse == Some(true) || object.capsule == Some(true);
    let upright = match (tile, &object.polygon, &object.polyline) {
        (Some(tile), ..) => Shape::Box(tile.area(size)),
        (_, Some(corners), _) => Shape::Polygon(points(corners)?),
        (_, _, Some(corners)) => Shape::Line(points(corners)?),
        _ if is_round => Shape::ellipse(area),
        _ => Shape::Box(area),
    };
    let (sin, cos) = object.rotation.unwrap_or_default().to_radians().sin_cos();
    let position = add([object.x, object.y], offset);
    Ok(upright.mapped(|[x, y]| add(position, [x * cos - y * sin, x * sin + y * cos])))
}
