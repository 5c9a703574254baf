//! The bytes of a level in a replay, written out from `docs/platformer-format.md`.

use foothold::Game;
use foothold::codec::Encoder;
use foothold::level::Level;
use foothold::replay::{Ending, Limits, RecordOptions, Recorder, Replay};
use foothold::sim::{Platformer, Setup};

use crate::mechanics::EVERY_NEW_KEY;

/// A number of 65536ths, which is short on the wire: twice its value, in one byte.
fn bits(count: u8) -> f64 {
    f64::from(count) / 65536.0
}

/// The tag and body of each section of the level.
fn sections(text: &str) -> Vec<(u8, Vec<u8>)> {
    let game = Platformer::new(Level::from_toml(text).unwrap(), Setup::new(1)).unwrap();
    let mut out = Encoder::new();
    game.encode_content(&mut out);
    // Past the count of stages, and the head of the one stage.
    let (mut rest, mut found) = (&out.as_bytes()[11..], Vec::new());
    while let Some((&[tag, length @ ..], after)) = rest.split_first_chunk::<5>() {
        let body;
        (body, rest) = after.split_at(u32::from_le_bytes(length) as usize);
        found.push((tag, body.to_vec()));
    }
    found
}

#[test]
fn records_of_the_first_release_keep_their_bytes() {
    let [a, b, c, d, e] = [1, 2, 3, 4, 5].map(bits);
    let numbers = "run_speed jump_speed gravity max_fall_speed acceleration deceleration \
        air_control jump_cut apex_gravity apex_speed corner_correction wall_slide_speed \
        wall_jump_reach climb_speed max_platform_momentum grapple_range min_rope_length reel_speed \
        swing_acceleration";
    let numbers = numbers.split(' ').zip(1..).map(|(key, n)| format!("{key} = {}\n", bits(n)));
    let text = format!(
        "tiles = '#-/\\H^ CG'\n\
         spawn = [{{ at = [{a}, -100], facing = 'left' }}]\n\
         zone = [{{ id = 'z', kind = 'ladder', at = [{a}, {b}], size = [{c}, {d}] }}]\n\
         entity = [{{ class = 'e', at = [{a}, {b}], size = [{c}, {d}], properties.k = [true, {e}, 't'] }}]\n\
         [[platform]]\nid = 'p'\nat = [{a}, {b}]\nsize = [{c}, {d}]\none_way = true\ngrapple_sides = 9\n\
         move = {{ path = 'circle', offset = [{a}, {b}], speed = {c}, progress = {d}, easing = true, wait = 7 }}\n\
         crumble = {{ time_before_crumble = 1, crumble_time = 2, respawn_time = 3, trigger = 'timer', phase = 4 }}\n\
         [profiles.q]\n\
         [player]\nsize = [1, 2]\ncoyote_time = 1\njump_buffer = 2\nwall_jump_lock = 3\nrespawn_delay = 4\n\
         wall_jump_speed = [{a}, {b}]\nslope_snap = false\n{}",
        numbers.collect::<String>()
    );
    let tuning = [
        &[252, 0, 0, 2, 0, 252, 0, 0, 4, 0][..],
        &[2, 4, 6, 8, 10, 12, 14, 16, 18, 20],
        &[1, 0, 2, 0, 22, 24, 2, 4, 26, 3, 0],
        &[1, 28, 0, 30, 4, 0, 32, 34, 36, 38],
    ]
    .concat();
    let runs = [(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (7, 7), (8, 8)];
    let platform = [
        &[1, 1, b'p', 2, 4, 6, 8, 1, 9][..],
        &[1, 2, 2, 4, 1, 6, 8, 1, 7, 0],
        &[1, 1, 0, 2, 0, 3, 0, 2, 4, 0],
    ];
    let expected = [
        (1, vec![0]),
        (2, vec![1]),
        (3, vec![60, 16, 0, 0]),
        (4, tuning.clone()),
        (5, [&[8][..], &runs.map(|(column, tile)| [0, column, 1, tile]).concat()].concat()),
        (6, [&[1, 1, b'q'][..], &tuning].concat()),
        (7, vec![1, 2, 252, 255, 255, 199, 0, 0]),
        (8, platform.concat()),
        (9, vec![1, 1, b'z', 3, 2, 4, 6, 8]),
        (10, vec![1, 1, b'e', 2, 4, 6, 8, 1, 1, b'k', 3, 3, 0, 1, 1, 10, 2, 1, b't']),
    ];
    assert_eq!(sections(&text), expected);
}

#[test]
fn each_addition_has_a_section_that_is_left_out_while_unused() {
    let tags = |text| sections(text).into_iter().map(|(tag, _)| tag).filter(|&tag| tag > 10);
    assert_eq!(tags(EVERY_NEW_KEY).collect::<Vec<_>>(), (11..=20).collect::<Vec<_>>());
    let idle = "wrap = [false, false]\nclass = ''\nspawn = [{}]\nplayer.air_jumps = 0\n\
        platform = [{ at = [99, 0], surface.friction = 1, move.trigger = 'always' }]";
    assert_eq!(tags(idle).count(), 0);
}

#[test]
fn every_addition_survives_a_replay() {
    let game = Platformer::new(Level::from_toml(EVERY_NEW_KEY).unwrap(), Setup::new(1)).unwrap();
    let recorder = Recorder::new(&game, Vec::new(), &RecordOptions::default()).unwrap();
    let bytes = recorder.finish(&game, &game.start(), Ending::Stopped).unwrap();
    let replay = Replay::<Platformer>::open(&bytes[..], Limits::default()).unwrap();
    assert_eq!(replay.game().stages()[0].def(), game.stages()[0].def());
}
