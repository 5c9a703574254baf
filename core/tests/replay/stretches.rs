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

#[test]
fn other_threads_take_their_share_of_the_ticks() {
    let bytes = duel(12_000);
    for threads in [2, 4] {
        STEPS.set(0);
        let options = VerifyOptions::default().with_threads(threads as usize);
        assert_eq!(replay::verify::<Patched>(&bytes[..], &options).unwrap(), verify(&bytes));
        assert!(STEPS.get().abs_diff(12_000 / threads) <= 700, "{} of {threads}", STEPS.get());
    }
}

#[test]
fn a_replay_of_many_batches_gives_the_same_account() {
    // Keyframes of 100 KB fill a batch in a minute of play.
    let game = Patched(Tally { ballast: vec![b'.'; 100_000], ..Tally::endless(1) });
    let bytes = record(&game, &inputs(1, 12_000, 1));
    let verify_on = |threads| {
        STEPS.set(0);
        let options = VerifyOptions::default().with_threads(threads);
        (replay::verify::<Patched>(&bytes[..], &options).unwrap(), STEPS.get())
    };
    let [(alone, _), (helped, own_steps)] = [1, 2].map(verify_on);
    assert!(alone.is_ok() && alone == helped && own_steps < 9000, "{helped}, {own_steps}");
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
