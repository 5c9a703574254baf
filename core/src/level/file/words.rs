//! A user's words in a message.

/// The most characters of a user's word that a message repeats.
const MAX_QUOTED_CHARS: usize = 60;
/// The most choices that a suggestion lists.
const MAX_LISTED: usize = 30;
/// How alike two words must be, from 0 to 1, for one to be a slip for the other.
const ALIKE: f64 = 0.8;

/// A user's word in a message.
pub(super) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(MAX_QUOTED_CHARS).collect();
    format!("`{start}{}`", if start.len() < word.len() { "…" } else { "" })
}

/// The choice that `word` is a slip for, or else a list of them.
pub(super) fn did_you_mean<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let word = quoted(word).trim_matches('`').to_lowercase();
    let choices: Vec<_> = choices.into_iter().collect();
    let likeness = |choice: &str| strsim::jaro_winkler(&word, &choice.to_lowercase());
    let closest = choices.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match closest {
        None => "there are none to choose from".to_owned(),
        Some(choice) if likeness(choice) >= ALIKE => format!("did you mean {}?", quoted(choice)),
        Some(_) => {
            let listed: Vec<_> = choices.iter().take(MAX_LISTED).map(|it| quoted(it)).collect();
            let more = if choices.len() > MAX_LISTED { ", …" } else { "" };
            format!("choose from {}{more}", listed.join(", "))
        }
    }
}
