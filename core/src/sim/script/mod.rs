//! Input scripts.

use std::str::FromStr;
use std::{fmt, iter};

use super::Input;
use crate::game::{MAX_PLAYERS, Tick};
use crate::math::{Angle, Fx};

/// The most characters of a wrong word that a message repeats.
const MAX_QUOTED_CHARS: usize = 40;
/// How alike two words must be, from 0 to 1, for one to be a slip for the other.
const ALIKE: Fx = Fx::ratio(3, 4);

/// A word of a game's own in a [`Script`], and what it does to an input.
pub type ScriptWord<'a, I> = (&'a str, fn(&mut I));

/// Inputs written by hand. Each line is a number of ticks, then what each player holds during them.
///
/// ```
/// use foothold::sim::{Input, Script};
///
/// let script = Script::parse("30 right | -\n12 right jump | left")?;
/// assert_eq!((script.players(), script.ticks()), (2, 42));
/// assert_eq!(script.inputs().last(), Some(&[Input::RIGHT | Input::JUMP, Input::LEFT][..]));
/// # Ok::<(), foothold::sim::ScriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script<I = Input> {
    lines: Vec<(Tick, [I; MAX_PLAYERS])>,
    players: usize,
    ticks: Tick,
}

impl Script {
    /// Reads a script.
    ///
    /// # Errors
    /// If a line is wrong, there are too many players or ticks, or there is no line at all.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        Self::parse_with(text, &[], |input| Some(input))
    }
}

impl<I: Copy + Default> Script<I> {
    /// Reads a script for a game of your own. Each of its `words` has a function that presses it.
    /// If `pad` finds the platformer's part of an input, the platformer's words are known too.
    ///
    /// # Errors
    /// As [`parse`](Script::parse).
    pub fn parse_with(
        text: &str,
        words: &[ScriptWord<'_, I>],
        pad: fn(&mut I) -> Option<&mut Input>,
    ) -> Result<Self, ScriptError> {
        let words = Words { own: words, pad };
        let mut script = Self { lines: Vec::new(), players: 1, ticks: 0 };
        for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
            script.add(Line { number: index + 1, text: line }, &words)?;
        }
        if script.lines.is_empty() {
            let error = Line { number: 1, text }.error(text, "the script has no inputs".into());
            return Err(error.suggesting("write lines such as `30 right jump`"));
        }
        Ok(script)
    }

    /// The number of players, from 1: that of the widest line.
    pub fn players(&self) -> usize {
        self.players
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// For each tick in turn, one input for each player.
    pub fn inputs(&self) -> impl Iterator<Item = &[I]> {
        let lines = self.lines.iter();
        lines.flat_map(|(ticks, held)| iter::repeat_n(&held[..self.players], *ticks as usize))
    }

    fn add(&mut self, line: Line<'_>, words: &Words<'_, I>) -> Result<(), ScriptError> {
        if let Some(at) = line.text.trim_end().find('\r') {
            let error =
                line.error(&line.text[at..], "a lone carriage return ends this line".into());
            return Err(error.suggesting("save the script with LF or CRLF line ends"));
        }
        let content = line.text.split('#').next().unwrap_or_default().trim();
        if content.is_empty() {
            return Ok(());
        }
        let count_ends = content.find(|it: char| it.is_whitespace() || it == '|');
        let (count, columns) = content.split_at(count_ends.unwrap_or(content.len()));
        let ticks = line.ticks(count, Tick::MAX - self.ticks)?;
        let mut held = [I::default(); MAX_PLAYERS];
        for (player, column) in columns.split('|').enumerate() {
            let too_many =
                || line.error(column, format!("a match has at most {MAX_PLAYERS} players"));
            *held.get_mut(player).ok_or_else(too_many)? = line.input(column, words)?;
            self.players = self.players.max(player + 1);
        }
        self.ticks += ticks;
        self.lines.push((ticks, held));
        Ok(())
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::parse(text)
    }
}

struct Words<'a, I> {
    own: &'a [ScriptWord<'a, I>],
    pad: fn(&mut I) -> Option<&mut Input>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn ticks(self, word: &str, most: Tick) -> Result<Tick, ScriptError> {
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let error = self.error(word, format!("{} is not a number of ticks", quoted(word)));
            return Err(error.suggesting("start each line with a whole number, as in `30 right`"));
        }
        let too_long = || self.error(word, format!("a script has at most {} ticks", Tick::MAX));
        word.parse().ok().filter(|&ticks| ticks <= most).ok_or_else(too_long)
    }

    fn input<I: Default>(self, column: &str, words: &Words<'_, I>) -> Result<I, ScriptError> {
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
    fn error(self, part: &str, message: String) -> ScriptError {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let column = self.text[..offset].chars().count() + 1;
        ScriptError { line: self.number, column, message, suggestion: None }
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

/// Why a script could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    line: usize,
    column: usize,
    message: String,
    suggestion: Option<String>,
}

impl ScriptError {
    fn suggesting(self, suggestion: &str) -> Self {
        Self { suggestion: Some(suggestion.to_owned()), ..self }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, without its place. It may quote the script, control characters and all.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to write instead.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        self.suggestion().map_or(Ok(()), |suggestion| write!(f, "; {suggestion}"))
    }
}

impl std::error::Error for ScriptError {}
