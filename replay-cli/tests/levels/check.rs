//! `check`, and how a faulty level or script is shown.

use foothold::level::Level;
use serde_json::json;

use crate::common::Folder;

const ROOM: &str = "tiles = '''\n.P.\n##/\n'''\n";

#[test]
fn every_built_in_level_is_free_of_warnings() {
    for name in Level::built_in_names() {
        assert_eq!(Folder::new().json(&format!("check {name}"))["warnings"], json!([]), "{name}");
    }
}

#[test]
fn a_warning_has_its_line_and_fails_only_a_strict_check() {
    let folder = Folder::with("a.toml", format!("{ROOM}[[platform]]\nat = [0, 18]\nsize = [8, 8]"));
    let warnings = ["a.toml:5:1: platform \"p0\" is buried in other solids"];
    let result = folder.json("check a.toml");
    assert_eq!((&result["ok"], &result["warnings"]), (&json!(true), &json!(warnings)));
    assert_eq!([&result["solid_tiles"], &result["platforms"], &result["spawns"]], [3, 1, 1]);
    assert_eq!(folder.run("check a.toml --strict").status, Some(1));
}

#[test]
fn rules_2_is_mentioned_in_a_note_that_is_no_warning() {
    let folder = Folder::with("old.toml", ROOM).and("new.toml", format!("rules = 2\n{ROOM}"));
    let run = folder.run("check old.toml --strict");
    assert!(run.status == Some(0) && run.stderr.contains("`rules = 2`"), "{}", run.stderr);
    assert_eq!(folder.json("check old.toml")["warnings"], json!([]));
    assert_eq!(folder.json("check new.toml")["notes"], json!([]));
}

#[test]
fn a_fault_is_shown_on_its_line_of_its_file() {
    let folder = Folder::with("a.toml", format!("include = ['lib/p.toml']\n{ROOM}"))
        .and("lib/p.toml", "[player]\n\tgravty = 5 # é");
    folder.refuses("check a.toml", &["p.toml:2:2", "gravty = 5 # é", "did you mean `gravity`?"]);
}

#[test]
fn a_file_cannot_steer_the_terminal() {
    for text in ["\"\\u001b[2J\" = 1", "name = \x1b[2J", "[[platform]]\npreset = \"\\u001b\""] {
        let run = Folder::with("a.toml", text).run("check a.toml");
        assert_eq!(run.status, Some(2));
        assert!(!run.stderr.contains('\x1b') && run.stderr.contains("\\u{1b}"), "{}", run.stderr);
    }
}

#[test]
fn a_missing_level_suggests_what_was_meant() {
    let folder = Folder::with("cave.toml", ROOM);
    folder.refuses("check gantlet", &["did you mean `gauntlet`?"]);
    folder.refuses("check cave", &["did you mean `cave.toml`?"]);
    folder.refuses("check gone.toml", &["cannot read gone.toml"]);
}

#[test]
fn a_wrong_script_is_shown_on_its_line() {
    let record = "record arena --script s.txt -o out.fhr";
    let folder = Folder::with("s.txt", "\u{feff}# départ\r\n30\tright | jmup\r\n");
    folder.refuses(record, &["s.txt:2:12", "30 right | jmup", "did you mean `jump`?"]);
    folder.and("s.txt", b"1 -\n# d\xe9part").refuses(record, &["s.txt", "line 2 is not UTF-8"]);
}
