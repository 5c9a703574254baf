use serde::Serialize;

use super::{MAX_IMPLIED_ZEROS, SECTION_HEAD_BYTES, value};

/// Writes sections into a buffer that can be reused.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    /// Past `used` it keeps old bytes, so that the next state needs no zeroing.
    bytes: Vec<u8>,
    used: usize,
    skips_labels: bool,
}

impl Encoder {
    /// An empty encoder.
    pub fn new() -> Self {
        Self::default()
    }

    /// An encoder for digests.
    pub(crate) fn without_labels() -> Self {
        Self { skips_labels: true, ..Self::default() }
    }

    /// Writes one serde value.
    ///
    /// # Panics
    ///
    /// If the type cannot be written positionally, as with `#[serde(flatten)]`, or fills 4 GiB.
    pub fn section<T: Serialize + ?Sized>(&mut self, tag: u8, value: &T) {
        self.nested(tag, |out| {
            out.bytes.truncate(out.used);
            value::write(value, &mut out.bytes);
            out.used = out.bytes.len();
        });
    }

    /// Writes `value` unless it is the default. Use it for data that a patch adds, so that the
    /// encoding of everything older stays as it was, and read it with
    /// [`Decoder::or_default`](super::Decoder::or_default).
    ///
    /// A `Vec` of default values is not the default. For a value for each player, use an array.
    pub fn unless_default<T: Serialize + Default + PartialEq>(&mut self, tag: u8, value: &T) {
        if *value != T::default() {
            self.section(tag, value);
        }
    }

    /// Writes a struct to which a patch may add fields at the end. Zeros at the end, up to 64 KiB,
    /// are left out, so the bytes stay as they were while each new field is 0, `false`, `None`,
    /// empty or its first variant. Read it with [`Decoder::extensible`](super::Decoder::extensible).
    ///
    /// # Panics
    ///
    /// As [`section`](Self::section).
    pub fn extensible<T: Serialize + ?Sized>(&mut self, tag: u8, value: &T) {
        self.nested(tag, |out| {
            let start = out.used;
            out.bytes.truncate(start);
            value::write(value, &mut out.bytes);
            let last_bytes = out.bytes[start..].iter().rev().take(MAX_IMPLIED_ZEROS);
            out.used = out.bytes.len() - last_bytes.take_while(|&&byte| byte == 0).count();
        });
    }

    /// Writes a section that the content's [`Digest`](crate::game::Digest) leaves out: a title or
    /// anything else that cannot affect play.
    pub fn label<T: Serialize + ?Sized>(&mut self, tag: u8, value: &T) {
        if !self.skips_labels {
            self.section(tag, value);
        }
    }

    /// Writes a section that holds the sections of `write`.
    ///
    /// # Panics
    ///
    /// If they fill 4 GiB.
    #[inline]
    pub fn nested(&mut self, tag: u8, write: impl FnOnce(&mut Self)) {
        let start = self.used;
        self.claim(SECTION_HEAD_BYTES);
        write(self);
        let head = head(tag, self.used - start - SECTION_HEAD_BYTES);
        self.bytes[start..][..SECTION_HEAD_BYTES].copy_from_slice(&head);
    }

    /// Writes a section of fixed-size records, or nothing if there are none. This is several times
    /// faster than serde, which matters for state that is hashed on every tick.
    #[inline(always)]
    pub(crate) fn records<T, const SIZE: usize>(
        &mut self,
        tag: u8,
        items: &[T],
        mut pack: impl FnMut(&T, &mut [u8; SIZE]),
    ) {
        if items.is_empty() {
            return;
        }
        let length = items.len() * SIZE;
        let (start, records) =
            self.claim(SECTION_HEAD_BYTES + length).split_at_mut(SECTION_HEAD_BYTES);
        start.copy_from_slice(&head(tag, length));
        for (item, record) in items.iter().zip(records.as_chunks_mut().0) {
            pack(item, record);
        }
    }

    /// The next `count` bytes of the open section, all of which the caller must fill.
    #[inline(always)]
    pub(crate) fn claim(&mut self, count: usize) -> &mut [u8] {
        let start = self.used;
        self.used += count;
        if self.used > self.bytes.len() {
            self.grow();
        }
        &mut self.bytes[start..start + count]
    }

    #[cold]
    fn grow(&mut self) {
        self.bytes.resize(self.used, 0);
    }

    /// Forgets what was written, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// What has been written.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.used]
    }

    /// What has been written.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.used);
        self.bytes
    }
}

#[inline]
fn head(tag: u8, length: usize) -> [u8; SECTION_HEAD_BYTES] {
    let [a, b, c, d] = u32::try_from(length).expect("a section is under 4 GiB").to_le_bytes();
    [tag, a, b, c, d]
}
