//! The parts of messages.

use std::fmt::Display;

/// The most names that a message lists.
const MAX_LISTED: usize = 40;

/// A user's text, with control characters escaped so that it stays on its line.
pub(crate) fn plain(text: impl Display) -> String {
    let escaped = |it: char| if it.is_control() { it.escape_default().collect() } else { vec![it] };
    text.to_string().chars().flat_map(escaped).collect()
}

/// "1 tile", "2 tiles".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names in quotes, with commas between.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter().map(|name| format!("{name:?}"));
    let shown: Vec<_> = names.by_ref().take(MAX_LISTED).collect();
    match names.count() {
        _ if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
