//! Input scripts.

mod error;
mod line;

use std::iter;
use std::str::FromStr;

use super::Input;
use crate::game::{MAX_PLAYERS, Tick};
pub use error::ScriptError;
pub use line::ScriptWord;
use line::{Line, Words};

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
#[derive(Clone, Debug)]
pub struct Script<I = Input> {
    lines: Vec<(Tick, [I; MAX_PLAYERS])>,
    players: usize,
    ticks: Tick,
    columns: [Column; MAX_PLAYERS],
}

/// What all the lines have for one player.
#[derive(Clone, Debug, Default)]
enum Column {
    #[default]
    Absent,
    /// Not even a `-`, with the warning about the first `|` that made it.
    Blank(ScriptError),
    Written,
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
        let mut script =
            Self { lines: Vec::new(), players: 1, ticks: 0, columns: Default::default() };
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

    /// What is valid, and yet looks like a slip: a player who is there only because of a stray `|`.
    pub fn warnings(&self) -> impl Iterator<Item = &ScriptError> {
        self.columns.iter().filter_map(|column| match column {
            Column::Blank(warning) => Some(warning),
            Column::Absent | Column::Written => None,
        })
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
        let bar = |number| columns.matches('|').nth(number);
        for (player, column) in columns.split('|').enumerate() {
            let too_many =
                || line.error(column, format!("a match has at most {MAX_PLAYERS} players"));
            *held.get_mut(player).ok_or_else(too_many)? = line.input(column, words)?;
            self.players = self.players.max(player + 1);
            if !column.trim().is_empty() {
                self.columns[player] = Column::Written;
            } else if let Column::Absent = self.columns[player]
                && let Some(bar) = bar(player.saturating_sub(1))
            {
                let warning = line.error(
                    bar,
                    format!("this `|` adds player {player}, whose column is always blank"),
                );
                let advice = "remove it, or write `-` for a player who holds nothing";
                self.columns[player] = Column::Blank(warning.suggesting(advice));
            }
        }
        self.ticks += ticks;
        self.lines.push((ticks, held));
        Ok(())
    }
}

/// Two scripts are equal if they play alike, line for line, however they were typed.
impl<I: PartialEq> PartialEq for Script<I> {
    fn eq(&self, other: &Self) -> bool {
        self.lines == other.lines && self.players == other.players
    }
}

impl<I: Eq> Eq for Script<I> {}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::parse(text)
    }
}
