//! The words that names are made of. Each list has spaces between its words, and holds their plurals too.

use super::role::Role;

/// Of two words in one name the earlier here wins, so "Player Death Zones" is a hazard.
pub(super) const ROLES: [(Role, &str); 10] = [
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

/// Words that change nothing.
pub(super) const FILLERS: &str = "layer tile object zone area point position box shape block map \
    level main static is one jump pass top up down";

/// Words that describe a thing and leave it what it is, before its noun or after it.
pub(super) const ADJECTIVES: &str = "wood wooden metal steel iron rock rocky brick grass grassy \
    moss mossy sand sandy snow snowy ice icy mud muddy earth marble glass cloud rope chain rubber \
    slippery sticky bouncy spring conveyor belt \
    red green blue yellow orange purple pink black white grey gray brown gold golden silver dark \
    big small large tiny little long short tall wide narrow thin thick half full low high gentle \
    left right bottom middle mid centre center corner edge side inner outer upper lower \
    horizontal vertical fast slow invisible team first second default initial final character avatar a b c p";

/// The nouns that keep their role after any other word, as in "CastleWall". A "PowerStone" has none.
pub(super) const NOUNS: &str = "hazard spike lava ladder vine lift elevator oneway semisolid solid \
    collision collider platform wall ground floor terrain slope";
/// The nouns that keep their role after [`ADJECTIVES`] only: an "Enemy spawn" is not the player's.
pub(super) const MARKERS: &str = "checkpoint goal exit finish spawn spawnpoint start player hero";

/// Words that make a floor a hazard, as in "killing floor", and that name one among solids.
pub(super) const HARMFUL: &str = "killing lethal harmful hurt spiked spiky acid poison toxic magma";
/// What may follow a hazard's name.
pub(super) const HOLLOWS: &str = "pit pool lake";

/// Words after which a noun is only a picture, or is the game's own affair.
pub(super) const SPOILERS: &str = "back fore front far rear distant behind over under above below near \
    by of to at from beside no non not fake false secret hidden breakable destructible broken camera \
    ai bullet projectile sound art visual overlay editor debug rule input output \
    foreground fg midground decorative activate enable disable toggle open close call move";
pub(super) const SCENERY: &str = "background bg deco decor decoration shadow parallax";

/// What nobody stands on, climbs or plays, whatever layer it is in.
pub(super) const THINGS: &str = "water liquid fluid swim air empty none nothing void sky fog smoke \
    wind bubble waterfall light lamp torch candle sign flower plant bush foliage camera sensor sound \
    music particle note label comment text coin gem diamond key item pickup powerup collectible \
    collectable potion heart health ammo weapon fruit apple cherry star loot treasure spawner \
    enemy enemies monster mob boss npc slime bat zombie skeleton goblin ghost spider snake rat bird";

/// What is as solid as its layer says, without a doubt.
pub(super) const STRUCTURES: &str =
    "bridge ledge ceiling roof pillar column crate step stair beam border bound boundary door ramp";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

/// A name, cut into words: `OneWay_platforms 2` is `one`, `way`, `platforms`.
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn new(name: &str) -> Self {
        let mut spaced = String::new();
        let mut after_small_letter = false;
        for character in name.chars() {
            if after_small_letter && character.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if character.is_alphabetic() { character } else { ' ' });
            after_small_letter = character.is_lowercase();
        }
        Self(spaced.split_whitespace().map(str::to_lowercase).collect())
    }

    pub(super) fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_among(word, list))
    }

    /// Whether every word has a role, is a filler, or is in one of `lists`.
    pub(super) fn are_within(&self, lists: &[&str]) -> bool {
        let lists = || ROLES.iter().map(|it| it.1).chain([FILLERS]).chain(lists.iter().copied());
        self.0.iter().all(|word| lists().any(|list| is_among(word, list)))
    }

    /// Whether the word that says what the thing is, the last that does more than describe, is in `list`.
    pub(super) fn noun_is(&self, list: &str) -> bool {
        let describes = |word| [FILLERS, ADJECTIVES, HOLLOWS].iter().any(|it| is_among(word, it));
        self.0.iter().rfind(|word| !describes(word)).is_some_and(|word| is_among(word, list))
    }

    pub(super) fn ends_with(&self, list: &str) -> bool {
        self.0.last().is_some_and(|word| is_among(word, list))
    }
}
