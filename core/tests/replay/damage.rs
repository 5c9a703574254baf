//! Accidents: nobody has made the CRCs right again.

use foothold::replay::{Info, Limits, Status};

use crate::support::*;

/// Each chunk with its frame.
fn framed(replay: &[u8]) -> Vec<&[u8]> {
    let mut rest = &replay[PREAMBLE_BYTES..];
    let cut = |(_, body): (u8, Vec<u8>)| rest.split_off(..body.len() + FRAME_BYTES).unwrap();
    split(replay).into_iter().map(cut).collect()
}

#[test]
fn a_replay_cut_at_any_byte_is_readable_up_to_its_last_whole_chunk() {
    let whole = duel(200);
    let whole_trace = trace(&whole, ..);
    let (mut end, mut ticks) = (PREAMBLE_BYTES, None);
    for (kind, body) in split(&whole) {
        let start = end;
        end = start + body.len() + FRAME_BYTES;
        for length in if ticks.is_none() { 0..end } else { start..end } {
            let verdict = verify(&whole[..length]);
            let expected = ticks.map_or((Status::Corrupt, 0), |ticks| (Status::Unfinished, ticks));
            assert_eq!((verdict.status, verdict.ticks), expected, "cut at {length}");
            let info = Info::read(&whole[..length], Limits::default()).ok();
            assert_eq!(
                info.map(|info| (info.ticks, info.ending)),
                ticks.map(|ticks| (ticks, None))
            );
        }
        if let Some(ticks) = ticks {
            let cut_trace = trace(&whole[..end - 1], ..);
            assert!(whole_trace.starts_with(&cut_trace));
            assert_eq!(cut_trace.lines().count(), ticks as usize + 1);
        }
        ticks = Some(ticks.unwrap_or(0) + if kind == b'T' { u32::from(body[0]) } else { 0 });
    }
    assert_eq!(ticks, Some(200));
}

#[test]
fn any_flipped_bit_is_corrupt_and_never_merely_unfinished() {
    let whole = duel(70);
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(verify(&bytes).status, Status::Corrupt, "bit {bit}");
    }
}

#[test]
fn chunks_that_are_swapped_repeated_or_dropped_are_corrupt() {
    let whole = duel(700);
    let chunks = framed(&whole);
    let status = |change: &dyn Fn(&mut Vec<&[u8]>)| {
        let mut chunks = chunks.clone();
        change(&mut chunks);
        verify(&[&whole[..PREAMBLE_BYTES], &chunks.concat()].concat()).status
    };
    assert_eq!(status(&|_| {}), Status::Ok);
    for index in 0..chunks.len() - 1 {
        assert_eq!(status(&|chunks| chunks.swap(index, index + 1)), Status::Corrupt);
        assert_eq!(status(&|chunks| chunks.insert(index, chunks[index])), Status::Corrupt);
        assert_eq!(status(&|chunks| _ = chunks.remove(index)), Status::Corrupt);
    }
}

#[test]
fn bytes_after_the_end_are_corrupt() {
    let whole = duel(10);
    for extra in [&b"\n"[..], &[0; 4096], &whole] {
        let verdict = verify(&[&whole[..], extra].concat());
        assert_eq!(verdict.reason, Some(format!("bytes follow the end (at byte {})", whole.len())));
    }
}

#[test]
fn play_before_the_damage_can_still_be_seen() {
    let mut bytes = duel(200);
    let third_second = PREAMBLE_BYTES + framed(&bytes)[..3].concat().len();
    bytes[third_second + 20] ^= 1;
    let replay = open(&bytes);
    assert_eq!((replay.verdict().status, replay.info().ticks), (Status::Corrupt, 120));
    assert_eq!(replay.seek(120).state(), open(&duel(200)).seek(120).state());
    assert_eq!(replay.info().problem, Some(format!("a chunk is damaged (at byte {third_second})")));
    assert_eq!(&Info::read(&bytes[..], Limits::default()).unwrap(), replay.info());
}
