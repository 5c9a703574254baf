//! Tiled's objects, and their templates.

use std::path::Path;

use super::context::Context;
use super::gid::{self, TileRef};
use super::tileset::Tileset;
use super::{format, outline};
use crate::art::{Flip, Sprite};
use crate::error::Result;
use crate::map::{
    Area, Frame, MAX_CORNERS, Medium, Object, Point, Shape, Tags, overlay, reference,
};

#[derive(Default)]
pub(super) struct Template {
    tileset: Option<Tileset>,
    object: format::Object,
}

/// An object, its picture, and what is wrong with it.
pub(super) type Filled = (Object, Option<Sprite>, Option<String>);

impl Template {
    pub(super) fn read(path: &Path, context: &mut Context<'_, '_>) -> Result<Self> {
        let format::Template { tileset, object } = format::read(path, context.files)?;
        Ok(Self { tileset: tileset.map(|it| Tileset::new(it, path, context)).transpose()?, object })
    }

    /// The object `own`, with what it leaves unsaid taken from this template and from its tile.
    pub(super) fn fill(
        &self,
        own: &format::Object,
        sets: &[Tileset],
        offset: Point,
        context: &mut Context<'_, '_>,
    ) -> Filled {
        let whole = outline::over(own, &self.object);
        let sets = if own.gid.is_some() { sets } else { self.tileset.as_slice() };
        let gid = whole.gid.filter(|&gid| !gid::is_empty(gid));
        let tile = gid.and_then(|gid| TileRef::find(sets, gid));
        let size = [whole.width, whole.height];
        let place = outline::placer(&whole, offset);

        let mut slip = None;
        let upright = match (gid, tile) {
            (_, Some(tile)) => Shape::Box(tile.area(size)),
            (Some(gid), None) => {
                slip = Some(format!("its tile {gid} is in no tileset"));
                let size = size.map(Option::unwrap_or_default);
                Shape::Box(Area { at: [0.0, -size[1]], size })
            }
            (None, None) => outline::upright(&whole).unwrap_or_else(|| {
                slip =
                    Some(format!("a shape has 1 to {MAX_CORNERS} corners, so it became a point"));
                Shape::Box(Area { at: [0.0; 2], size: [0.0; 2] })
            }),
        };
        let mut shape = upright.mapped(place);
        // Text is a point, so that a label in a layer of solids is not one of them.
        if whole.text.is_some() {
            shape = Shape::Box(Area { size: [0.0; 2], ..shape.bounds() });
        }
        let name = whole.name.clone().unwrap_or_default();
        let (class, tags) = self.tags(&whole, tile, &name, context);
        let mut object = Object {
            name,
            class,
            handle: if whole.id == 0 { String::new() } else { whole.id.to_string() },
            frame: Frame::new(upright.bounds(), Flip::default()).mapped(place),
            ..Object::new(whole.id.to_string(), tags, shape)
        };
        let Some(tile) = tile else { return (object, None, slip) };

        let picture = tile.fitted(upright.bounds());
        object.medium = Medium::Picture;
        object.frame = Frame::new(picture, tile.flip()).mapped(place);
        object.collision = tile.collision(object.frame);
        let sprite = Sprite {
            rotation: whole.rotation.unwrap_or_default() as f32,
            opacity: whole.opacity.unwrap_or(1.0),
            ..Sprite::new(
                tile.picture(&mut context.gallery),
                place(picture.at),
                picture.size,
                tile.flip(),
            )
        };
        (object, Some(sprite).filter(|_| whole.visible != Some(false)), slip)
    }

    /// Its class, and its tags, in which its name stands for a class that it lacks.
    fn tags(
        &self,
        whole: &format::Object,
        tile: Option<TileRef<'_>>,
        name: &str,
        context: &Context<'_, '_>,
    ) -> (Option<String>, Tags) {
        let (base, mut tags) = (&self.object, tile.map(TileRef::tags).unwrap_or_default());
        let class = outline::class(whole, base).or(tags.names.first()).cloned();
        tags.defaults.clear();
        for written in [&base.properties, &whole.properties] {
            let layer = context.classes.tags(class.as_deref().unwrap_or_default(), written);
            tags.properties.extend(layer.properties);
            overlay(&mut tags.defaults, &layer.defaults);
        }
        tags.properties
            .extend(whole.text.as_ref().map(|it| ("text".to_owned(), it["text"].clone())));
        // Our templates bring a `route`, which most objects leave unset.
        tags.properties
            .retain(|key, value| key != "route" || *value != 0 && *value != reference(""));
        // Before objects had classes, people used a property.
        let stated =
            tags.properties.get("type").and_then(|it| it.as_str()).filter(|it| !it.is_empty());
        let class = class.or(stated.map(str::to_owned));
        let known_as = class.as_deref().unwrap_or(name);
        tags.names = Vec::from_iter((!known_as.is_empty()).then(|| known_as.to_owned()));
        (class, Tags { alias: Some(name.to_owned()), ..tags })
    }
}
