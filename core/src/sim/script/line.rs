//! The words of one line.

use super::error::ScriptError;
use crate::game::Tick;
use crate::math::{Angle, Fx};
use crate::sim::Input;

/// The most characters of a wrong word that a message repeats.
const MAX_QUOTED_CHARS: usize = 40;
/// How alike two words must be, from 0 to 1, for one to be a slip for the other.
const ALIKE: Fx = Fx::ratio(3, 4);

/// A word of a game's own in a [`Script`](crate::sim::Script), and what it does to an input.
pub type ScriptWord<'a, I> = (&'a str, fn(&mut I));

pub(super) struct Words<'a, I> {
    pub(super) own: &'a [ScriptWord<'a, I>],
    pub(super) pad: fn(&mut I) -> Option<&mut Input>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Line<'_> {
    pub(super) fn ticks(self, word: &str, most: Tick) -> Result<Tick, ScriptError> {
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let error = self.error(word, format!("{} is not a number of ticks", quoted(word)));
            return Err(error.suggesting("start each line with a whole number, as in `30 right`"));
        }
        let too_long = || self.error(word, format!("a script has at most {} ticks", Tick::MAX));
        word.parse().ok().filter(|&ticks| ticks <= most).ok_or_else(too_long)
    }

    pub(super) fn input<I: Default>(
        self,
        column: &str,
        words: &Words<'_, I>,
    ) -> Result<I, ScriptError> {
        let (mut input, mut held, mut aim) = (I::default(), Input::NONE, None);
        let has_pad = (words.pad)(&mut input).is_some();
        let buttons = if has_pad { &Input::WORDS[..] } else { &[] };
        for word in column.split_whitespace().filter(|&word| word != "-") {
            let is_word = |name: &str| name.eq_ignore_ascii_case(word);
            let aiming = word.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case("aim"));
            if let Some((_, press)) = words.own.iter().find(|(name, _)| is_word(name)) {
                press(&mut input);
            } else if let Some(&(_, button)) = buttons.iter().find(|(name, _)| is_word(name)) {
                held |= button;
            } else if let Some((_, degrees)) = aiming.filter(|_| has_pad) {
                if aim.replace(self.aim(word, degrees)?).is_some() {
                    return Err(self.error(word, "this player already has an aim".into()));
                }
            } else {
                let names = buttons.iter().map(|it| it.0).chain(words.own.iter().map(|it| it.0));
                let error = self.error(word, format!("{} is not an input", quoted(word)));
                return Err(error.suggesting(&advice(word, &names.collect::<Vec<_>>(), has_pad)));
            }
        }
        if let Some(pad) = (words.pad)(&mut input) {
            *pad |= held;
            *pad |= aim.filter(|_| pad.holds(Input::GRAPPLE)).map_or(Input::NONE, Input::grapple);
        }
        Ok(input)
    }

    fn aim(self, word: &str, degrees: &str) -> Result<Angle, ScriptError> {
        let degrees = degrees.trim_end_matches('°').parse().ok().and_then(Fx::from_f64);
        degrees.map(Angle::from_degrees).ok_or_else(|| {
            self.error(word, format!("{} is not an aim", quoted(word)))
                .suggesting("write degrees with no spaces, as in `aim=45` or `aim=-22.5`")
        })
    }

    /// An error at `part`, which is a slice of this line.
    pub(super) fn error(self, part: &str, message: String) -> ScriptError {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let column = self.text[..offset].chars().count() + 1;
        ScriptError::new(self.number, column, message)
    }
}

fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(MAX_QUOTED_CHARS).collect::<String>())
}

fn advice(word: &str, names: &[&str], has_aim: bool) -> String {
    if word.contains([',', '+', ';']) {
        return "put spaces between a player's inputs, and `|` between players".to_owned();
    }
    let word = word.chars().take(MAX_QUOTED_CHARS).collect::<String>().to_lowercase();
    let likeness = |name: &&str| Fx::from_f64(strsim::jaro_winkler(&word, name));
    match names.iter().copied().chain(has_aim.then_some("aim=45")).max_by_key(likeness) {
        Some(name) if likeness(&name) >= Some(ALIKE) => format!("did you mean `{name}`?"),
        _ => {
            let names = names.iter().copied().chain(has_aim.then_some("aim=DEGREES"));
            let listed: String = names.map(|name| format!("{name}, ")).collect();
            format!("the inputs are {listed}and - for nothing")
        }
    }
}
