//! Seeded inputs. They never look at a state, so another engine can play the very same ones.

use std::iter::{self, repeat_n};

use foothold::math::Random;
use foothold::sim::Input;

/// Runs and jumps at random: a row of `players` inputs for each tick.
pub fn run_and_jump(players: usize, ticks: usize, seed: u64) -> Vec<Option<Input>> {
    rows(players, ticks, seed, |seeds| {
        running(seeds.next_u64()).zip(jumping(seeds.next_u64())).map(|(run, jump)| run | jump)
    })
}

/// Gives each player an endless stream of inputs, and lays them out tick by tick.
pub fn rows<I: Iterator<Item = Input>>(
    players: usize,
    ticks: usize,
    seed: u64,
    mut stream: impl FnMut(&mut Random) -> I,
) -> Vec<Option<Input>> {
    let mut seeds = Random::new(seed);
    let mut streams: Vec<I> = (0..players).map(|_| stream(&mut seeds)).collect();
    (0..ticks * players).map(|index| streams[index % players].next()).collect()
}

/// Holds one of `choices` for 10 to 59 ticks, then picks again.
pub fn holding(choices: &'static [Input], seed: u64) -> impl Iterator<Item = Input> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || {
        let choice = choices[random.below(choices.len() as u32) as usize];
        repeat_n(choice, 10 + random.below(50) as usize)
    })
    .flatten()
}

fn running(seed: u64) -> impl Iterator<Item = Input> {
    holding(&[Input::LEFT, Input::LEFT, Input::NONE, Input::RIGHT, Input::RIGHT], seed)
}

/// The pauses are what keeps players on the ground for about 40% of the time.
fn jumping(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = Random::new(seed);
    iter::repeat_with(move || {
        let pause = repeat_n(Input::NONE, 4 + random.below(43) as usize);
        pause.chain(repeat_n(Input::JUMP, 6 + random.below(18) as usize))
    })
    .flatten()
}
