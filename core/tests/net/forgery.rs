//! Datagrams with a valid MAC that no honest peer sends.

use foothold::codec::{Decoder, Encoder};
use foothold::math::Random;
use foothold::net::{End, MatchOptions, PacketFuzzer, Status, fuzz_packets};
use serde::{Deserialize, Serialize};

use crate::common::Tally;
use crate::soak::in_parallel;
use crate::support::*;

const REPORT: u8 = 13;

/// A copy of the layout of the message that carries inputs.
#[derive(Clone, Serialize, Deserialize)]
struct Report {
    round: (u32, u32),
    tick: u32,
    advantage: i16,
    complete: u32,
    committed: u32,
    fingerprint: [u8; 8],
    unheard: u8,
    bad_links: u8,
    goodbye: bool,
    window: u8,
    hold: Option<(u32, u8)>,
    lifted: u32,
    received: u32,
    inputs_after: u32,
    inputs: Vec<u8>,
}

/// Has player 1 of three `forge` each report from now on.
fn forging(mut forge: impl FnMut(&mut Report) + Send + 'static) -> Table {
    let mut table = Table::playing(
        Tally::endless(3),
        link(50, 0),
        &MatchOptions::default().with_last_tick(200),
    );
    table.run_for(SECOND);
    let mut change = move |message: &mut Vec<u8>| {
        let [REPORT, body @ ..] = &message[..] else { return };
        let section = [&[0], &(body.len() as u32).to_le_bytes()[..], body].concat();
        let mut report: Report = Decoder::new(&section).section(0).unwrap();
        forge(&mut report);
        let mut out = Encoder::new();
        out.section(0, &report);
        message.splice(1.., out.as_bytes()[5..].iter().copied());
    };
    table.taps[1].rewrite(move |datagram| reseal(datagram, &mut change));
    table
}

#[test]
fn each_impossible_report_is_refused_and_counted_and_the_others_play_on() {
    let forgeries: [fn(&mut Report); 13] = [
        |report| report.tick = u32::MAX,
        |report| report.tick = 0,
        |report| (report.tick, report.complete) = (report.tick + 90, report.complete + 90),
        |report| report.committed = report.complete + 1,
        |report| report.received += 90,
        |report| report.unheard = 8,
        |report| report.window = 61,
        |report| report.hold = Some((report.tick + 20, 0)),
        |report| report.lifted = u32::MAX,
        |report| report.inputs_after += 90,
        |report| report.inputs.push(1),
        |report| report.inputs = vec![0, 0],
        |report| report.inputs = vec![255; 20],
    ];
    for (index, forge) in forgeries.into_iter().enumerate() {
        let mut table = forging(forge);
        assert_eq!(
            [0, 2].map(|peer| table.end_of(peer)),
            [End::Finished, End::Finished],
            "{index}"
        );
        assert!(table.peers[0].stats().rejected.malformed > 60, "{index}");
        assert_eq!(table.peers[0].checksum(), table.peers[2].checksum());
    }
    let mut honest = forging(|_| {});
    honest.assert_all_finish_alike();
    assert_eq!(honest.peers[0].stats().rejected.malformed, 0);
}

#[test]
fn a_peer_that_keeps_talking_and_never_advances_is_dropped() {
    let mut first = None;
    let mut table = forging(move |report| {
        let first: &Report = first.get_or_insert(report.clone());
        if report.round == first.round {
            *report = first.clone();
        }
    });
    assert_eq!(table.end_of(0), End::Finished);
    assert!(!table.peers[0].stats().pauses[0].is_join);
}

fn mutate(count: u64) {
    const PER_SEED: u64 = 1000;
    let totals = in_parallel(count / PER_SEED, |seed| {
        let (mut random, mut forged, mut refused) = (Random::new(seed), 0, 0);
        while forged < PER_SEED {
            // Unforged stretches let the match reach its later phases.
            let mut script = [0, 0, 255].repeat(random.below(8) as usize);
            let calm = [0, 3, 20][random.below(3) as usize];
            for _ in 0..1000 {
                let edit = 1 + random.below(6) as u8;
                script.extend([edit, random.below(256) as u8, random.below(256) as u8]);
                script.extend([0, 0, calm].into_iter().filter(|_| calm > 0));
            }
            script.splice(0..0, [0, 0, random.below(256) as u8]);
            script.extend((0..300).map(|_| random.below(256) as u8));
            let counts = fuzz_packets(Tally::endless(2 + random.below(3) as usize), &script);
            (forged, refused) = (forged + counts.0, refused + counts.1);
        }
        (forged, refused)
    });
    let (forged, refused) = totals.iter().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    println!("{forged} forged datagrams, of which the guard refused {refused}");
    assert!(forged >= count && refused > forged / 4);
}

#[test]
fn mutated_datagrams_with_valid_macs_cause_no_panic() {
    mutate(10_000);
}

#[test]
#[ignore = "takes a minute, optimised"]
fn a_million_mutated_datagrams_with_valid_macs_cause_no_panic() {
    mutate(1_000_000);
}

#[test]
fn the_fuzzers_recorded_matches_reach_every_phase_and_its_edits_reach_the_guard() {
    let fuzzer = PacketFuzzer::new(Tally::endless(3));
    let peers: Vec<_> = fuzzer.seeds().map(|seed| fuzzer.run(&seed).unwrap()).collect();
    assert!(peers.iter().all(|peer| peer.stats().rejected.malformed == 0));
    assert!(peers.iter().any(|peer| matches!(peer.status(), Status::Paused { .. })));
    assert!(peers.iter().any(|peer| peer.stats().bytes_forwarded > 0));
    assert!(peers.iter().any(|peer| !peer.stats().pauses.is_empty()));
    assert!(peers.iter().any(|peer| peer.committed_tick() > 1200 && peer.status().is_playing()));

    let mut random = Random::new(5);
    let mut run = || fuzzer.run(&[(); 40].map(|()| random.below(256) as u8)).unwrap();
    let refused = (0..2000).filter(|_| run().stats().rejected.malformed > 0).count();
    assert!(refused > 500, "{refused}");
}
