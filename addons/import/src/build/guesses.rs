//! The roles that the author may not have meant.

use std::collections::{BTreeMap, BTreeSet};

use crate::map::{Layer, Tags, is_same_name};
use crate::meaning::{Doubt, LayerRole, Role, Verdict, stated_role};
use crate::report::Report;
use crate::text::listed;

#[derive(Default)]
pub(super) struct Guesses {
    /// The names whose roles are in doubt.
    doubts: BTreeMap<(Doubt, Role), BTreeSet<String>>,
    /// The first layer that is solid only because it is called platforms.
    platforms: Option<String>,
    /// The first other solid layer.
    walls: Option<String>,
}

impl Guesses {
    /// Takes note of what a layer is taken for.
    pub(super) fn layer(&mut self, layer: &Layer, usual: LayerRole, report: &mut Report) {
        let name = layer.name();
        if let Some(role) = usual.role.filter(|_| usual.is_guess()) {
            let role = role.word();
            report.note(format!(
                "the layer {name:?} is {role} by part of its name; a rule under [layers] changes that"
            ));
        }
        if usual.role == Some(Role::Solid) && !layer.is_empty() {
            let is_platforms = ["platform", "platforms"].iter().any(|it| is_same_name(it, name));
            let is_settled = usual.is_ruled() || layer.tags[0].property("one_way").is_some();
            if !is_platforms {
                self.walls.get_or_insert_with(|| name.to_owned());
            } else if !is_settled {
                self.platforms.get_or_insert_with(|| name.to_owned());
            }
        }
    }

    pub(super) fn thing(&mut self, layer: &Layer, tags: &Tags, verdict: Verdict) {
        if let Some((doubt, role)) = verdict.doubt.zip(verdict.role) {
            let name = match (doubt, tags.alias.as_deref()) {
                (Doubt::Outline, _) => layer.name(),
                (Doubt::Picture, Some(alias)) if !alias.is_empty() => alias,
                (Doubt::Picture, _) => &tags.picture,
                (Doubt::OwnName, Some(name)) if !name.is_empty() && stated_role(tags).is_some() => {
                    name
                }
                _ => tags.name(),
            };
            self.doubts.entry((doubt, role)).or_default().insert(name.to_owned());
        }
    }

    pub(super) fn say(&self, report: &mut Report) {
        if let (Some(platforms), Some(walls)) = (&self.platforms, &self.walls) {
            report.warn(format!(
                "the layer {platforms:?} is solid, though beside {walls:?} it may be meant as one-way: \
                 give it the property `one_way`, true or false, or write `{platforms:?} = \"one_way\"` \
                 under [layers] in a rules file"
            ));
        }
        for ((doubt, role), names) in &self.doubts {
            let (names, role) = (listed(names.iter().map(String::as_str)), role.word());
            let note = |by: &str| {
                format!("{names} became {role} by {by}; a rule under [classes] changes that")
            };
            match doubt {
                Doubt::PartOfName => report.note(note("part of the name")),
                Doubt::Layer => report.note(note("the layer's name")),
                Doubt::OwnName => report.note(note("the name, whatever the layer or class")),
                Doubt::Picture => report.warn(format!(
                    "{names} became {role} by the layer's name, but by its image it is a hazard; \
                     a class, or a rule under [classes], changes that"
                )),
                Doubt::Outline => report.warn(format!(
                    "nothing is named solid, so the tiles in {names} that have collision shapes are; \
                     a rule under [layers] changes that"
                )),
            }
        }
    }
}
