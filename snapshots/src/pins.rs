//! Lists that pin a result to each name, one to a line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use foothold::Game;
use foothold::replay::{self, Info, Limits, VerifyOptions};
use foothold::rules::{PlatformerGame, PlatformerRules, SerdeGame, SerdeRules};
use foothold::sim::Platformer;

use crate::armoury::Armoury;
use crate::short_ways::{Hoard, Orbit};
use crate::workshop::Workshop;
use crate::{Result, names};

/// In each folder of replays: the status, last tick and last checksum of each.
pub const CHECKSUMS: &str = "checksums.txt";
/// In the released folder: the digest of each built-in level and level file.
pub const DIGESTS: &str = "digests.txt";

/// Results by name.
pub type Pins = BTreeMap<String, String>;

/// Verifies every replay in `folder`.
///
/// # Errors
///
/// If a file cannot be read.
pub fn checksums(folder: &Path) -> Result<Pins> {
    let pin = |name: String| Ok((name.clone(), checksum(&fs::read(folder.join(name))?)?));
    names(folder, ".fhr")?.into_iter().map(pin).collect()
}

fn checksum(bytes: &[u8]) -> io::Result<String> {
    match Info::read(bytes, Limits::default()) {
        Ok(info) if info.manifest.game_id() == Workshop::ID => checksum_as::<Workshop>(bytes),
        Ok(info) if info.manifest.game_id() == Armoury::ID => checksum_as::<Armoury>(bytes),
        Ok(info) if info.manifest.game_id() == Hoard::ID => {
            checksum_as::<PlatformerGame<Hoard>>(bytes)
        }
        Ok(info) if info.manifest.game_id() == Orbit::ID => checksum_as::<SerdeGame<Orbit>>(bytes),
        _ => checksum_as::<Platformer>(bytes),
    }
}

fn checksum_as<G: Game>(bytes: &[u8]) -> io::Result<String> {
    let verdict = replay::verify::<G>(bytes, &VerifyOptions::default())?;
    let checksum = verdict.checksum.map_or("none".to_owned(), |checksum| checksum.to_string());
    Ok(format!("{:<10} {:>6}  {checksum}", verdict.status, verdict.ticks))
}

/// Loads each built-in level, and each level file in `folder`.
///
/// # Errors
///
/// If one does not load.
#[cfg(feature = "host")]
pub fn digests(folder: &Path) -> Result<Pins> {
    use foothold::{game::Digest, level::Level, sim::Setup};

    let mut levels = Vec::new();
    for name in Level::built_in_names() {
        levels.push((name.to_owned(), crate::recipes::built_in(name)?));
    }
    for name in names(folder, ".toml")? {
        levels.push((name.clone(), Level::load(folder.join(name))?));
    }
    let digest = |level| Platformer::new(level, Setup::new(1)).map(|game| Digest::of(&game));
    levels.into_iter().map(|(name, level)| Ok((name, digest(level)?.to_string()))).collect()
}

/// Reads a list. One that does not exist is empty.
///
/// # Errors
///
/// If it cannot be read.
pub fn read(list: &Path) -> Result<Pins> {
    let text = if list.try_exists()? { fs::read_to_string(list)? } else { String::new() };
    let pins = text.lines().filter_map(|line| line.split_once(' '));
    Ok(pins.map(|(name, result)| (name.to_owned(), result.trim().to_owned())).collect())
}

/// The text of a list.
pub fn text(pins: &Pins) -> String {
    pins.iter().map(|(name, result)| format!("{name:<17} {result}\n")).collect()
}

/// Requires what was `found` to be just what `list` pins.
///
/// # Errors
///
/// With a line for each name that differs or is on one side only, or if nothing was found.
pub fn check(list: &Path, found: &Pins) -> Result<()> {
    let pinned = read(list)?;
    let mut faults = String::new();
    for name in pinned.keys().chain(found.keys()).collect::<BTreeSet<_>>() {
        let [pinned, found] = [&pinned, found].map(|it| it.get(name).map_or("nothing", |it| it));
        if pinned != found {
            faults += &format!("\n  {name}: pinned `{pinned}`, found `{found}`");
        }
    }
    if found.is_empty() {
        faults += "\n  there is nothing to check";
    }
    if faults.is_empty() { Ok(()) } else { Err(format!("{}:{faults}", list.display()).into()) }
}
