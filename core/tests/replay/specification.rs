//! A second reader, written from docs/replay-format.md with none of the library's decoding.

use std::collections::BTreeMap;

use foothold::replay::{Ending, RecordOptions, Recorder};
use twox_hash::XxHash3_64;

use crate::common::Tally;
use crate::support::{Inputs, inputs, states};

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, length: u64) -> &'a [u8] {
        self.0.split_off(..length as usize).unwrap()
    }

    fn fixed(&mut self, length: u64) -> u64 {
        self.take(length).iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
    }

    fn varint(&mut self) -> u64 {
        match self.fixed(1) {
            251 => self.fixed(2),
            252 => self.fixed(4),
            253 => self.fixed(8),
            small => small,
        }
    }

    fn list(&mut self) -> &'a [u8] {
        let length = self.varint();
        self.take(length)
    }

    fn text(&mut self) -> &'a str {
        str::from_utf8(self.list()).unwrap()
    }

    fn section(&mut self, tag: u64) -> Self {
        assert_eq!(self.fixed(1), tag);
        let length = self.fixed(4);
        Self(self.take(length))
    }

    /// `crc` is the register, which is the complement of the CRC so far.
    fn sealed(&mut self, length: u64, crc: &mut u32) -> Self {
        let piece = self.take(length);
        for &byte in piece {
            let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            *crc = (0..8).fold(*crc ^ u32::from(byte), shift);
        }
        assert_eq!(self.fixed(4), u64::from(!*crc));
        Self(piece)
    }
}

#[derive(Default)]
struct Read<'a> {
    kinds: String,
    metadata: BTreeMap<&'a str, &'a str>,
    inputs: Inputs<u8>,
    check_bytes: Vec<u8>,
    checksums: BTreeMap<usize, u64>,
    states: BTreeMap<usize, &'a [u8]>,
    end: (u64, &'a str),
}

impl<'a> Read<'a> {
    fn file(bytes: &'a [u8]) -> Self {
        let (mut file, mut crc, mut read) = (Bytes(bytes), u32::MAX, Self::default());
        assert_eq!(file.sealed(10, &mut crc).0, b"\x89FHR\r\n\x1a\n\x01\x00");
        while !file.0.is_empty() {
            let mut head = file.sealed(5, &mut crc);
            let kind = head.fixed(1) as u8;
            let mut body = file.sealed(head.fixed(4), &mut crc);
            match kind {
                b'H' => read.header(&mut body),
                b'T' => read.ticks(&mut body),
                b'K' => _ = read.states.insert(read.inputs.len(), std::mem::take(&mut body.0)),
                _ => {
                    let mut end = body.section(1);
                    read.end = (end.fixed(1), end.text());
                }
            }
            assert!(body.0.is_empty());
            read.kinds.push(kind.into());
        }
        read
    }

    fn header(&mut self, body: &mut Bytes<'a>) {
        let mut manifest = body.section(1);
        let mut head = manifest.section(1);
        assert_eq!(
            (head.text(), head.varint(), head.text(), head.varint()),
            ("tally", 1, "tally", 1)
        );
        assert_eq!((head.fixed(1), head.varint(), head.fixed(1)), (2, 60, 1));
        assert_eq!(manifest.section(2).section(1).varint(), 70_000, "the seed");
        let mut content = manifest.section(3);
        assert_eq!(content.section(1).text(), "Tally");
        assert_eq!(head.0, blake3::hash(content.0).as_bytes(), "all but the label");
        assert_eq!(content.section(2).varint(), u64::MAX, "the target");

        let mut start = body.section(2);
        self.states.insert(start.varint() as usize, start.list());
        let mut metadata = body.section(3);
        self.metadata =
            (0..metadata.varint()).map(|_| (metadata.text(), metadata.text())).collect();
    }

    fn ticks(&mut self, body: &mut Bytes<'a>) {
        let (count, first) = (body.fixed(2), self.inputs.len());
        self.inputs.resize(first + count as usize, Vec::new());
        self.checksums.insert(self.inputs.len(), body.fixed(8));
        self.check_bytes.extend(body.take(count));
        for _player in 0..2 {
            let mut tick = first;
            while tick < self.inputs.len() {
                let run = body.fixed(1) as usize;
                let input = (run < 128).then(|| body.fixed(1) as u8);
                self.inputs[tick..=tick + run % 128].iter_mut().for_each(|row| row.push(input));
                tick += run % 128 + 1;
            }
        }
    }
}

#[test]
fn the_documented_format_is_the_written_one() {
    let (game, inputs) = (Tally { seed: 70_000, ..Tally::endless(2) }, inputs(2, 700, 1));
    assert!(inputs.iter().any(|row| row.contains(&None)));
    let states = states(&game, &inputs);
    let options = RecordOptions::default().with_metadata("name", "Zoë").with_metadata("date", "");
    let mut recorder = Recorder::new(&game, Vec::new(), &options).unwrap();
    let record = |(row, state): (&Vec<_>, _)| recorder.record(&game, row, state).unwrap().to_bits();
    let checksums: Vec<u64> = inputs.iter().zip(&states[1..]).map(record).collect();
    let bytes = recorder.finish(&game, &states[700], Ending::Left).unwrap();

    let read = Read::file(&bytes);
    assert_eq!(read.kinds, "HTTTTTTTTTTKTTKE");
    assert_eq!(read.metadata, BTreeMap::from([("date", ""), ("name", "Zoë")]));
    assert_eq!(read.inputs, inputs);
    assert!(read.check_bytes.into_iter().eq(checksums.iter().map(|&checksum| checksum as u8)));
    assert!(read.checksums.iter().all(|(tick, &checksum)| checksums[tick - 1] == checksum));
    assert!(read.states.keys().eq(&[0, 600, 700]));
    assert_eq!(XxHash3_64::oneshot(read.states[&600]), checksums[599]);
    assert_eq!(Bytes(read.states[&600]).section(1).varint(), 600, "the state's own tick");
    assert_eq!(read.end, (3, &*serde_json::to_string(&states[700].scores).unwrap()));
}
