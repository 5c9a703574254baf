//! Verifying on several threads.

use foothold::Tick;
use foothold::math::Random;
use foothold::replay::{self, Limits, Status, Verdict, VerifyOptions};

use crate::common::Tally;
use crate::support::*;

type Account = (Verdict<Vec<u64>>, Vec<(Tick, usize)>);

fn account(bytes: &[u8], limits: Limits, threads: usize) -> Account {
    let (mut options, mut events) = (VerifyOptions::default().with_threads(threads), Vec::new());
    options.limits = limits;
    let note = |_: &Tally, tick, event: &crate::common::Pressed| events.push((tick, event.player));
    (replay::verify_with_events(bytes, &options, note).unwrap(), events)
}

/// How many ticks the caller's thread simulates on the way to the verdict of one thread.
fn own_steps(bytes: &[u8], threads: usize) -> u32 {
    let verify_on = |threads| {
        STEPS.set(0);
        replay::verify::<Patched>(bytes, &VerifyOptions::default().with_threads(threads)).unwrap()
    };
    let [alone, helped] = [1, threads].map(verify_on);
    assert!(alone.is_ok() && alone == helped, "{alone}, and on {threads} threads {helped}");
    STEPS.get()
}

#[test]
fn other_threads_take_all_that_follows_the_first_keyframe() {
    let bytes = duel(12_000);
    assert_eq!([2, 4].map(|threads| own_steps(&bytes, threads)), [600, 600]);
}

#[test]
fn keyframes_that_fill_the_read_ahead_are_shared_too() {
    let game = Patched(Tally { ballast: vec![b'.'; 100_000], ..Tally::endless(1) });
    assert_eq!(own_steps(&record(&game, &inputs(1, 12_000, 1)), 2), 600);
}

#[test]
fn a_run_of_unknown_chunks_longer_than_the_read_ahead_is_skipped() {
    let padding = vec![(b'z', vec![0; 50_000]); 40];
    let bytes = forge(&duel(6000), |chunks| _ = chunks.splice(30..30, padding));
    assert!(own_steps(&bytes, 2) < 6000);
}

#[test]
fn reading_ahead_does_not_keep_the_whole_file() {
    // With no keyframe nothing is handed to another thread, whose frees would not be counted.
    let bytes = forge(&duel(6000), |chunks| {
        let padded = chunks.drain(..).filter(|chunk| chunk.0 != b'K');
        *chunks = padded.flat_map(|chunk| [chunk, (b'z', vec![0; 100_000])]).collect();
        chunks.pop();
    });
    let peak = allocation_counter::measure(|| assert_eq!(own_steps(&bytes, 2), 6000)).bytes_max;
    assert!(peak < 5_000_000 && bytes.len() > 10_000_000, "{peak} for {}", bytes.len());
}

#[test]
fn any_forgery_or_limit_gives_the_verdict_and_events_of_one_thread() {
    let (game, inputs) = (Tally { toll: 3, ..Tally::endless(2) }, inputs(2, 3700, 1));
    let (sound, mut statuses) = (record(&game, &inputs), Vec::new());
    let work = verify(&sound).work;
    for seed in 0..120 {
        let (mut random, mut limits) = (Random::new(seed), Limits::default());
        let mut below = |end: usize| random.below(end as u32) as usize;
        let bytes = match seed % 6 {
            // Every stretch after this tick is sound by itself.
            0 => {
                let bad_tick = below(3700) as Tick;
                record_with(&game, &inputs, 0, |tick, state| {
                    state.history ^= u64::from(tick == bad_tick);
                })
            }
            1 => forge(&sound, |chunks| {
                let body = &mut chunks[1 + below(60)].1;
                let at = below(body.len());
                body[at] ^= 1;
            }),
            // A choice, which takes effect with the tick after the keyframe that may follow it.
            2 => forge(&sound, |chunks| {
                chunks.insert(11 * (1 + below(5)) + below(2), (b'C', vec![0, 1, 7]));
            }),
            3 => sound[..below(sound.len())].to_vec(),
            4 => forge(&sound, |chunks| chunks.insert(1 + below(60), (b'm', vec![9]))),
            _ => {
                limits.max_work = work - below(work as usize) as u64;
                sound.clone()
            }
        };
        let alone = account(&bytes, limits, 1);
        assert_eq!(account(&bytes, limits, 2 + seed as usize % 5), alone, "seed {seed}");
        statuses.push(alone.0.status);
    }
    for status in
        [Status::Ok, Status::Unfinished, Status::Diverged, Status::Corrupt, Status::OverLimit]
    {
        assert!(statuses.contains(&status), "no case is {status}");
    }
}
