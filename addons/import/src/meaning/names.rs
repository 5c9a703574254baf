//! The roles that names and properties give without a rule.

use serde_json::Value;

use super::role::{Ramp, Role};
use super::words::{
    ADJECTIVES, HARMFUL, HOLLOWS, MARKERS, NOUNS, ROLES, SCENERY, SPOILERS, STRUCTURES, THINGS,
    Words,
};
use crate::map::{Tags, is_same_name};

/// What a role rests on, from the surest to the least sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    /// A name of which every word has a role or is a filler.
    Name,
    /// A property such as `collides`.
    Mark,
    /// A name that also has adjectives which we know.
    Described,
    /// A name that has words which we do not know.
    Guess,
}

/// What a thing says of itself in so many words.
pub(crate) fn stated_role(tags: &Tags) -> Option<Role> {
    stated(tags).map(|(role, _)| role)
}

fn stated(tags: &Tags) -> Option<(Role, Basis)> {
    let named = tags.names.iter().find_map(|name| exact(&Words::new(name)));
    match (named, marked(tags)) {
        (Some(Role::Solid), Some(marked @ (Role::OneWay | Role::Skip))) => {
            Some((marked, Basis::Mark))
        }
        (Some(Role::Slope(ramp)), Some(Role::OneWay)) => {
            Some((Role::OneWaySlope(ramp), Basis::Mark))
        }
        (Some(named), _) => Some((named, Basis::Name)),
        (None, marked) => Some((marked?, Basis::Mark)),
    }
}

/// That, or else what its name suggests. `collides` does not say what colliding does, so a name beats it.
pub(super) fn read(tags: &Tags) -> Option<(Role, Basis)> {
    let suggested = || loose(&Words::new(tags.names.first()?));
    match stated(tags) {
        Some((Role::Solid, Basis::Mark)) if hints_harm(tags) => Some((Role::Hazard, Basis::Guess)),
        Some(vague @ (Role::Solid | Role::Skip, Basis::Mark)) => {
            suggested().filter(|it| it.0 != Role::Solid).or(Some(vague))
        }
        stated => stated.or_else(suggested),
    }
}

fn exact(words: &Words) -> Option<Role> {
    role(words).filter(|_| words.are_within(&[]))
}

/// The role of a name that has more than a role's words.
fn loose(words: &Words) -> Option<(Role, Basis)> {
    if [SPOILERS, SCENERY, THINGS].iter().any(|list| words.has(list)) || is_rock(words) {
        return None;
    }
    let role = match role(words)? {
        Role::Solid if words.has(HARMFUL) => Role::Hazard,
        role => role,
    };
    let is_noun = words.noun_is(NOUNS);
    if words.are_within(&[ADJECTIVES, HARMFUL, HOLLOWS, "door"]) {
        // In "falling rock" the rock is the noun.
        let is_described = if role < Role::Checkpoint {
            is_noun || !words.ends_with(ADJECTIVES)
        } else {
            words.noun_is(MARKERS)
        };
        is_described.then_some((role, Basis::Described))
    } else {
        is_noun.then_some((role, Basis::Guess))
    }
}

/// "Lava rock" is a rock, though "metal spikes" and "spikes_metal" are the same.
fn is_rock(words: &Words) -> bool {
    words.ends_with(STRUCTURES) || words.has("lava") && words.ends_with("rock brick")
}

fn role(words: &Words) -> Option<Role> {
    let roles: Vec<_> = ROLES.iter().filter(|it| words.has(it.1)).map(|it| it.0).collect();
    match roles[..] {
        [Role::Moving, Role::Crumbling, ..] => Some(Role::MovingCrumbling),
        [floor @ Role::Solid] | [floor @ Role::OneWay, Role::Solid] => {
            Some(floor.with_ramp(ramp(words)))
        }
        _ => roles.first().copied(),
    }
}

fn ramp(words: &Words) -> Option<Ramp> {
    let [up, down, low, high] = ["up", "down", "low lower", "high upper"].map(|it| words.has(it));
    // Whether "up left" rises to the left or lies on it, nobody can tell.
    let is_clear =
        words.has("slope") && !words.has("left") && (low || high || !words.has("gentle"));
    Some(match (up, down) {
        _ if !is_clear => return None,
        (true, _) if low => Ramp::UpLow,
        (true, _) if high => Ramp::UpHigh,
        (true, _) => Ramp::Up,
        (_, true) if low => Ramp::DownLow,
        (_, true) if high => Ramp::DownHigh,
        (_, true) => Ramp::Down,
        _ => return None,
    })
}

/// `ladder = true`, `collides = false`, or a physics engine's `bodyType = static`.
pub(super) fn marked(tags: &Tags) -> Option<Role> {
    // That every enemy is `solid` is the game's affair.
    let count = if is_a_thing(tags.name()) { tags.properties.len() } else { usize::MAX };
    let marks = tags.all_properties().take(count).filter_map(|(key, it)| role_of_property(key, it));
    // Anything says more than "solid" does, and "not solid" says least.
    marks.min_by_key(|&role| (role == Role::Skip, role == Role::Solid))
}

pub(crate) fn role_of_property(key: &str, value: &Value) -> Option<Role> {
    let is = |word: &str| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word));
    if *value == true || is("true") {
        // A coin that has `respawn` is no checkpoint, and an enemy that is `moving` no platform.
        exact(&Words::new(key)).filter(|role| match role {
            Role::Solid | Role::OneWay | Role::Ladder | Role::Hazard => true,
            _ => !role.moves() && is_same_name(key, &role.word()),
        })
    } else if *value == false || is("false") {
        let denies = ["solid", "collides", "collision", "collidable"];
        denies.iter().any(|word| is_same_name(key, word)).then_some(Role::Skip)
    } else {
        (is("static") && is_same_name(key, "bodyType")).then_some(Role::Solid)
    }
}

/// Whether a hazard's word is in its name, wherever it stands: "LavaBubbles".
pub(super) fn hints_harm(tags: &Tags) -> bool {
    tags.names.first().is_some_and(|name| has_harm(name))
}

pub(super) fn has_harm(name: &str) -> bool {
    let words = Words::new(name);
    (words.has(ROLES[0].1) || words.has(HARMFUL)) && !words.has(SPOILERS) && !is_rock(&words)
}

/// Whether it is only harm, as "acid" is.
pub(super) fn is_harm(name: &str) -> bool {
    let words = Words::new(name);
    words.noun_is(HARMFUL) && !words.has(SPOILERS) && !words.ends_with("rock brick block")
}

pub(super) fn is_a_thing(name: &str) -> bool {
    let words = Words::new(name);
    let is_placed = words.has("over under above below near by of to at from beside behind");
    !is_placed && (words.noun_is(THINGS) || words.noun_is(SCENERY))
}

/// Whether it has only words that could as well describe what its layer says that it is.
pub(super) fn is_plain(name: &str) -> bool {
    Words::new(name).are_within(&[ADJECTIVES, STRUCTURES])
}

pub(super) fn is_scenery(tags: &Tags) -> bool {
    has_word(tags, SCENERY)
}

/// Whether its name or its picture's says that it is a slope.
pub(crate) fn is_called_a_slope(tags: &Tags) -> bool {
    tags.names.iter().chain([&tags.picture]).any(|name| Words::new(name).has("slope ramp hill"))
}

/// Whether a name has one of the words in `list`.
pub(crate) fn has_word(tags: &Tags, list: &str) -> bool {
    tags.names.iter().any(|name| Words::new(name).has(list))
}
