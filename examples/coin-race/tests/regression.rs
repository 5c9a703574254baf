//! A committed replay as a regression test. If a rule changes, by design or not, this fails with a
//! diff that starts where play does.

use coin_race::CoinRace;
use foothold::replay::{Limits, Replay};

#[test]
fn the_recorded_race_plays_as_it_did() {
    let bytes = include_bytes!("../replays/2-hare-and-frog.fhr");
    let replay = Replay::<CoinRace>::open(&bytes[..], Limits::default()).unwrap();
    insta::assert_snapshot!(replay.summary(200));
}
