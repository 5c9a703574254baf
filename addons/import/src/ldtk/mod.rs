//! LDtk projects.

mod entity;
mod format;
mod grid;
mod pictures;

use std::collections::BTreeSet;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::art::{self, Gallery};
use crate::error::{ImportError, Result, ensure, fault};
use crate::files::Files;
use crate::map::{self, Content, GridKind, Map, Properties, Tags};
use crate::report::Report;
use crate::text::listed;
use entity::Neighbours;
use format::{Definitions, Layer, Level, World};
use pictures::Painter;

pub(crate) struct Project {
    defs: Definitions,
    grid_size: f64,
    levels: Vec<Level>,
    /// Of each level. One that an earlier level has too is `WORLD/LEVEL`.
    names: Vec<String>,
}

impl Project {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let format::Project { defs, levels, mut worlds, default_grid_size } = parse(text)?;
        worlds.insert(0, World { identifier: String::new(), levels });
        let (mut levels, mut names, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
        for world in worlds {
            for level in world.levels {
                let (name, world) = (level.identifier.clone(), &world.identifier);
                names.push(if taken.insert(name.clone()) {
                    name
                } else {
                    format!("{world}/{name}")
                });
                levels.push(level);
            }
        }
        ensure!(!levels.is_empty(), "the project has no levels");
        Ok(Self { defs, grid_size: default_grid_size, levels, names })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Reads the level called `wanted`, or else the first, of the project at `path`.
    pub(crate) fn read(
        &self,
        path: &Path,
        wanted: Option<&str>,
        files: &mut Files<'_>,
        report: &mut Report,
    ) -> Result<Map> {
        let (mut level, external) =
            (&self.levels[wanted.map_or(Ok(0), |name| self.find(name))?], &mut None);
        let others = self.levels.iter().filter(|it| it.iid != level.iid);
        let others = others.map(|it| (it.iid.as_str(), it.identifier.as_str())).collect();
        let mut neighbours = Neighbours { names: others, report };
        if let Some(relative) = &level.external_rel_path {
            let path = files.beside(path, relative);
            let text = files.text(&path)?;
            level = external.insert(parse(&text).map_err(|it| it.within(path.display()))?);
        }
        let mut painter = Painter { path, files, defs: &self.defs, gallery: Gallery::default() };
        painter.backdrop(level);
        // LDtk lists layers from front to back, and the level keeps that order.
        let written = level.layer_instances.as_deref().unwrap_or_default();
        let layers = written.iter().rev().map(|it| self.layer(it, &mut painter, &mut neighbours));
        let mut layers = layers.collect::<Result<Vec<_>>>()?;
        layers.reverse();
        let main_grid = written.iter().find(|layer| layer.kind == "IntGrid").or(written.first());
        let fields = level.field_instances.iter();
        let properties =
            fields.map(|it| (it.identifier.clone(), neighbours.value(it, "the level")));
        Ok(Map {
            name: level.identifier.clone(),
            cell: [main_grid.map_or(self.grid_size, |layer| layer.grid_size); 2],
            size: [level.px_wid, level.px_hei],
            tags: Tags::new([], properties.collect()),
            layers,
            art: art::Art { background: art::colour(&level.bg_colour), ..painter.gallery.art },
        })
    }

    fn find(&self, wanted: &str) -> Result<usize> {
        let exact = self.names().position(|name| name == wanted);
        let alike = || self.names().position(|name| map::is_same_name(name, wanted));
        exact.or_else(alike).ok_or_else(|| {
            let help = format!("its levels are {}", listed(self.names()));
            fault!("the project has no level {wanted:?}").suggesting(help)
        })
    }

    fn layer(
        &self,
        layer: &Layer,
        painter: &mut Painter<'_, '_>,
        neighbours: &mut Neighbours<'_>,
    ) -> Result<map::Layer> {
        ensure!(layer.grid_size >= 1.0, "layer {:?} has no grid size", layer.identifier);
        let mut look = painter.layer(layer);
        let content = match layer.kind.as_str() {
            "IntGrid" => Content::Grid(grid::values(layer, &self.defs)?),
            "AutoLayer" => Content::Grid(grid::tiles(layer, &self.defs, GridKind::Automatic)),
            "Entities" => {
                let objects = layer.entity_instances.iter().map(|written| {
                    let def =
                        self.defs.entities.iter().find(|it| it.identifier == written.identifier);
                    let (mut object, first) =
                        (entity::read(written, def, layer, neighbours), look.sprites.len());
                    look.sprites.extend(painter.entity(written, def, object.shape.bounds()));
                    object.sprites = first..look.sprites.len();
                    object
                });
                Content::Objects(objects.collect())
            }
            _ => Content::Grid(grid::tiles(layer, &self.defs, GridKind::Pictures)),
        };
        let art = painter.gallery.art.layers.len();
        painter.gallery.art.layers.push(look);
        Ok(map::Layer {
            tags: vec![Tags::new([layer.identifier.clone()], Properties::new())],
            content,
            art,
        })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(ImportError::new)
}
