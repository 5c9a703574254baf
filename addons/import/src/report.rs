//! What an import took, skipped and had to guess.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::role::Role;
use crate::text::{counted, listed, plain};

/// What an import took, skipped and had to guess. It may quote the map, control characters and all.
#[derive(Clone, Debug, Default)]
pub struct Report {
    counts: BTreeMap<Group, usize>,
    unused_properties: BTreeSet<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Group {
    pub(crate) layer: String,
    pub(crate) class: String,
    pub(crate) unit: &'static str,
    /// `None` if no name or rule gave them one.
    pub(crate) role: Option<Role>,
}

/// Things of one class in one layer that were treated alike. It prints as a line of text, and
/// serialises as `layer`, `class`, `unit`, `role` and `count`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Line<'a> {
    #[serde(flatten)]
    group: &'a Group,
    count: usize,
}

impl Report {
    pub(crate) fn count(&mut self, group: Group, count: usize) {
        *self.counts.entry(group).or_default() += count;
    }

    pub(crate) fn leave_unused(&mut self, properties: impl IntoIterator<Item = String>) {
        self.unused_properties.extend(properties);
    }

    /// Where the level differs from the map or goes beyond it, then the level's own warnings.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Choices that are no cause for worry.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What became part of the level.
    pub fn took(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines().filter(Line::is_taken)
    }

    /// What did not.
    pub fn skipped(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines().filter(|line| !line.is_taken())
    }

    /// The names of the properties that the level neither uses nor carries.
    pub fn unused_properties(&self) -> impl Iterator<Item = &str> {
        self.unused_properties.iter().map(String::as_str)
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.counts.iter().map(|(group, &count)| Line { group, count })
    }

    /// What was left out without being asked for, in a line.
    pub fn omissions(&self) -> Option<String> {
        let unasked =
            self.skipped().filter(|it| it.group.role.is_none() && it.group.unit != "image");
        let layers: BTreeSet<_> = unasked.map(|line| line.group.layer.as_str()).collect();
        let parts = [("tiles in", layers), ("the properties", self.unused_properties().collect())];
        let parts = parts.into_iter().filter(|(_, names)| !names.is_empty());
        let parts: Vec<_> =
            parts.map(|(what, names)| format!("{what} {}", listed(names))).collect();
        (!parts.is_empty()).then(|| format!("skipped {}", parts.join(", and ")))
    }

    /// The layers and classes that were seen, and a rule to try.
    pub(crate) fn advice(&self, role: Role) -> String {
        let names = |pick: fn(&Group) -> &str| -> BTreeSet<_> {
            self.counts.keys().map(pick).filter(|name| !name.is_empty()).collect()
        };
        let (layers, classes) = (names(|group| &group.layer), names(|group| &group.class));
        let spare = self.lines().filter(|it| matches!(it.group.role, None | Some(Role::Entity)));
        let rule = match spare.max_by_key(|line| (line.group.unit == "tile", line.count)) {
            _ if role == Role::Spawn => {
                "`spawn = [X, Y]`, or `\"CLASS\" = \"spawn\"` under [classes],".to_owned()
            }
            line => {
                let layer = line.map_or("LAYER", |line| &line.group.layer);
                format!("a line such as `{layer:?} = {:?}` under [layers]", role.word())
            }
        };
        let (layers, classes) = (listed(layers), listed(classes));
        format!(
            "Layers: {layers}. Classes: {classes}. Write {rule} in a rules file, and give that to \
             `import --map` or save it beside the map as NAME.rules.toml."
        )
    }
}

impl Line<'_> {
    fn is_taken(&self) -> bool {
        !matches!(self.group.role, None | Some(Role::Skip))
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Group { layer, class, unit, role } = self.group;
        let of_class = if class.is_empty() { String::new() } else { format!(" {class:?}") };
        let things = format!("{}: {}{of_class}", plain(layer), counted(self.count, unit));
        match role {
            None if *unit == "image" => write!(f, "skipped  {things}"),
            None => write!(f, "skipped  {things}, which no name or rule gives a role"),
            Some(Role::Skip) => write!(f, "skipped  {things}, as a rule or property says"),
            Some(role) => write!(f, "took     {things} as {}", role.word()),
        }
    }
}
