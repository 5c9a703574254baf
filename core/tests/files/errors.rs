//! A wrong level gets its place, its cause and a suggestion.

use foothold::level::{Level, LoadError, LoadErrorKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{SPAWN, place};

#[track_caller]
fn refusal(text: &str) -> LoadError {
    Level::from_toml(&format!("{SPAWN}{text}")).map(drop).expect_err(text)
}

/// Each case is the text from line 2, the place of its fault, and a part of the message.
#[track_caller]
fn assert_refused(kind: LoadErrorKind, cases: &[(&str, &str, &str)]) {
    for &(text, expected_place, words) in cases {
        for text in [text.to_owned(), text.replace('\n', "\r\n")] {
            let error = refusal(&text);
            assert_eq!((error.kind(), &*place(&error)), (kind, expected_place), "{error}");
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn a_misspelt_or_misplaced_key_gets_a_suggestion() {
    let cases = [
        ("[[platforms]]", "2:3 platforms", "did you mean `platform`?"),
        ("[player]\nGravity = 1", "3:1 Gravity", "did you mean `gravity`?"),
        ("profiles.'é'.runspeed = 1", "2:14 runspeed", "did you mean `run_speed`?"),
        ("presets.unused.move.sped = 1", "2:21 sped", "did you mean `speed`?"),
        ("presets.a.at = [0, 0]", "2:11 at", "a preset has no key `at`"),
        ("[[zone]]\nqqq = 1", "3:1 qqq", "choose from `id`, `kind`, `at`, `size`"),
        ("[player]\ntiles = ''", "3:1 tiles", "above the first [table]"),
        ("[[platform]]\nspeed = 1", "3:1 speed", "belongs under [platform.move]"),
    ];
    assert_refused(LoadErrorKind::Key, &cases);
}

#[test]
fn a_key_that_would_do_nothing_is_refused() {
    let cases = [
        ("[[platform]]\nmove.amplitude = 1", "3:6 amplitude", "write path = \"sine\""),
        ("[[platform]]\ncrumble.phase = 1", "3:9 phase", "write trigger = \"timer\""),
        ("presets.a.move.waves = 1\n[[platform]]\npreset = 'a'", "2:16 waves", "does nothing"),
        (
            "presets.a.move.path = 'circle'\n[[platform]]\npreset = 'a'\nmove.loop = true",
            "5:6 loop",
            "`circle`",
        ),
    ];
    assert_refused(LoadErrorKind::Key, &cases);
}

#[test]
fn a_wrong_value_says_what_would_be_right() {
    let cases = [
        ("[[zone]]\nkind = 'gaol'", "3:8 'gaol'", "did you mean `goal`?"),
        (
            "presets.fragile = {}\n[[platform]]\npreset = 'fragil'",
            "4:10 'fragil'",
            "mean `fragile`?",
        ),
        ("presets.a.preset = 'a'", "2:20 'a'", "builds on itself"),
        ("tiles = '''\n...\n.\u{a0}X'''", "4:3 X", "did you mean `#`?"),
        ("tiles = '''\n\t#'''", "3:1 \t", "a tab has no fixed width"),
        ("tiles = \"\"\"\n#\\\n##\"\"\"", "2:9 \"\"\"", "joins two rows"),
        ("tick_rate = 59.5", "2:13 59.5", "a whole number"),
        ("kill_y = '5'", "2:10 '5'", "without quotes"),
        ("kill_y = nan", "2:10 nan", "out of range"),
        ("kill_y = 1e99", "2:10 1e99", "out of range"),
        ("player.coyote_time = -1", "2:22 -1", "0 seconds or more"),
        ("player.size = [1, 2, 3]", "2:15 [1, 2, 3]", "a pair of numbers"),
        ("[[platform]]\ngrapple_sides = 16", "3:17 16", "from 0 to 15"),
        ("[platform]", "2:1 [platform]", "start each one with [[platform]]"),
        ("include = ['a.toml']", "2:12 'a.toml'", "Level::load"),
    ];
    assert_refused(LoadErrorKind::Value, &cases);
}

#[test]
fn a_value_that_the_level_refuses_is_traced_to_where_it_was_written() {
    let cases = [
        ("[[platform]]\n[[platform]]\nmove.speed = 0", "4:14 0", "above 0"),
        (
            "presets.a.move.progress = 2\n[[platform]]\npreset = 'a'\nmove.wait = 1",
            "2:27 2",
            "from 0 to 1",
        ),
        ("[[zone]]\nid = 'z1'\n[[zone]]", "4:1 [[zone]]", "already taken"),
        ("profiles.b.gravity = -1\nprofiles.a = {}", "2:22 -1", "at least 0"),
        ("tiles = '''\n.#\n.P'''", "4:2 P", "inside a solid"),
        ("rules = 99", "2:9 99", "not rules 99"),
    ];
    assert_refused(LoadErrorKind::Level, &cases);
    assert_refused(LoadErrorKind::Limit, &[("[[zone]]\nat = [3e6, 0]", "3:6 [3e6, 0]", "2000000")]);
    assert!(Level::from_toml("").unwrap_err().message().contains("needs a spawn"));
}

#[test]
fn broken_toml_has_a_place() {
    let error = refusal("tiles = \"\"\"\n#\\.\"\"\"");
    assert_eq!((error.kind(), error.location().unwrap().line()), (LoadErrorKind::Syntax, 3));
    assert!(error.suggestion().unwrap().contains("'''"));
    let pasted =
        [("[presets.café]", "in quotes"), ("name =\u{a0}'a'", "no-break"), ("name = “a”", "curly")];
    for (text, advice) in pasted {
        assert!(refusal(text).suggestion().unwrap().contains(advice), "{text}");
    }
    assert_eq!(refusal(&format!("a = {}", "[".repeat(100_000))).kind(), LoadErrorKind::Syntax);
}

#[test]
fn the_excerpt_of_a_long_line_is_short() {
    let error = refusal(&format!("tiles = '{0}?{0}'", ".".repeat(50_000)));
    assert_eq!(place(&error), "2:50010 ?");
    assert!(error.location().unwrap().excerpt().0.len() < 300);
}

#[test]
fn a_preset_cannot_multiply_a_small_file_past_memory() {
    let (points, platforms) = ("[1,1],".repeat(1000), "{preset='a'},".repeat(5000));
    let text = format!(
        "presets.a.move = {{ path = 'waypoints', points = [{points}] }}\nplatform = [{platforms}]"
    );
    assert_eq!(refusal(&text).kind(), LoadErrorKind::Limit);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_slip_anywhere_in_a_level_is_never_a_panic(
        at: prop::sample::Index,
        cut in 0..4_usize,
        typed in "[\\[\\]{}='\"\\\\.,é0-9eP#\r\n-]{0,3}",
    ) {
        let mut text: Vec<char> = include_str!("../../levels/arena.toml").chars().collect();
        let at = at.index(text.len() - cut);
        text.splice(at..at + cut, typed.chars());
        match Level::from_toml(&String::from_iter(text)) {
            Ok(level) => drop(level.warnings()),
            Err(error) => prop_assert!(!place(&error).is_empty()),
        }
    }
}
