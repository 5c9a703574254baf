//! What a part of a map becomes, and the common names that say so without a rule.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::map::{Properties, Tags, is_same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Solid,
    OneWay,
    SlopeUp,
    SlopeDown,
    Moving,
    Crumbling,
    MovingCrumbling,
    Ladder,
    Hazard,
    Checkpoint,
    Goal,
    Trigger,
    Spawn,
    Entity,
    Skip,
}

/// Of two words in one name the earlier here wins, so "Player Death Zones" is a hazard.
const WORDS: [(Role, &str); 10] = [
    (Role::Hazard, "hazard spike lava death deadly kill danger damage"),
    (Role::Ladder, "ladder climb climbable vine"),
    (Role::Moving, "moving mover lift elevator"),
    (Role::Crumbling, "crumbling crumble falling"),
    (Role::OneWay, "oneway way semi semisolid through thru jumpthrough jumpthru passthrough"),
    (
        Role::Solid,
        "solid collision collide collider collidable platform wall ground floor terrain obstacle \
         slope dirt stone",
    ),
    (Role::Checkpoint, "checkpoint check respawn"),
    (Role::Goal, "goal exit finish end"),
    (Role::Trigger, "trigger"),
    (Role::Spawn, "spawn spawnpoint start player playerspawn playerstart hero"),
];
/// Words that change nothing. Any other does: an "Enemy spawn" is no spawn.
const FILLERS: &str = "layer tile object zone area point position box shape block map level main \
    static is one jump pass top up down";
const SCENERY: &str = "background bg deco decor decoration shadow parallax";

impl Role {
    /// Its word in a rules file.
    pub(crate) fn word(self) -> String {
        crate::map::spelt(&serde_json::json!(self))
    }

    pub(crate) fn moves(self) -> bool {
        matches!(self, Self::Moving | Self::MovingCrumbling)
    }

    pub(crate) fn crumbles(self) -> bool {
        matches!(self, Self::Crumbling | Self::MovingCrumbling)
    }

    /// Whether it can be stood on.
    pub(crate) fn is_floor(self) -> bool {
        self <= Self::MovingCrumbling
    }

    pub(crate) fn of_tags(tags: &Tags) -> Option<Self> {
        let named = tags.names.iter().find_map(|name| Self::of_name(name));
        match (named, Self::of_properties(&tags.properties)) {
            (Some(Self::Solid), Some(marked @ (Self::OneWay | Self::Skip))) => Some(marked),
            (named, marked) => named.or(marked),
        }
    }

    fn of_name(name: &str) -> Option<Self> {
        let words = words(name);
        let is_known =
            |word| is_among(word, FILLERS) || WORDS.iter().any(|it| is_among(word, it.1));
        let has = |list| words.iter().any(|word| is_among(word, list));
        let roles: Vec<_> = WORDS.iter().filter(|it| has(it.1)).map(|it| it.0).collect();
        match roles[..] {
            _ if !words.iter().all(|word| is_known(word)) => None,
            [Self::Moving, Self::Crumbling, ..] => Some(Self::MovingCrumbling),
            [Self::Solid] if has("slope") && has("up") => Some(Self::SlopeUp),
            [Self::Solid] if has("slope") && has("down") => Some(Self::SlopeDown),
            _ => roles.first().copied(),
        }
    }

    /// `ladder = true`, `collides = false`, or a physics engine's `bodyType = static`.
    pub(crate) fn of_properties(properties: &Properties) -> Option<Self> {
        let marks = properties.iter().filter_map(|(key, value)| Self::of_property(key, value));
        // Anything says more than "solid" does, and "not solid" says least.
        marks.min_by_key(|&role| (role == Self::Skip, role == Self::Solid))
    }

    pub(crate) fn of_property(key: &str, value: &Value) -> Option<Self> {
        let is = |word: &str| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word));
        if *value == true || is("true") {
            // A coin that has `respawn` is no checkpoint, and an enemy that is `moving` no platform.
            Self::of_name(key).filter(|role| match role {
                Self::Solid | Self::OneWay | Self::Ladder | Self::Hazard => true,
                _ => !role.moves() && is_same_name(key, &role.word()),
            })
        } else if *value == false || is("false") {
            let denies = ["solid", "collides", "collision", "collidable"];
            denies.iter().any(|word| is_same_name(key, word)).then_some(Self::Skip)
        } else {
            (is("static") && is_same_name(key, "bodyType")).then_some(Self::Solid)
        }
    }
}

pub(crate) fn is_scenery(tags: &Tags) -> bool {
    has_word(tags, SCENERY)
}

/// Whether a name has one of the words in `list`.
pub(crate) fn has_word(tags: &Tags, list: &str) -> bool {
    tags.names.iter().flat_map(|name| words(name)).any(|word| is_among(&word, list))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

/// `OneWay_platforms 2` is `one`, `way`, `platforms`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small_letter = false;
    for character in name.chars() {
        if after_small_letter && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
        after_small_letter = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
