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
    /// The layers that are solid by name: those called platforms, and the others.
    solid_layers: [Vec<String>; 2],
}

impl Guesses {
    /// Takes note of what a layer is taken for.
    pub(super) fn layer(&mut self, layer: &Layer, usual: LayerRole, report: &mut Report) {
        let name = layer.name();
        if let Some(role) = usual.role.filter(|_| usual.is_guess()) {
            let role = role.word();
            report.note(format!("the layer {name:?} is {role} by part of its name; a rule under [layers] changes that"));
        }
        if usual.role == Some(Role::Solid) && !layer.is_empty() {
            let is_platforms = ["platform", "platforms"].iter().any(|it| is_same_name(it, name));
            let is_settled = usual.is_ruled() || layer.tags[0].property("one_way").is_some();
            if !(is_platforms && is_settled) {
                self.solid_layers[usize::from(!is_platforms)].push(name.to_owned());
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
        if let [platforms, walls] = &self.solid_layers
            && let Some((platforms, walls)) = platforms.first().zip(walls.first())
        {
            report.warn(format!(
                "the layer {platforms:?} is solid, though beside {walls:?} it may be meant as one-way: \
                 give it the property `one_way`, true or false, or write `{platforms:?} = \"one_way\"` \
                 under [layers] in a rules file"
            ));
        }
        for ((doubt, role), names) in &self.doubts {
            let (names, role) = (listed(names.iter().map(String::as_str)), role.word());
            let change = "a rule under [classes] changes that";
            match doubt {
                Doubt::PartOfName => report.note(format!("{names} became {role} by part of the name; {change}")),
                Doubt::Layer => report.note(format!("{names} became {role} by the layer's name; {change}")),
                Doubt::OwnName => report.note(format!("{names} became {role} by the name, whatever the layer or class; {change}")),
                Doubt::Picture => report.warn(format!(
                    "{names} became {role} by the layer's name, but by its image it is a hazard; a class, or a rule under [classes], changes that"
                )),
                Doubt::Outline => report.warn(format!(
                    "nothing is named solid, so the tiles in {names} that have collision shapes are; \
                     a rule under [layers] changes that"
                )),
            }
        }
    }
}
