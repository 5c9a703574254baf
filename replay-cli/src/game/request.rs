use std::path::{Path, PathBuf};

use foothold::level::Level;
use foothold::sim::{Platformer, Setup};
use foothold_import::Request as MapRequest;

use super::Error;
use crate::load::{self, Loaded};
use crate::output::note;

/// The match that a command asks a game to [build](crate::Tools::build).
#[derive(Debug)]
pub struct Request {
    /// Never empty.
    levels: Vec<String>,
    setup: Setup,
    /// By name, so that a level that is used twice is read and remarked on once.
    loaded: Vec<(String, Loaded)>,
    files: Vec<PathBuf>,
}

impl Request {
    /// A match on one `level`.
    pub fn new(level: impl Into<String>, setup: Setup) -> Self {
        Self::of_stages(vec![level.into()], setup)
    }

    pub(crate) fn of_stages(levels: Vec<String>, setup: Setup) -> Self {
        Self { levels, setup, loaded: Vec::new(), files: Vec::new() }
    }

    /// The level argument, as the user wrote it. What it means is up to the game.
    pub fn level(&self) -> String {
        self.levels[0].clone()
    }

    /// The number of players, the seed and the profiles.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Replaces the setup, say to give each player a default profile.
    pub fn set_setup(&mut self, setup: Setup) {
        self.setup = setup;
    }

    /// The platformer on that level with that setup. Where a command is given several levels, each
    /// is a stage.
    ///
    /// # Errors
    ///
    /// If a level does not [`load`](Self::load), or does not suit the setup.
    pub fn platformer(&mut self) -> Result<Platformer, Error> {
        let stages = self.levels.clone().into_iter().map(|name| self.load(name));
        Ok(Platformer::with_stages(stages.collect::<Result<_, _>>()?, self.setup.clone())?)
    }

    /// A level file, a Tiled map, an LDtk project or one of Foothold's built-in levels.
    ///
    /// # Errors
    ///
    /// If there is none, or it is wrong. The error shows the line at fault.
    pub fn load(&mut self, name: impl AsRef<str>) -> Result<Level, Error> {
        let name = name.as_ref();
        if let Some((_, known)) = self.loaded.iter().find(|(known, _)| known == name) {
            return Ok(known.level.clone());
        }
        let loaded = load::level_noting_files(name, &mut self.files).map_err(Error)?;
        let level = loaded.level.clone();
        self.loaded.push((name.to_owned(), loaded));
        Ok(level)
    }

    /// A text file of the game's own. `play --watch` watches it, and no command writes over it.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not UTF-8.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<String, Error> {
        self.files.push(path.as_ref().to_owned());
        load::text(path.as_ref()).map_err(Error)
    }

    /// The levels that building it loaded.
    pub(crate) fn loaded(&self) -> impl Iterator<Item = &Loaded> {
        self.loaded.iter().map(|(_, loaded)| loaded)
    }

    /// Prints the warnings of those levels, and returns them.
    pub(crate) fn warn(&self) -> Vec<String> {
        let warnings: Vec<_> = self.loaded().flat_map(|it| it.warnings.clone()).collect();
        warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        warnings
    }

    /// Prints the warnings of those that are maps: no one has seen what an import had to guess.
    pub(super) fn warn_of_maps(&self) {
        let maps = self.loaded.iter().filter(|(name, _)| MapRequest::new(name).is_map());
        maps.flat_map(|(_, map)| &map.warnings).for_each(|it| note(format_args!("warning: {it}")));
    }

    /// All that building it read or looked for, even if it failed.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
