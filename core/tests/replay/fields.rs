use std::collections::BTreeMap;

use foothold::math::Fx;
use foothold::replay::diff_fields;
use serde::Serialize;
use serde_json::json;

fn shown<T: Serialize>(a: T, b: T) -> Vec<String> {
    diff_fields(&a, &b).iter().map(ToString::to_string).collect()
}

#[derive(Serialize)]
enum Mode {
    Idle,
    Hooked { length: Fx },
    Pair(u8, u8),
    Wrapped(char),
}

#[derive(Serialize)]
struct Player {
    y: Fx,
    mode: Mode,
}

#[test]
fn paths_lead_through_lists_and_enums_in_declared_order() {
    let world = |bits, second| {
        let (y, length) = (Fx::from_bits(bits), Fx::from_bits(-bits));
        let players = [Player { y, mode: Mode::Hooked { length } }, Player { y, mode: second }];
        BTreeMap::from([("players", players)])
    };
    assert_eq!(
        shown(world(65536, Mode::Idle), world((1000 << 16) + 1, Mode::Wrapped('x'))),
        [
            "players[0].y: 1 against 1000.0000152587890625",
            "players[0].mode.Hooked.length: -1 against -1000.0000152587890625",
            "players[1].y: 1 against 1000.0000152587890625",
            r#"players[1].mode: "Idle" against {"Wrapped":"x"}"#,
        ]
    );
    assert_eq!(shown(Mode::Pair(1, 2), Mode::Pair(1, 3)), ["Pair[1]: 2 against 3"]);
    assert!(shown(world(1, Mode::Idle), world(1, Mode::Idle)).is_empty());
}

#[test]
fn a_missing_field_is_not_a_null_one() {
    assert_eq!(
        shown(json!({"a": [1], "gone": null}), json!({"a": [1, 2], "new one": true})),
        [
            "a[1]: nothing against 2",
            "gone: null against nothing",
            r#"["new one"]: nothing against true"#
        ]
    );
}

#[test]
fn states_that_json_cannot_hold_still_diff() {
    let cells = |value| BTreeMap::from([((1, -2), value)]);
    assert_eq!(shown(cells(1), cells(2)), [r#"["[1,-2]"]: 1 against 2"#]);
    assert_eq!(shown([u128::MAX], [u128::MAX - 1]).len(), 1);
    assert_eq!(shown([u64::MAX], [u64::MAX - 1]).len(), 1);
    assert_eq!(
        shown([f64::NAN, 0.0, 0.1, f64::NAN], [f64::NAN, -0.0, 0.2, f64::INFINITY]),
        ["[1]: 0 against -0.0", "[2]: 0.1 against 0.2", r#"[3]: "NaN" against "inf""#]
    );
}

#[test]
fn text_in_a_state_cannot_steer_a_terminal() {
    let lines = shown(json!({"\u{1b}[2J": "\u{9b}2J"}), json!({"\u{1b}[2J": "\u{1b}"}));
    assert_eq!(lines, [r#"["\u{1b}[2J"]: "\u009b2J" against "\u001b""#]);
}
