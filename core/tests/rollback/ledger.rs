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

/// The notices when a kill is predicted for tick 10, and then simulated on the `final_ticks`.
fn moved(final_ticks: &[u32]) -> Vec<(u32, EventStatus)> {
    let mut ledger = EventLedger::new();
    ledger.set_tolerance(3);
    ledger.observe(10, &['k']);
    ledger.rewind(0);
    for tick in 1..20 {
        ledger.confirm(tick, if final_ticks.contains(&tick) { &['k'] } else { &[] });
    }
    ledger.notices().iter().map(|notice| (notice.tick, notice.status)).collect()
}

#[test]
fn a_kill_that_a_rollback_moves_a_little_sounds_once() {
    for tick in 7..=13 {
        assert_eq!(moved(&[tick]), [(10, Announced), (tick, Confirmed)]);
    }
    assert_eq!(moved(&[6]), [(10, Announced), (6, Announced), (6, Confirmed), (10, Cancelled)]);
    assert_eq!(moved(&[14]), [(10, Announced), (10, Cancelled), (14, Announced), (14, Confirmed)]);
}

#[test]
fn two_kills_in_quick_succession_still_sound_twice() {
    for [first, second] in [[9, 10], [10, 11], [9, 11]] {
        let expected =
            [(10, Announced), (first, Confirmed), (second, Announced), (second, Confirmed)];
        assert_eq!(moved(&[first, second]), expected);
    }
}
