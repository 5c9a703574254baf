use foothold::rollback::EventLedger;
use foothold::rollback::EventStatus::{self, Announced, Cancelled, Confirmed};

/// The notices of a tick that is simulated with each of `runs`, the last of which is confirmed.
fn news(runs: &[&[char]]) -> Vec<(char, EventStatus)> {
    let mut ledger = EventLedger::new();
    runs.iter().for_each(|events| ledger.observe(5, events));
    ledger.confirm(5, runs[runs.len() - 1]);
    ledger.cancel_all();
    ledger.notices().iter().map(|notice| (notice.event, notice.status)).collect()
}

#[test]
fn a_jump_that_several_rollbacks_simulate_again_is_announced_once() {
    assert_eq!(news(&[&['j'], &['j'], &['j']]), [('j', Announced), ('j', Confirmed)]);
}

#[test]
fn a_rollback_that_adds_one_event_and_removes_another_announces_and_cancels() {
    let expected = [('a', Announced), ('b', Announced), ('b', Confirmed), ('a', Cancelled)];
    assert_eq!(news(&[&['a'], &['b']]), expected);
}

#[test]
fn an_event_that_vanishes_and_comes_back_is_neither_doubled_nor_cancelled() {
    assert_eq!(news(&[&['j'], &[], &['j']]), [('j', Announced), ('j', Confirmed)]);
}

#[test]
fn equal_events_of_one_tick_count_separately() {
    let expected = [('c', Announced), ('c', Announced), ('c', Confirmed), ('c', Cancelled)];
    assert_eq!(news(&[&['c'], &['c', 'c'], &['c']]), expected);
}

#[test]
fn an_event_that_moves_to_an_earlier_tick_is_another_event() {
    let mut ledger = EventLedger::new();
    ledger.observe(6, &['j']);
    ledger.confirm(5, &['j']);
    assert_eq!(ledger.notices().len(), 3);
    ledger.clear_notices();
    ledger.cancel_all();
    let [notice] = ledger.notices() else { panic!("{ledger:?}") };
    assert_eq!((notice.tick, notice.status), (6, Cancelled));
}
