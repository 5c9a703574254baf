//! Weighs what a thing, its layer and the rules say.

use super::names::{self, Basis, has_word};
use super::role::Role;
use super::rules::Rules;
use crate::map::{Brush, Content, GridKind, Layer, Map, Medium, Object, Tags};

/// What a layer makes of the things in it that do not speak for themselves.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayerRole {
    pub(crate) role: Option<Role>,
    /// `None` if a rule gave it.
    basis: Option<Basis>,
    is_scenery: bool,
    hints_harm: bool,
}

impl LayerRole {
    pub(crate) fn is_ruled(self) -> bool {
        self.role.is_some() && self.basis.is_none()
    }

    pub(crate) fn is_guess(self) -> bool {
        self.basis == Some(Basis::Guess)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    pub(crate) role: Option<Role>,
    pub(crate) doubt: Option<Doubt>,
}

/// Why a role may not be what the author meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    /// Only part of the name gave it.
    PartOfName,
    /// The thing has a name that we do not know, and its layer gave it.
    Layer,
    /// Its name says that it is not what its layer or class is.
    OwnName,
    /// Only its layer makes it a floor, and its image is called as a hazard is.
    Picture,
    /// Nothing is named solid, and the tile has a collision shape.
    Outline,
}

pub(crate) struct Judge<'a> {
    rules: &'a Rules,
    /// The least sure basis on which a layer or tile is solid. Beside a layer that is plainly what
    /// collides, "Castle walls" is a picture.
    solid_by: Basis,
    /// Whether some object says of itself that it is a spawn.
    has_stated_spawn: bool,
    /// Whether a tile that has no role is solid if it has a collision shape.
    pub(crate) trusts_outlines: bool,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(map: &Map, rules: &'a Rules) -> Self {
        let is_solid = |tags: &&Tags| names::stated_role(tags) == Some(Role::Solid);
        let solids = || map.layers.iter().flat_map(|layer| &layer.tags).filter(is_solid);
        let solid_by =
            if solids().any(|it| has_word(it, "collision collide collider collidable solid")) {
                Basis::Mark
            } else if solids().next().is_some() {
                Basis::Described
            } else {
                Basis::Guess
            };
        let mut objects = map.layers.iter().flat_map(Layer::objects);
        let has_stated_spawn = objects.any(|it| names::stated_role(&it.tags) == Some(Role::Spawn));
        Self { rules, solid_by, has_stated_spawn, trusts_outlines: false }
    }

    pub(crate) fn layer(&self, layer: &Layer) -> LayerRole {
        if let Some(role) = layer.tags.iter().find_map(|tags| self.rules.of_layer(tags)) {
            return LayerRole { role: Some(role), ..LayerRole::default() };
        }
        let is_automatic =
            matches!(&layer.content, Content::Grid(it) if it.kind == GridKind::Automatic);
        if is_automatic || layer.tags.iter().any(names::is_scenery) {
            return LayerRole { is_scenery: true, ..LayerRole::default() };
        }
        let own = &layer.tags[0];
        let blocks = has_word(own, "block") && names::is_plain(own.name());
        let readings = layer.tags.iter().filter_map(names::read);
        let readings = readings.chain(blocks.then_some((Role::Solid, Basis::Described)));
        let (role, basis) = readings
            .filter(|&reading| self.believes(reading))
            .min_by_key(|&(role, basis)| role == Role::Solid && basis > Basis::Mark)
            .unzip();
        LayerRole { role, basis, is_scenery: false, hints_harm: names::hints_harm(own) }
    }

    fn believes(&self, (role, basis): (Role, Basis)) -> bool {
        role != Role::Solid || basis <= self.solid_by
    }

    pub(crate) fn tile(&self, brush: &Brush, layer: LayerRole) -> Verdict {
        let own = names::read(&brush.tags).filter(|&it| !layer.is_scenery && self.believes(it));
        let verdict = self.weigh(&brush.tags, own, layer);
        let is_outlined = !brush.collision.is_empty() && !names::is_a_thing(brush.tags.name());
        if self.trusts_outlines && is_outlined && verdict.role.is_none() && !layer.is_scenery {
            return Verdict { role: Some(Role::Solid), doubt: Some(Doubt::Outline) };
        }
        verdict
    }

    /// The verdict on each object of a layer.
    pub(crate) fn objects(&self, objects: &[Object], layer: LayerRole) -> Vec<Verdict> {
        // Where the solid pictures are marked one by one, the others are scenery.
        let is_picture = |it: &Object| it.medium == Medium::Picture;
        let is_marked = |it| is_picture(it) && names::marked(&it.tags) == Some(Role::Solid);
        let marks_solids = layer.role.is_some_and(Role::is_floor) && objects.iter().any(is_marked);
        let verdict = |object: &Object| {
            let has_class = object.has_telling_class();
            let is_stranger = self.has_stated_spawn && !names::is_plain(&object.name);
            let follows = match layer.role {
                _ if layer.is_ruled() => true,
                Some(Role::Spawn) => !has_class && !is_stranger,
                _ if has_class && layer.basis > Some(Basis::Mark) => false,
                _ => !(marks_solids && is_picture(object)),
            };
            self.object(object, LayerRole { role: layer.role.filter(|_| follows), ..layer }, layer)
        };
        objects.iter().map(verdict).collect()
    }

    /// `speaker` is `layer`, or has no role if the layer does not speak for this object.
    fn object(&self, object: &Object, speaker: LayerRole, layer: LayerRole) -> Verdict {
        let read = names::read(&object.tags);
        let own = match read {
            Some((_, basis)) if layer.is_scenery && basis > Basis::Mark => None,
            // In a layer that has a role, "far lift" is as likely an id as a kind.
            Some((role, basis))
                if !object.has_telling_class()
                    && speaker.role.is_some()
                    && (basis == Basis::Guess && role != Role::Hazard
                        || basis == Basis::Described && role > Role::Hazard) =>
            {
                None
            }
            // An object that says it is not solid is still the game's, as is a spawn for potions.
            Some((Role::Skip, basis)) => Some((Role::Entity, basis)),
            Some((Role::Spawn, basis)) if names::is_a_thing(&object.name) => {
                Some((Role::Entity, basis))
            }
            own => own,
        };
        let Verdict { role, doubt } =
            self.weigh(&object.tags, own, if own.is_some() { layer } else { speaker });
        let is_set_apart = match role {
            Some(Role::Entity) => read.is_some_and(|it| it.0 == Role::Spawn) && !layer.is_ruled(),
            None => layer.role == Some(Role::Spawn) || speaker.role.is_some(),
            _ => false,
        };
        if is_set_apart && self.rules.of_thing(&object.tags).is_none() {
            return Verdict { role: Some(Role::Entity), doubt: Some(Doubt::OwnName) };
        }
        let role = role.filter(|role| !(role.is_floor() && object.shape.is_point()));
        // The name of a floor is only its id.
        let is_id =
            doubt == Some(Doubt::Layer) && !object.has_telling_class() && role != Some(Role::Spawn);
        Verdict { role, doubt: doubt.filter(|_| role.is_some() && !is_id) }
    }

    fn weigh(&self, tags: &Tags, own: Option<(Role, Basis)>, layer: LayerRole) -> Verdict {
        let sure = |role| Verdict { role: Some(role), doubt: None };
        let doubted = |role, doubt| Verdict { role: Some(role), doubt: Some(doubt) };
        let name = tags.names.first().map_or("", String::as_str);
        if let Some(role) = self.rules.of_thing(tags) {
            return sure(role);
        }
        match (own, layer.role) {
            (_, Some(role @ (Role::Skip | Role::Entity))) if layer.is_ruled() => sure(role),
            (Some((Role::Solid, _)), Some(role)) if role.is_floor() => sure(role),
            // A trigger is called after what it sets off.
            (Some((_, Basis::Described | Basis::Guess)), Some(Role::Trigger)) => {
                sure(Role::Trigger)
            }
            // That it collides does not say what happens then. Its layer does.
            (Some((Role::Solid, basis)), Some(role))
                if basis != Basis::Name && role < Role::Spawn =>
            {
                sure(role)
            }
            (Some((Role::Solid, Basis::Mark)), None) if layer.hints_harm => sure(Role::Hazard),
            (Some((role, Basis::Guess)), _) => doubted(role, Doubt::PartOfName),
            (Some((role, _)), _) => sure(role),
            (None, None) => Verdict::default(),
            (None, Some(role)) if layer.is_ruled() => sure(role),
            (None, Some(role)) if !(role <= Role::Ladder || role == Role::Spawn) => sure(role),
            (None, Some(_)) if names::is_a_thing(name) => Verdict::default(),
            (None, Some(Role::Solid)) if names::is_harm(name) => {
                doubted(Role::Hazard, Doubt::PartOfName)
            }
            (None, Some(role)) if role.is_floor() && names::has_harm(&tags.picture) => {
                doubted(role, Doubt::Picture)
            }
            (None, Some(role)) if names::is_plain(name) => sure(role),
            (None, Some(role)) => doubted(role, Doubt::Layer),
        }
    }
}
