//! Tiled's projects, which hold the defaults of classes, and its worlds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::format;
use super::properties::{Classes, PropertyList};
use crate::error::{ImportError, Result, fault};
use crate::files::{Files, has_extension};
use crate::report::Report;
use crate::text::listed;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    /// Where classes were kept before Tiled 1.9.
    object_types_file: String,
    property_types: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    #[serde(default, alias = "properties")]
    members: PropertyList,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "it must be a list of object types")]
enum ObjectTypes {
    Json(Vec<Class>),
    Xml(Project),
}

/// The classes of the project that is `named`, or else of the nearest that holds the map, and its path.
pub(super) fn classes(
    map: &Path,
    named: Option<&Path>,
    files: &mut Files<'_>,
    report: &mut Report,
) -> Result<(Classes, Option<PathBuf>)> {
    let found = match named {
        Some(path) => Some((path.to_owned(), format::read(path, files)?)),
        None => nearest(map, files, report),
    };
    let Some((path, mut project)) = found else { return Ok((Classes::default(), None)) };
    if !project.object_types_file.is_empty() {
        match format::read(&files.beside(&path, &project.object_types_file), files) {
            Ok(ObjectTypes::Json(old) | ObjectTypes::Xml(Project { property_types: old, .. })) => {
                project.property_types.splice(..0, old);
            }
            Err(error) => report.warn(format!("the project's object types are left out: {error}")),
        }
    }
    let members = project.property_types.into_iter().map(|it| (it.name, it.members));
    Ok((Classes::new(members.collect()), Some(path)))
}

fn nearest(map: &Path, files: &mut Files<'_>, report: &mut Report) -> Option<(PathBuf, Project)> {
    let map = files.is_disk().then(|| map.canonicalize().ok())??;
    let within = |folder: &Path| {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        paths.filter(|it| has_extension(it, "tiled-project")).collect::<BTreeSet<_>>()
    };
    map.ancestors().skip(1).flat_map(within).find_map(|path| {
        let project: Project = format::read(&path, files)
            .map_err(|error| report.warn(format!("a project's classes are left out: {error}")))
            .ok()?;
        let holds =
            |folder| files.beside(&path, folder).canonicalize().is_ok_and(|it| map.starts_with(it));
        let is_its = project.folders.is_empty() || project.folders.iter().any(|it| holds(it));
        is_its.then_some((path, project))
    })
}

/// Why a `.world` file is no level, and what to give instead.
pub(crate) fn world_refusal(text: &str) -> ImportError {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct World {
        maps: Vec<Member>,
        patterns: Vec<Member>,
    }
    #[derive(Deserialize)]
    struct Member {
        #[serde(rename = "fileName", alias = "regexp")]
        name: String,
    }
    let World { maps, patterns } = match format::parse(text) {
        Ok(world) => world,
        Err(error) => return error,
    };
    let kinds = [("", maps), ("the files that match ", patterns)];
    let kinds = kinds.iter().filter(|(_, members)| !members.is_empty());
    let kinds: Vec<_> = kinds
        .map(|(words, members)| format!("{words}{}", listed(members.iter().map(|it| &*it.name))))
        .collect();
    let maps = if kinds.is_empty() { "it has none".to_owned() } else { kinds.join(", and ") };
    fault!("it is a world, and a level is one map")
        .suggesting(format!("give one of its maps: {maps}"))
}
