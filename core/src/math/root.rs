//! Exact square roots.

use super::Fx;

impl Fx {
    /// The value with these [`Self::squared_bits`], rounded down.
    #[inline]
    pub(crate) fn from_squared_bits(square: u128) -> Self {
        // Most squares fit 64 bits, where the root is several times cheaper.
        Self::from_bits(match u64::try_from(square) {
            Ok(small) => small.isqrt() as i64,
            Err(_) => square.isqrt() as i64,
        })
    }

    /// The same, which is quicker with a `guess` that is near.
    #[inline]
    pub(crate) fn from_squared_bits_near(square: u128, guess: Self) -> Self {
        let (Ok(small), Ok(guess @ 1..)) = (u64::try_from(square), u32::try_from(guess.to_bits()))
        else {
            return Self::from_squared_bits(square);
        };
        // From any start, a step of Newton's ends on the root or above it.
        let step = |root: u64| root.midpoint(small / root.max(1));
        let root = step(step(guess.into()));
        match root.checked_mul(root) {
            Some(reached) if reached <= small => Self::from_bits(root as i64),
            _ => Self::from_squared_bits(square),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn no_guess_changes_a_root() {
        let mut random = Random::new(1);
        for _ in 0..20_000 {
            let root = random.next_u64() >> (24 + random.below(40));
            let off = (random.next_u64() as i64) >> (20 + random.below(44));
            let guess = Fx::from_bits(root as i64 + off);
            let square = u128::from(root).pow(2);
            for square in [square.saturating_sub(1), square, square + u128::from(root)] {
                let exact = Fx::from_bits(square.isqrt() as i64);
                assert_eq!(Fx::from_squared_bits_near(square, guess), exact, "{square}, {guess}");
            }
        }
    }
}
