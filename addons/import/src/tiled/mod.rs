//! Tiled maps, as XML or JSON.

mod context;
mod data;
mod format;
mod gid;
mod layers;
mod object;
mod outline;
mod project;
mod properties;
mod tileset;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use crate::art::{self, Art, Gallery};
use crate::error::{Result, ensure, fault};
use crate::files::Files;
use crate::map::Map;
use crate::report::Report;
use context::Context;
use layers::Reader;
use object::Template;
pub(crate) use project::world_refusal;
use tileset::Tileset;

pub(crate) fn read(
    path: &Path,
    text: &str,
    project: Option<&Path>,
    files: &mut Files<'_>,
    report: &mut Report,
) -> Result<Map> {
    let map: format::Map = format::parse(text)?;
    if let Some(orientation) = map.orientation.filter(|it| it != "orthogonal") {
        return Err(fault!("the map is {orientation}, and only orthogonal maps are levels"));
    }
    let (classes, found) = project::classes(path, project, files, report)?;
    let mut context = Context { files, report, classes, gallery: Gallery::default() };
    let tilesets = map.tilesets.into_iter().map(|set| Tileset::new(set, path, &mut context));
    let mut reader = Reader {
        tilesets: tilesets.collect::<Result<_>>()?,
        context,
        path,
        cell: [map.tilewidth, map.tileheight],
        backwards: ["left", "up"].map(|way| map.renderorder.contains(way)),
        templates: BTreeMap::from([(None, Template::default())]),
        cells_read: 0,
        layers: Vec::new(),
    };
    reader.group(&map.layers, &[], [0.0; 2], &art::Layer::new(""))?;
    ensure!(!reader.layers.is_empty(), "it has no layers: it may be a tileset, not a map");
    let Context { classes, report, gallery, .. } = reader.context;
    let tags = classes.tags(&map.class, &map.properties);
    if let Some(path) = found.filter(|_| project.is_none() && classes.are_used.get()) {
        report.note(format!("the defaults of classes are those in {}", path.display()));
    }
    Ok(Map {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        cell: reader.cell,
        size: [map.width * map.tilewidth, map.height * map.tileheight],
        tags,
        layers: reader.layers,
        art: Art {
            background: art::colour(&map.backgroundcolor),
            parallax_origin: [map.parallaxoriginx, map.parallaxoriginy],
            ..gallery.art
        },
    })
}
