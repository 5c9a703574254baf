//! The operators that follow from the basic ones: mixed, assigning, and those of angles.

use std::iter::Sum;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::{Angle, Fx, Vec2};

macro_rules! operators {
    ($($trait:ident::$method:ident($a:ident: $left:ty, $b:ident: $right:ty) -> $out:ty $body:block)*) => {$(
        impl $trait<$right> for $left {
            type Output = $out;
            #[inline]
            fn $method(self, $b: $right) -> $out {
                let $a = self;
                $body
            }
        }
    )*};
}

// Dividing by zero gives zero, and a remainder has the sign of what is divided.
operators! {
    Rem::rem(a: Fx, b: Fx) -> Fx { Fx::from_bits(a.to_bits().checked_rem(b.to_bits()).unwrap_or(0)) }
    Rem::rem(a: Fx, b: i32) -> Fx { a % Fx::int(b) }
    Add::add(a: Fx, b: i32) -> Fx { a + Fx::int(b) }
    Sub::sub(a: Fx, b: i32) -> Fx { a - Fx::int(b) }
    Add::add(a: i32, b: Fx) -> Fx { Fx::int(a) + b }
    Sub::sub(a: i32, b: Fx) -> Fx { Fx::int(a) - b }
    Mul::mul(a: i32, b: Fx) -> Fx { b * a }
    Div::div(a: i32, b: Fx) -> Fx { Fx::int(a) / b }
    Mul::mul(a: Fx, b: Vec2) -> Vec2 { b * a }
    Mul::mul(a: i32, b: Vec2) -> Vec2 { b * a }
    Div::div(a: Vec2, b: Fx) -> Vec2 { a.map(|part| part / b) }
    Add::add(a: Angle, b: Angle) -> Angle { Angle(a.0.wrapping_add(b.0)) }
    Sub::sub(a: Angle, b: Angle) -> Angle { Angle(a.0.wrapping_sub(b.0)) }
    Mul::mul(a: Angle, b: i32) -> Angle { Angle(a.0.wrapping_mul(b.cast_unsigned())) }
    Mul::mul(a: Angle, b: Fx) -> Angle { Angle((signed(a) * b).to_bits() as u32) }
    Div::div(a: Angle, b: i32) -> Angle { Angle((signed(a) / b).to_bits() as u32) }
}

/// A part of an angle is a part of the shorter way round.
fn signed(angle: Angle) -> Fx {
    let magnitude = Fx::from_bits(angle.0.cast_signed().unsigned_abs().into());
    if angle.0 > Angle::LEFT.0 { -magnitude } else { magnitude }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

macro_rules! assigning {
    ($trait:ident::$method:ident = $operator:ident: $(($left:ty, $right:ty)),*) => {$(
        impl $trait<$right> for $left {
            #[inline]
            fn $method(&mut self, other: $right) {
                *self = self.$operator(other);
            }
        }
    )*};
}

assigning!(AddAssign::add_assign = add: (Fx, i32), (Angle, Angle));
assigning!(SubAssign::sub_assign = sub: (Fx, i32), (Angle, Angle));
assigning!(MulAssign::mul_assign = mul: (Fx, Fx), (Fx, i32), (Vec2, Fx), (Vec2, i32));
assigning!(MulAssign::mul_assign = mul: (Angle, Fx), (Angle, i32));
assigning!(DivAssign::div_assign = div: (Fx, Fx), (Fx, i32), (Vec2, Fx), (Vec2, i32), (Angle, i32));
assigning!(RemAssign::rem_assign = rem: (Fx, Fx), (Fx, i32));

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::ZERO, Add::add)
    }
}

impl Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        items.fold(Self::ZERO, Add::add)
    }
}
