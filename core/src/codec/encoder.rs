use serde::Serialize;

use super::{SECTION_HEAD_BYTES, value};

/// Writes sections into a buffer that can be reused.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    bytes: Vec<u8>,
    skips_labels: bool,
}

impl Encoder {
    /// An empty encoder.
    pub fn new() -> Self {
        Self::default()
    }

    /// An encoder for digests.
    pub(crate) fn without_labels() -> Self {
        Self { bytes: Vec::new(), skips_labels: true }
    }

    /// Writes one serde value.
    ///
    /// # Panics
    ///
    /// If the type cannot be written positionally, as with `#[serde(flatten)]`, or fills 4 GiB.
    pub fn section<T: Serialize + ?Sized>(&mut self, tag: u8, value: &T) {
        self.nested(tag, |out| value::write(value, &mut out.bytes));
    }

    /// Writes `value` unless it is the default. Use it for data that a patch adds, so that the
    /// encoding of everything older stays as it was, and read it with
    /// [`Decoder::or_default`](super::Decoder::or_default).
    pub fn unless_default<T: Serialize + Default + PartialEq>(&mut self, tag: u8, value: &T) {
        if *value != T::default() {
            self.section(tag, value);
        }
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
        self.bytes.extend_from_slice(&[tag, 0, 0, 0, 0]);
        let start = self.bytes.len();
        write(self);
        let length = u32::try_from(self.bytes.len() - start).expect("a section is under 4 GiB");
        self.bytes[start + 1 - SECTION_HEAD_BYTES..start].copy_from_slice(&length.to_le_bytes());
    }

    /// Writes a section of fixed-size records, or nothing if there are none. This is several times
    /// faster than serde, which matters for state that is hashed on every tick.
    #[inline]
    pub(crate) fn records<T, const SIZE: usize>(
        &mut self,
        tag: u8,
        items: &[T],
        pack: impl Fn(&T, &mut [u8; SIZE]),
    ) {
        if items.is_empty() {
            return;
        }
        self.nested(tag, |out| {
            let start = out.bytes.len();
            out.bytes.resize(start + items.len() * SIZE, 0);
            for (item, record) in items.iter().zip(out.bytes[start..].as_chunks_mut().0) {
                pack(item, record);
            }
        });
    }

    /// Adds bytes to the section that is open.
    #[inline]
    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Forgets what was written, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// What has been written.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What has been written.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
