//! The maths for games: accurate, mirror-exact, and the same bits everywhere.

use foothold::math::{Angle, Fx, Random, Rect, Vec2, quantise};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// From a few 65536ths to millions of pixels.
fn number() -> impl Strategy<Value = Fx> {
    (any::<i64>(), 26..64).prop_map(|(bits, shift)| Fx::from_bits(bits >> shift))
}

fn vector() -> impl Strategy<Value = Vec2> {
    (number(), number())
        .prop_map(|(x, y)| Vec2::new(x, y))
        .prop_filter("not zero", |it| *it != Vec2::ZERO)
}

fn mirrored(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

fn degrees(degrees: i32) -> Angle {
    Angle::from_degrees(Fx::int(degrees))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn angles_and_unit_vectors_agree_with_floats(v in vector()) {
        let ([x, y], [unit_x, unit_y]) = (v.to_f64(), v.normalised().to_f64());
        let angle = serde_json::to_value(v.angle()).unwrap().as_f64().unwrap();
        let error = (angle - (-y).atan2(x).to_degrees() + 180.0).rem_euclid(360.0) - 180.0;
        prop_assert!(error.abs() < 1e-7, "{error}");
        prop_assert!((unit_x - x / x.hypot(y)).abs().max((unit_y - y / x.hypot(y)).abs()) < 1.6e-5);
    }

    #[test]
    fn everything_is_mirror_exact(a in vector(), b in vector(), n in number()) {
        let (left, right, turn) = (mirrored(a), mirrored(b), b.angle());
        prop_assert_eq!((left.angle(), left.dot(right)), (a.angle().mirrored(), a.dot(b)));
        prop_assert_eq!(
            [left.normalised(), left.with_length(n), left.lerp(right, n), left / n, left.rotated(-turn)],
            [a.normalised(), a.with_length(n), a.lerp(b, n), a / n, a.rotated(turn)].map(mirrored)
        );
        prop_assert_eq!([(-n).round(), (-n).ceil()], [-n.round(), -n.floor()]);
        prop_assert_eq!(-n % a.x, -(n % a.x));
    }

    #[test]
    fn an_angle_survives_json_and_bytes(v in vector()) {
        let (angle, mut out) = (v.angle(), foothold::codec::Encoder::new());
        out.section(1, &angle);
        prop_assert_eq!(foothold::codec::Decoder::new(out.as_bytes()).section::<Angle>(1).unwrap(), angle);
        prop_assert_eq!(serde_json::from_str::<Angle>(&serde_json::to_string(&angle).unwrap()).unwrap(), angle);
    }
}

#[test]
fn no_extreme_panics() {
    let extremes = [i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX].map(Fx::from_bits);
    for (a, b) in extremes.into_iter().flat_map(|a| extremes.map(|b| (a, b))) {
        let v = Vec2::new(a, b);
        std::hint::black_box((a % b, a.rem_euclid(b), a.round(), a.ceil(), a.lerp(b, a), v.dot(v)));
        std::hint::black_box((v.with_length(a), v / b, v.rotated(v.angle() * a), v.angle() / 0));
    }
}

#[test]
fn worked_examples() {
    let (half, mut x, mut v) = (Fx::ratio(1, 2), Fx::int(7), Vec2::int(3, -4));
    assert_eq!(
        [half.round(), (-half).round(), half.ceil(), (-half).ceil(), x.ceil()],
        [1, -1, 1, 0, 7]
    );
    assert_eq!([x % 4, -x % 4, (-x).rem_euclid(Fx::int(4)), x % 0], [3, -3, 1, 0].map(Fx::int));
    assert_eq!([x + 1, x - 1, 1 + x, 1 - x, 2 * x, 14 / x], [8, 6, 8, -6, 14, 2].map(Fx::int));
    assert_eq!(
        (v.dot(Vec2::int(2, 1)), v.with_length(Fx::int(10))),
        (Fx::int(2), Vec2::int(6, -8))
    );
    assert_eq!((v.to_f32(), Vec2::ZERO.normalised()), ([3.0, -4.0], Vec2::ZERO));
    x *= half;
    x /= 7;
    v /= x;
    v *= 2;
    assert_eq!((x, v, v.lerp(Vec2::ZERO, half)), (half, Vec2::int(12, -16), Vec2::int(6, -8)));

    assert_eq!([Vec2::int(5, -5).angle(), Vec2::int(0, 1).angle()], [degrees(45), Angle::DOWN]);
    assert_eq!((degrees(10) - degrees(350)).to_degrees(), Fx::int(20));
    assert_eq!([Angle::DOWN / 2, Angle::UP * 3, Angle::UP * half], [-45, 270, 45].map(degrees));
    assert_eq!((Vec2::int(2, 1).rotated(Angle::UP), Angle::UP.sin()), (Vec2::int(1, -2), Fx::ONE));

    let square = |x, y| Rect::new(Vec2::int(x, y), Vec2::int(4, 4));
    assert_eq!(
        square(0, 0).intersection(square(1, 2)).map(Rect::to_f32),
        Some([1.0, 2.0, 3.0, 2.0])
    );
    assert_eq!(square(0, 0).intersection(square(4, 0)), None);
}

/// Replays of users' games depend on these bits.
#[test]
fn the_bits_never_change() {
    let (mut random, mut hash) = (Random::new(1), 0_i64);
    let mut number = || Fx::from_bits(random.next_u64().cast_signed() >> (30 + random.below(30)));
    for _ in 0..1000 {
        let (v, n) = (Vec2::new(number(), number()), number());
        let turned = v.with_length(n).rotated(v.angle() * n);
        for part in [turned.x, turned.y, v.dot(turned), v.angle().to_degrees(), n % v.x] {
            hash = hash.wrapping_mul(1_000_003).wrapping_add(part.to_bits());
        }
    }
    assert_eq!(hash, 6_511_152_550_755_877_459);
}

#[test]
fn a_stick_comes_to_rest_and_reaches_its_ends() {
    assert_eq!([0.0, 0.05, f32::NAN, 1.0, -7.0].map(|tilt| quantise(tilt, 4, 1)), [0, 0, 0, 4, -4]);
    assert_eq!([1.0, -1.0].map(|tilt| quantise(tilt, 127, 0)), [127, -127]);
}
