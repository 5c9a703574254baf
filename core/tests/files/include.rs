//! Levels of several files.

use std::fs;
use std::io::ErrorKind;

use foothold::level::{Level, LevelFile, LoadError, LoadErrorKind};
use tempfile::TempDir;

use crate::{SPAWN, def, place};

/// Loads `level.toml`, which is a spawn and then `level`.
fn load(level: &str, others: &[(&str, &[u8])]) -> Result<LevelFile, LoadError> {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    fs::write(folder.path().join("level.toml"), format!("{SPAWN}{level}")).unwrap();
    for (name, content) in others {
        fs::write(folder.path().join(name), content).unwrap();
    }
    LevelFile::load(folder.path().join("level.toml"))
}

#[test]
fn later_files_win_key_by_key_and_a_shared_one_is_read_once() {
    let level = r"include = ['lib/a.toml', 'lib\b.toml']
        player.gravity = 4
        presets.p.move.wait = 4
        platform = [{ preset = 'p' }]";
    let base = b"player = { gravity = 1, run_speed = 1, jump_speed = 1, climb_speed = 1 }\npresets.p.move.speed = 1";
    let others: [(_, &[u8]); 3] = [
        ("lib/base.toml", base),
        ("lib/a.toml", b"include = 'base.toml'\nplayer = { run_speed = 2, jump_speed = 2 }"),
        ("lib/b.toml", b"include = ['../lib/base.toml']\nplayer = { gravity = 3, run_speed = 3 }"),
    ];
    let file = load(level, &others).unwrap();
    let names: Vec<_> = file.files().iter().map(|path| path.file_stem().unwrap()).collect();
    assert_eq!(names, ["level", "a", "base", "b"]);
    let flat = "player = { gravity = 4, run_speed = 3, jump_speed = 2, climb_speed = 1 }
        platform = [{ move = { speed = 1, wait = 4 } }]";
    assert_eq!(file.into_level().def(), &def(flat));
}

#[test]
fn a_fault_in_an_included_file_is_placed_in_that_file() {
    let cases: [(&[u8], _, _); 5] = [
        (b"\npresets.p.size = [0, 1]", "2:18 [0, 1]", "above 0"),
        (b"[[platform]]", "1:3 platform", "an included file has no key"),
        (b"include = ['level.toml']", "1:12 'level.toml'", "includes itself"),
        (b"include = ['gone.toml']", "1:12 'gone.toml'", "cannot read"),
        (b"\n# caf\xe9", "2:6 ", "not UTF-8"),
    ];
    for (content, expected_place, words) in cases {
        let level = "include = ['a.toml']\nplatform = [{ preset = 'p' }]";
        let error = load(level, &[("a.toml", content)]).unwrap_err();
        assert!(error.location().unwrap().file().unwrap().ends_with("a.toml"), "{error}");
        assert_eq!(place(&error), expected_place);
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_missing_file_is_among_those_to_watch() {
    let error = load("include = ['gone.toml']", &[]).unwrap_err();
    assert_eq!(error.kind(), LoadErrorKind::Io(ErrorKind::NotFound));
    assert!(error.files()[1].ends_with("gone.toml"));
}

#[test]
fn an_oversized_file_is_refused_with_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(65 << 20).unwrap();
    let error = Level::load(file.path()).unwrap_err();
    assert!(error.kind() == LoadErrorKind::Limit && error.message().contains("64 MiB"), "{error}");
}

#[test]
fn only_the_levels_own_unused_presets_are_warned_of() {
    let level =
        "include = ['a.toml']\npresets.base = {}\npresets.used.preset = 'base'\npresets.spare = {}
        platform = [{ preset = 'used' }]";
    let file = load(level, &[("a.toml", b"presets.shared = {}")]).unwrap();
    let warnings: Vec<_> =
        file.warnings().map(|(it, place)| (place.line(), it.to_string())).collect();
    assert_eq!(warnings, [(5, "no platform uses the preset `spare`".to_owned())]);
}

#[test]
fn a_level_and_its_includes_load_from_memory() {
    let load = |shared: &str| {
        let level = format!("include = ['../lib/a.toml', '..\\lib/./a.toml']\n{SPAWN}");
        let mut asked = Vec::new();
        let loaded = Level::load_with("levels/cave.toml", |path| {
            asked.push(path.to_owned());
            let files = [("levels/cave.toml", &*level), ("lib/a.toml", shared)];
            let file = files.into_iter().find(|(name, _)| path == std::path::Path::new(name));
            Ok(file.ok_or(ErrorKind::NotFound)?.1.into())
        });
        (loaded, asked.len())
    };
    let (level, reads) = load("\u{feff}player.gravity = 4");
    assert_eq!((level.unwrap().def(), reads), (&def("player.gravity = 4"), 2));
    let missing = load("include = 'b.toml'").0.unwrap_err();
    assert_eq!(missing.kind(), LoadErrorKind::Io(ErrorKind::NotFound));
    let circle = load("include = '../levels/cave.toml'").0.unwrap_err();
    assert!(circle.message().contains("includes itself"), "{circle}");
}

#[test]
fn an_editors_map_names_the_crate_that_loads_it() {
    for map in ["\u{feff}<?xml version='1.0'?>\r\n<map/>", "\n{ \"levels\": [] }"] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("map"), map).unwrap();
        let error = Level::load(folder.path().join("map")).unwrap_err();
        assert!(error.to_string().contains("`foothold-import`"), "{error}");
    }
}
