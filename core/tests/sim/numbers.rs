//! Fixed-point arithmetic, angles and inputs.

use foothold::game::GameInput;
use foothold::math::{Angle, Fx, Random, Vec2};
use foothold::sim::Input;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rounding_is_the_same_in_both_directions(a in -1_i64 << 38..1 << 38, b in -1_i64 << 38..1 << 38, n: i32) {
        let (a, b) = (Fx::from_bits(a), Fx::from_bits(b));
        prop_assert_eq!([-a * b, -a / b, -a / n], [-(a * b), -(a / b), -(a / n)]);
    }

    #[test]
    fn no_operation_panics(a in prop_oneof![any::<i64>(), Just(i64::MIN), Just(i64::MAX)], b in prop_oneof![any::<i64>(), -1_i64..=1]) {
        let (a, b) = (Fx::from_bits(a), Fx::from_bits(b));
        std::hint::black_box([a * b, a / b, a / -1, a.abs(), a.sqrt(), Vec2::new(a, a).length()]);
        prop_assert_eq!(a + b - b, a);
    }

    #[test]
    fn printed_number_reads_back_exactly(bits in -1_i64 << 50..1 << 50, small in 0..1_i64 << 17) {
        for number in [bits, small].map(Fx::from_bits) {
            prop_assert_eq!(number.to_string().parse::<f64>().unwrap(), number.to_f64());
        }
    }

    #[test]
    fn any_two_bytes_are_an_input_that_survives_a_round_trip(bytes: [u8; 2]) {
        let (input, mut again) = (Input::read(&bytes), [0; 2]);
        input.write(&mut again);
        prop_assert_eq!((Input::read(&again), input.mirrored().mirrored()), (input, input));
    }
}

#[test]
fn friction_brings_both_directions_to_rest() {
    for start in [5.0, -5.0] {
        assert_eq!((0..200).fold(px(start), |speed, _| speed * px(0.9)), Fx::ZERO);
    }
}

#[test]
fn numbers_print_as_exact_decimals() {
    let shown = [Fx::EPSILON, px(-0.5), Fx::int(100), Fx::ZERO, Fx::int(1000) + Fx::ratio(1, 3)]
        .map(|n| n.to_string());
    assert_eq!(shown, ["0.0000152587890625", "-0.5", "100", "0", "1000.3333282470703125"]);
}

#[test]
fn directions_are_accurate_and_mirror_exactly() {
    for steps in 0..=255_u8 {
        let vector = Angle::from_steps(steps).vector(Fx::int(100_000));
        let (sin, cos) = (f64::from(steps) / 256.0 * std::f64::consts::TAU).sin_cos();
        assert!((vector - at(cos * 1e5, -sin * 1e5)).length() < px(0.001), "{steps}");
        let mirrored = Angle::from_steps(128_u8.wrapping_sub(steps)).vector(Fx::int(100_000));
        assert_eq!(mirrored, Vec2::new(-vector.x, vector.y));
    }
}

#[test]
fn random_numbers_are_splitmix64() {
    assert_eq!(Random::new(0).next_u64(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn latching_keeps_a_tap_but_not_an_old_direction() {
    assert_eq!(RIGHT.latch(LEFT | JUMP), RIGHT | JUMP);
    assert_eq!(NONE.latch(LEFT), LEFT);
}
