//! The few colours that a GIF may have.

use std::collections::BTreeMap;

use foothold::game::MAX_PLAYERS;

use crate::palette::{
    self, CRUMBLING, Colour, ENTITY, GOAL, GRID, GROUND, GROUND_SIDE, GROUND_TOP, HAZARD, HOOK,
    ICE, MOVING, PANEL, SKY, SPRING, SWITCH, TEXT,
};

fn players() -> impl Iterator<Item = Colour> {
    (0..MAX_PLAYERS).map(palette::player)
}

/// Each of the palette's, and its blends with the sky for smooth edges and fading.
pub(super) fn ours() -> Vec<Colour> {
    const BLENDS: u8 = 10;
    let bright =
        [GROUND_TOP, MOVING, CRUMBLING, HOOK, ICE, SPRING, SWITCH, HAZARD, GOAL, ENTITY, TEXT];
    let blends = |colour| {
        (1..=BLENDS).map(move |step| SKY.towards(colour, f64::from(step) / f64::from(BLENDS)))
    };
    let quiet = [SKY, GRID, GROUND, GROUND_SIDE, PANEL];
    quiet.into_iter().chain(bright.into_iter().chain(players()).flat_map(blends)).collect()
}

/// At most `count` colours: those of our plain shapes, which a later frame may show, and then each time
/// the one whose absence shows most in `pixels`.
pub(super) fn colours(pixels: &[[u8; 4]], count: usize) -> Vec<Colour> {
    // Nearly equal colours count as the first of them.
    let mut uses = BTreeMap::new();
    for &pixel in pixels {
        uses.entry(pixel.map(|channel| channel / 8)).or_insert((pixel, 0_u64)).1 += 1;
    }
    let mut wanted: Vec<_> =
        uses.into_values().map(|(pixel, uses)| (pixel, uses, u64::MAX)).collect();
    let mut ours = [SKY, GROUND_TOP, MOVING, CRUMBLING, HOOK, TEXT].into_iter().chain(players());
    let next = || {
        let worst = || wanted.iter().filter(|it| it.2 > 0).max_by_key(|it| it.1 * it.2);
        let colour = ours.next().or_else(|| Some(Colour(worst()?.0)))?;
        for (pixel, _, error) in &mut wanted {
            *error = distance(colour, *pixel).min(*error);
        }
        Some(colour)
    };
    std::iter::from_fn(next).take(count).collect()
}

pub(super) fn distance(colour: Colour, pixel: [u8; 4]) -> u64 {
    colour.0.iter().zip(pixel).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
