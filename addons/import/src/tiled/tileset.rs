//! A tileset, as its file describes it.

use std::collections::BTreeMap;
use std::path::Path;

use super::context::Context;
use super::format::{self, Tiles};
use super::outline;
use crate::art::Image;
use crate::error::Result;
use crate::map::{Outline, Point, Tags};

pub(super) struct Tileset {
    pub(super) first_gid: u32,
    pub(super) name: String,
    pub(super) size: Point,
    pub(super) offset: Point,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub(super) fits_cells: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    pub(super) keeps_aspect: bool,
    /// The share of a tile object's width and height that lies before its position.
    pub(super) anchor: Point,
    pub(super) sheet: Option<Sheet>,
    pub(super) tiles: BTreeMap<u32, Tile>,
}

/// One image for all the tiles.
pub(super) struct Sheet {
    pub(super) image: Image,
    columns: u32,
    margin: u32,
    spacing: u32,
}

pub(super) struct Tile {
    pub(super) tags: Tags,
    pub(super) image: Option<Image>,
    /// The corner of its part of that image.
    pub(super) corner: Point,
    pub(super) size: Option<Point>,
    /// In the picture's own pixels.
    pub(super) collision: Vec<Outline>,
}

impl Tileset {
    /// A tileset that the file `owner` holds or refers to.
    pub(super) fn new(
        written: format::Tileset,
        owner: &Path,
        context: &mut Context<'_, '_>,
    ) -> Result<Self> {
        let first_gid = written.firstgid;
        let source = written.source.as_ref().map(|source| context.files.beside(owner, source));
        let mut set = match &source {
            Some(path) => format::read(path, context.files).map_err(|it| {
                it.within("a tileset is needed, because it says what its tiles are")
            })?,
            None => written,
        };
        let owner = source.as_deref().unwrap_or(owner);
        let defaults = context.classes.defaults(&set.class).into_iter().map(|(name, _)| name);
        context.report.leave_unused(set.properties.names().chain(defaults));
        let tiles =
            tiles(&mut set).into_iter().map(|(id, tile)| (id, Tile::new(&tile, owner, context)));
        Ok(Self {
            first_gid,
            tiles: tiles.collect(),
            size: [set.tilewidth, set.tileheight],
            offset: [set.tileoffset.x, set.tileoffset.y],
            fits_cells: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            anchor: anchor(&set.objectalignment),
            sheet: context.image(owner, &set.image).and_then(|image| Sheet::new(image, &set)),
            name: set.name,
        })
    }
}

/// Its tiles by id, however the version of Tiled wrote them.
fn tiles(set: &mut format::Tileset) -> BTreeMap<u32, format::Tile> {
    let mut tiles: BTreeMap<_, _> = match std::mem::take(&mut set.tiles) {
        Tiles::List(list) => list.into_iter().map(|tile| (tile.id, tile)).collect(),
        Tiles::ById(all) => {
            all.into_iter().filter_map(|(id, it)| Some((id.parse().ok()?, it))).collect()
        }
    };
    for (id, properties) in std::mem::take(&mut set.tileproperties) {
        if let Ok(id) = id.parse() {
            tiles.entry(id).or_default().properties = properties;
        }
    }
    tiles
}

impl Sheet {
    fn new(image: Image, set: &format::Tileset) -> Option<Self> {
        let format::Tileset { margin, spacing, .. } = *set;
        // Before Tiled 0.15 only the image's width tells.
        let room =
            set.image.imagewidth.unwrap_or_default() - f64::from(margin) + f64::from(spacing);
        let fitting = (room / (set.tilewidth + f64::from(spacing))) as u32;
        let columns = [set.columns, fitting].into_iter().find(|&count| count > 0)?;
        Some(Self { image, columns, margin, spacing })
    }

    /// The corner of a tile of this `size`.
    pub(super) fn corner(&self, id: u32, size: Point) -> Point {
        let cell = [id % self.columns, id / self.columns].map(f64::from);
        [0, 1].map(|axis| {
            f64::from(self.margin) + cell[axis] * (size[axis] + f64::from(self.spacing))
        })
    }
}

impl Tile {
    fn new(tile: &format::Tile, owner: &Path, context: &mut Context<'_, '_>) -> Self {
        let drawn = tile.objectgroup.objects.iter();
        let collision = drawn.filter_map(|drawn| collision_shape(drawn, owner, context)).collect();
        let class = if tile.class.is_empty() { &tile.kind } else { &tile.class };
        let image = context.image(owner, &tile.image);
        let picture = image.as_ref().and_then(|it| it.path.file_stem()).unwrap_or_default();
        let picture = picture.to_string_lossy().into_owned();
        let format::Image { imagewidth, imageheight, .. } = tile.image;
        Self {
            tags: Tags { picture, ..context.classes.tags(class, &tile.properties) },
            image,
            corner: [tile.x, tile.y],
            size: tile.width.or(imagewidth).zip(tile.height.or(imageheight)).map(Point::from),
            collision,
        }
    }
}

/// A shape on a tile, which can have a template as any object can.
fn collision_shape(
    own: &format::Object,
    owner: &Path,
    context: &mut Context<'_, '_>,
) -> Option<Outline> {
    let template = own
        .template
        .as_ref()
        .map(|it| format::read(&context.files.beside(owner, it), context.files));
    let base = match template {
        Some(Ok(format::Template { object, .. })) => object,
        Some(Err(error)) => {
            context.report.warn(format!("a collision shape is left out: {error}"));
            return None;
        }
        None => format::Object::default(),
    };
    let whole = outline::over(own, &base);
    let shape = outline::upright(&whole)?.mapped(outline::placer(&whole, [0.0; 2]));
    let class = outline::class(own, &base).map_or("", String::as_str);
    let [mut tags, over] = [&base, own].map(|it| context.classes.tags(class, &it.properties));
    tags.properties.extend(over.properties);
    Some(Outline { shape, tags })
}

fn anchor(alignment: &str) -> Point {
    if matches!(alignment, "" | "unspecified") {
        return [0.0, 1.0];
    }
    [("left", "right"), ("top", "bottom")].map(|(near, far)| {
        match (alignment.contains(near), alignment.contains(far)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        }
    })
}
