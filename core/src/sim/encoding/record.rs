//! Fixed-size records of little-endian fields.

use crate::codec::{DecodeError, Decoder};
use crate::level::Sides;
use crate::math::{Fx, Rect, Vec2};
use crate::sim::{Body, PlatformId};

/// Stands for a tile, or for no platform.
const NO_PLATFORM: u32 = u32::MAX;

pub(super) struct Writer<'a>(pub(super) &'a mut [u8]);

impl Writer<'_> {
    #[inline(always)]
    pub(super) fn bytes<const N: usize>(&mut self, bytes: [u8; N]) -> &mut Self {
        let (field, rest) = std::mem::take(&mut self.0).split_at_mut(N);
        field.copy_from_slice(&bytes);
        self.0 = rest;
        self
    }

    #[inline(always)]
    pub(super) fn u32(&mut self, value: u32) -> &mut Self {
        self.bytes(value.to_le_bytes())
    }

    /// A speed, size or length, all of which are limited to fit.
    #[inline(always)]
    pub(super) fn short(&mut self, value: Fx) -> &mut Self {
        self.bytes((value.to_bits() as i32).to_le_bytes())
    }

    #[inline(always)]
    pub(super) fn point(&mut self, Vec2 { x, y }: Vec2) -> &mut Self {
        self.bytes(x.to_bits().to_le_bytes()).bytes(y.to_bits().to_le_bytes())
    }

    #[inline(always)]
    pub(super) fn platform(&mut self, platform: Option<PlatformId>) -> &mut Self {
        self.u32(platform.map_or(NO_PLATFORM, |platform| platform.index))
    }

    /// One byte, with the first in its lowest bit.
    #[inline(always)]
    pub(super) fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        let bytes = std::array::from_fn(|at| u8::from(at < N && flags[at]));
        // The product has the lowest bit of each byte in its top byte.
        self.bytes([(u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8])
    }

    /// 29 bytes. The size is not among them.
    #[inline(always)]
    pub(super) fn body(
        &mut self,
        &Body { rect, velocity, contacts, ground, .. }: &Body,
    ) -> &mut Self {
        self.point(rect.min)
            .short(velocity.x)
            .short(velocity.y)
            .platform(ground)
            .bytes([contacts.mask()])
    }
}

pub(super) struct Reader<'a> {
    pub(super) rest: &'a [u8],
    pub(super) stage: u16,
}

impl Reader<'_> {
    pub(super) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.rest.split_at(N);
        self.rest = rest;
        std::array::from_fn(|at| field[at])
    }

    pub(super) fn u8(&mut self) -> u8 {
        u8::from_le_bytes(self.bytes())
    }

    pub(super) fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub(super) fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub(super) fn short(&mut self) -> Fx {
        Fx::from_bits(i32::from_le_bytes(self.bytes()).into())
    }

    pub(super) fn point(&mut self) -> Vec2 {
        let mut part = || Fx::from_bits(i64::from_le_bytes(self.bytes()));
        Vec2::new(part(), part())
    }

    pub(super) fn platform(&mut self) -> Option<PlatformId> {
        let index = self.u32();
        (index != NO_PLATFORM).then_some(PlatformId { stage: self.stage, index })
    }

    pub(super) fn flags<const N: usize>(&mut self) -> Option<[bool; N]> {
        let bits = self.u8();
        (bits >> N == 0).then(|| std::array::from_fn(|bit| bits >> bit & 1 == 1))
    }

    /// A body with no size yet.
    pub(super) fn body(&mut self) -> Option<Body> {
        let rect = Rect::new(self.point(), Vec2::ZERO);
        let (velocity, ground) = (Vec2::new(self.short(), self.short()), self.platform());
        Some(Body { velocity, ground, contacts: Sides::from_mask(self.u8())?, ..Body::new(rect) })
    }
}

pub(super) fn read<T, const SIZE: usize>(
    sections: &mut Decoder<'_>,
    tag: u8,
    stage: u16,
    read: impl FnMut(Reader<'_>) -> Option<T>,
) -> Result<Vec<T>, DecodeError> {
    let records = sections.records::<SIZE>(tag)?.iter().map(|rest| Reader { rest, stage });
    records.map(read).collect::<Option<_>>().ok_or_else(|| fault(&format!("section {tag}")))
}

pub(super) fn fault(what: &str) -> DecodeError {
    DecodeError::invalid(format!("the state's {what} is not valid"))
}
