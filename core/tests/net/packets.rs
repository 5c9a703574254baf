//! Datagrams from someone without the key.

use foothold::math::Random;
use foothold::net::{Address, MatchOptions, Rejected};

use crate::common::Tally;
use crate::support::*;

fn keyed() -> MatchOptions {
    MatchOptions::default().with_key("secret").with_last_tick(200)
}

/// What the host rejects when it gets the datagrams of `attack` half way through a match, which
/// must go exactly as it does without them.
fn rejected(attack: impl Fn(&Table) -> Vec<Vec<u8>>) -> (Rejected, u64) {
    // A datagram that overtakes the handshake is never taken, so its copy would be no replay.
    let in_order = link(60, 0).with_jitter(Default::default());
    let [mut calm, mut attacked] = [(); 2].map(|()| {
        let mut table = Table::playing(Tally::endless(2), in_order, &keyed());
        table.run_for(2 * SECOND);
        table
    });
    let datagrams = attack(&attacked);
    let count = datagrams.len() as u64;
    datagrams.into_iter().for_each(|bytes| attacked.taps[0].inject(&attacked.address(1), bytes));
    calm.assert_all_finish_alike();
    attacked.assert_all_finish_alike();
    let [before, after] = [&calm, &attacked].map(|table| &table.peers[0]);
    assert_eq!(before.checksum(), after.checksum());
    assert_eq!(before.stats().rollback_depths, after.stats().rollback_depths);
    (after.stats().rejected, count)
}

fn overheard(table: &Table) -> Vec<Vec<u8>> {
    table.taps[1].sent_to(&table.address(0))
}

#[test]
fn garbage_changes_nothing_and_is_counted() {
    let (rejected, count) = rejected(|_| {
        let mut random = Random::new(3);
        (0..1400).map(|size| (0..size).map(|_| random.below(256) as u8).collect()).collect()
    });
    assert_eq!(rejected.unauthentic, count);
}

#[test]
fn a_datagram_with_any_bit_flipped_or_cut_short_changes_nothing_and_is_counted() {
    let (rejected, count) = rejected(|table| {
        let last = overheard(table).pop().unwrap();
        let flipped = (0..last.len() * 8).map(|bit| {
            let mut bytes = last.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        flipped.chain((0..last.len()).map(|size| last[..size].to_vec())).collect()
    });
    assert_eq!(rejected.unauthentic, count);
}

#[test]
fn replayed_datagrams_change_nothing_and_are_counted() {
    let (rejected, count) = rejected(|table| overheard(table).into_iter().take(100).collect());
    assert!(count == 100 && rejected.replayed >= count, "{rejected:?}");
}

#[test]
fn datagrams_of_another_match_with_the_same_key_or_sent_back_change_nothing_and_are_counted() {
    let (rejected, count) = rejected(|table| {
        let mut earlier = Table::playing(Tally::endless(2), link(0, 0), &keyed());
        earlier.assert_all_finish_alike();
        [&overheard(&earlier)[1..], &table.taps[0].sent_to(&table.address(1))].concat()
    });
    assert!(rejected.stale >= count, "{rejected:?}");
}

#[test]
fn an_unverified_address_never_gets_more_than_it_sent() {
    let game = Tally { ballast: vec![1; 50_000], ..Tally::endless(2) };
    let mut earlier = Table::playing(game.clone(), link(0, 0), &keyed());
    earlier.run_for(SECOND / 10);
    let call = overheard(&earlier).remove(0);
    let cut_short = (0..call.len()).map(|size| call[..size].to_vec());

    let mut table = Table::new(link(0, 0));
    table.host(game, &keyed());
    table.watch(&keyed());
    table.run_for(SECOND);
    let mut answered = 0;
    let datagrams = [overheard(&table), overheard(&earlier), cut_short.collect()].concat();
    for (victim, datagram) in (1000..).map(Address::from).zip(datagrams) {
        table.taps[0].inject(&victim, datagram.clone());
        table.frame();
        let reply = table.taps[0].sent_to(&victim).concat();
        assert!(reply.len() <= datagram.len());
        answered += usize::from(!reply.is_empty());
    }
    assert!(answered > 10);
}
