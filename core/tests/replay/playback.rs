//! Seeking, traces and summaries.

use foothold::math::{Fx, Random};
use foothold::replay::{Limits, Replay};

use crate::common::Tally;
use crate::support::*;

#[test]
fn seeking_in_any_order_gives_what_playing_through_gives() {
    let inputs = inputs(2, 1500, 1);
    let states = states(&Tally::endless(2), &inputs);
    let samples = [(duel(1500), 0), (desynced_duel(1500, 100), 0), (partial_duel(1500, 77), 77)];
    for (bytes, first) in samples {
        let (replay, mut random) = (open(&bytes), Random::new(1));
        let edges = [first + 1, first + 255, first + 256, first + 257, 1500];
        let anywhere = (0..200).map(|_| first + 1 + random.below(1500 - first));
        for tick in anywhere.chain(edges) {
            let playback = replay.seek(tick);
            assert_eq!((playback.tick(), playback.state()), (tick, &states[tick as usize]));
            assert_eq!(playback.inputs(), inputs[tick as usize - 1]);
            let events = replay.events().iter().filter(|stamped| stamped.tick == tick);
            assert!(events.map(|stamped| &stamped.event).eq(playback.events()), "tick {tick}");
        }
    }
}

#[test]
fn seeking_past_either_end_stops_there() {
    let replay = open(&partial_duel(300, 77));
    assert_eq!((replay.seek(0).tick(), replay.seek(u32::MAX).tick()), (77, 300));
    assert!(!replay.seek(300).advance());
    assert!([0, 77, 301, u32::MAX].iter().all(|&tick| replay.inputs(tick).is_empty()));
}

#[test]
fn a_trace_has_both_ends_of_its_range() {
    let bytes = duel(20);
    let whole = trace(&bytes, ..);
    let lines: Vec<_> = whole.lines().collect();
    assert_eq!(lines.len(), 21);
    assert_eq!(trace(&bytes, 3..=5).lines().collect::<Vec<_>>(), lines[3..=5]);
    assert_eq!(trace(&bytes, 19..500).lines().collect::<Vec<_>>(), lines[19..]);
    assert_eq!(trace(&bytes, 21..), "");
}

#[test]
fn a_states_own_tick_does_not_hide_the_lines() {
    let bytes = record(&Tally::endless(2), &vec![vec![Some(3), None]]);
    let replay = open(&bytes);
    let (checksum, history) = (replay.seek(1).checksum(), replay.seek(1).state().history);
    assert_eq!(
        trace(&bytes, 1..).trim_end(),
        format!(
            "{{\"tick\":1,\"checksum\":\"{checksum}\",\"state_tick\":1,\"scores\":[3,0],\
             \"held\":[3,null],\"history\":{history},\"events\":[{{\"player\":0}}],\
             \"inputs\":[3,null]}}"
        )
    );
}

#[test]
fn a_trace_has_exact_decimals_and_fields_in_declared_order() {
    let (game, inputs) = (Patched(Tally::endless(1)), inputs(1, 2000, 1));
    let replay = Replay::<Patched>::open(&record(&game, &inputs)[..], Limits::default()).unwrap();
    let mut text = Vec::new();
    replay.trace(.., &mut text).unwrap();
    for (line, state) in str::from_utf8(&text).unwrap().lines().zip(states(&game, &inputs)) {
        let x = Fx::from_bits(state.scores[0] as i64);
        assert!(line.contains(&format!(r#"","x":{x},"age":{},"events""#, state.tick)), "{line}");
    }
}

#[test]
fn a_summary_has_every_event_and_only_the_state_that_changed() {
    let inputs = [0, 1, 0, 0, 0].map(|buttons| vec![Some(buttons)]).to_vec();
    let replay = open(&record(&Tally::endless(1), &inputs));
    let [at_0, at_4, at_5] = [0, 4, 5].map(|tick| replay.seek(tick));
    let expected = [
        format!("     0  checksum {}", at_0.checksum()),
        "          state_tick: 0\n          scores: [0]\n          held: [0]".to_owned(),
        "          history: 1\n     2  player=0".to_owned(),
        format!("     4  checksum {}\n          state_tick: 4", at_4.checksum()),
        format!("          scores: [1]\n          history: {}", at_4.state().history),
        format!("     5  checksum {}\n          state_tick: 5", at_5.checksum()),
        format!("          history: {}", at_5.state().history),
        format!("ok: 5 ticks, checksum {}, outcome [1]", at_5.checksum()),
    ];
    assert_eq!(replay.summary(4), expected.join("\n"));
    assert_eq!(replay.summary(0).matches("  checksum").count(), 2, "0 means the ends only");
}
