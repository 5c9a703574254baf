//! Input scripts.

use foothold::math::{Angle, Fx};
use foothold::sim::{Input, Script};

const CLEAN: &str =
    "# ticks  player 0 | player 1\n2 right | -\n1 right jump | left\n1 grapple aim=45\n";

#[test]
fn each_line_is_held_for_its_ticks_and_a_missing_column_holds_nothing() {
    let script = Script::parse(CLEAN).unwrap();
    let (right, hook) = (Input::RIGHT, Input::grapple(Angle::from_degrees(Fx::int(45))));
    let expected = [
        [right, Input::NONE],
        [right, Input::NONE],
        [right | Input::JUMP, Input::LEFT],
        [hook, Input::NONE],
    ];
    assert_eq!(script.inputs().collect::<Vec<_>>(), expected);
    assert_eq!((script.players(), script.ticks()), (2, 4));
}

#[test]
fn a_script_as_people_save_it_reads_like_a_clean_one() {
    let saved = [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(" | ", "|"),
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', " # été | 1\n\n  ").trim_end().to_owned(),
    ];
    for text in saved {
        assert_eq!(text.parse(), Script::parse(CLEAN), "{text:?}");
    }
}

#[test]
fn an_aim_counts_only_with_the_grapple_and_every_aim_reads_back_as_it_prints() {
    let held =
        |words: &str| Script::parse(&format!("1 {words}")).unwrap().inputs().next().unwrap()[0];
    assert_eq!(held("aim=10 left"), Input::LEFT);
    assert_eq!([held("grapple aim=90"), held("aim=-270 grapple")], [Input::GRAPPLE; 2]);
    for input in (0..=255).map(|steps| Input::grapple(Angle::from_steps(steps)) | Input::UP) {
        assert_eq!(held(&input.to_string()), input);
    }
}

#[test]
fn a_long_wait_takes_no_memory() {
    let script = Script::parse("4000000000 left").unwrap();
    assert_eq!((script.ticks(), script.inputs().next()), (4_000_000_000, Some(&[Input::LEFT][..])));
}

#[test]
fn a_wrong_line_gets_its_place_and_a_suggestion() {
    let cases = [
        ("1 -\n\n2 left | rigth", "line 3, column 10", "did you mean `right`?"),
        ("1 left,jump", "line 1, column 3", "put spaces between"),
        ("1 zzz", "line 1, column 3", "the inputs are left, right"),
        ("right 30", "line 1, column 1", "`right` is not a number of ticks"),
        (" 1.5 right", "line 1, column 2", "a whole number"),
        ("-3 right", "line 1, column 1", "a whole number"),
        ("1 grapple aim=NaN", "line 1, column 11", "is not an aim"),
        ("1 aim=1 aim=2", "line 1, column 9", "already has an aim"),
        ("1 -|-|-|-|-|-|-|-|-", "line 1, column 19", "at most 8 players"),
        ("4000000000 -\n4000000000 -", "line 2, column 1", "at most 4294967295 ticks"),
        ("1 left # a\r2 right", "line 1, column 11", "carriage return"),
        ("# nothing\n", "line 1, column 1", "no inputs"),
    ];
    for (text, place, words) in cases {
        let error = Script::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{place}: ")) && error.contains(words), "{error}");
    }
}

#[test]
fn a_stray_bar_still_adds_its_player_and_is_warned_of() {
    let places = |text| {
        let script = Script::parse(text).unwrap();
        let places: Vec<_> = script.warnings().map(|it| (it.line(), it.column())).collect();
        (script.players(), places)
    };
    assert_eq!(places("5 left\n30 right |\n2 - | # rest"), (2, vec![(2, 10)]));
    assert_eq!(places("30 | right | left |"), (4, vec![(1, 4), (1, 19)]));
    assert_eq!(places("30 right || left"), (3, vec![(1, 10)]));
    for meant in ["30 right | -", "30 right |\n5 | left"] {
        assert_eq!(places(meant), (2, vec![]));
    }
    assert_eq!(places("30"), (1, vec![]));
    assert_eq!(Script::parse("30 right |"), Script::parse("30 right | -"));
}
