//! The bytes of states and levels.

use std::collections::BTreeSet;

use foothold::Game;
use foothold::codec::{DecodeErrorKind, Decoder, Encoder};
use foothold::game::{Checksum, Digest, Manifest};
use foothold::level::Level;
use foothold::math::Rect;
use foothold::replay::diff_fields;
use foothold::sim::*;

use crate::generate;
use crate::support::*;

fn bytes(run: &Run) -> Vec<u8> {
    let mut out = Encoder::new();
    run.game.encode_state(&run.state, &mut out);
    out.into_bytes()
}

fn decode(game: &Platformer, bytes: &[u8]) -> Option<State> {
    let mut sections = Decoder::new(bytes);
    game.decode_state(&mut sections).ok().filter(|_| sections.finish().is_ok())
}

/// A state that has every section.
fn busy() -> Run {
    let zone = |kind| format!("[[zone]]\nkind = '{kind}'\nat = [0, -30]\nsize = [16, 30]\n");
    let mut run = Run::with(
        &[
            "[profiles.other]\ngravity = 900",
            &platform("a", [-50.0, 0.0, 100.0, 8.0], "crumble.time_before_crumble = 5"),
            &platform(
                "b",
                [-50.0, -90.0, 100.0, 8.0],
                "grapple_sides = 15\ncrumble.crumble_time = 1",
            ),
            &(zone("goal") + &zone("checkpoint")),
            &spawn(0.0, 0.0),
        ],
        Setup::new(2),
    );
    run.edit(|world| {
        world.spawn_body(Rect::new(at(20.0, -40.0), at(8.0, 8.0)), world.view().falling())
    })
    .unwrap();
    run.edit(|world| world.random(6));
    run.hold(Input::GRAPPLE | JUMP, 3);
    run
}

#[test]
fn every_bit_of_a_state_is_hashed_and_shown_or_refused() {
    let run = busy();
    let (clean, mut paths) = (bytes(&run), BTreeSet::new());
    for bit in 0..clean.len() * 8 {
        let mut changed = clean.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let Some(mut state) = decode(&run.game, &changed) else { continue };
        assert_ne!(
            Checksum::of(&run.game, &state),
            Checksum::of(&run.game, &run.state),
            "bit {bit}"
        );
        let fields =
            diff_fields(&run.game.describe_state(&state), &run.game.describe_state(&run.state));
        assert!(!fields.is_empty(), "bit {bit} does not show in a trace");
        paths.extend(fields.into_iter().map(|field| field.path().to_owned()));
        for _ in 0..20 {
            run.game.step(&mut state, &[Some(Input::GRAPPLE | RIGHT | UP); 2], &mut Vec::new());
        }
    }
    let player = serde_json::to_value(run.game.describe_state(&run.state)).unwrap();
    for key in player["players"][0].as_object().unwrap().keys() {
        let changed =
            |path: &String| path.starts_with("players") && path.contains(&format!("].{key}"));
        assert!(paths.iter().any(changed), "no bit changes {key}");
    }
}

#[test]
fn cut_state_is_refused_or_is_another_state() {
    let run = busy();
    let clean = bytes(&run);
    assert_eq!(decode(&run.game, &clean).as_ref(), Some(&run.state));
    assert!(
        (0..clean.len())
            .all(|length| decode(&run.game, &clean[..length]).as_ref() != Some(&run.state))
    );
}

#[test]
fn state_has_the_documented_bytes_and_nothing_for_unused_mechanics() {
    let mut run = Run::new(&[&floor(), &spawn(1.0, 0.0)]);
    run.step(LEFT);
    let clock: &[&[u8]] = &[&[1, 10, 0, 0, 0], &1_u32.to_le_bytes(), &1_u32.to_le_bytes(), &[0, 0]];
    let player: &[&[u8]] = &[
        &[2, 40, 0, 0, 0],
        &0x8000_i64.to_le_bytes(),
        &(-24_i64 << 16).to_le_bytes(),
        &(-0x8000_i32).to_le_bytes(),
        &[0; 4],
        &[0; 4],
        &[1, 0, 0, 1],
        &[6, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert_eq!(bytes(&run), [clock, player].concat().concat());
}

#[test]
fn section_from_a_newer_release_is_unsupported_not_skipped() {
    let run = busy();
    let newer = [bytes(&run), vec![99, 1, 0, 0, 0, 7]].concat();
    let error = run.game.decode_state(&mut Decoder::new(&newer)).unwrap_err();
    assert_eq!(
        (error.kind(), error.offset()),
        (DecodeErrorKind::Unsupported, Some(newer.len() - 6))
    );
}

#[test]
fn stored_level_comes_back_whole() {
    let entity = "[[entity]]\nclass = 'coin'\nat = [1, 2]\nproperties = { a = [1.5, { b = 'c' }], d = true }";
    let with_entity = level(&format!("name = 'Été'\n[profiles.x]\n{entity}\n{}", spawn(0.0, 0.0)));
    let levels = (0..20).map(|seed| Level::new(generate::level(seed)).unwrap());
    let game =
        Platformer::with_stages(levels.chain([with_entity]).collect(), Setup::new(3).with_seed(7))
            .unwrap();
    let loaded: Platformer = Manifest::of(&game).load().unwrap();
    assert!(loaded.stages().iter().map(Level::def).eq(game.stages().iter().map(Level::def)));
    assert_eq!(loaded.setup(), game.setup());
}

#[test]
fn digest_leaves_out_the_name_and_the_setup_but_not_the_tuning() {
    let digest = |text: &str, setup| Digest::of(&Run::with(&[text, &spawn(0.0, 0.0)], setup).game);
    let plain = digest("", Setup::new(1));
    assert_eq!(digest("name = 'Other'", Setup::new(2).with_seed(5)), plain);
    assert_eq!(digest("[player]\ngravity = 1200.0", Setup::new(1)), plain);
    assert_ne!(digest("[player]\ngravity = 1200.001", Setup::new(1)), plain);
}
