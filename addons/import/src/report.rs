//! What an import took, skipped and had to guess.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::meaning::Role;
use crate::text::{counted, listed, plain};

/// The most warnings, and the most notes, that are spelt out.
const MAX_REMARKS: usize = 100;

#[derive(Clone, Debug, Default)]
struct Remarks {
    said: Vec<String>,
    unsaid: usize,
}

impl Remarks {
    fn add(&mut self, remark: String) {
        match self.said.len() {
            _ if self.said.contains(&remark) => {}
            MAX_REMARKS => self.unsaid += 1,
            _ => self.said.push(remark),
        }
    }

    fn close(&mut self) {
        self.said.extend((self.unsaid > 0).then(|| format!("and {} more", self.unsaid)));
    }
}

/// What an import took, skipped and had to guess. It may quote the map, control characters and all.
#[derive(Clone, Debug, Default)]
pub struct Report {
    counts: BTreeMap<Group, usize>,
    unused_properties: BTreeSet<String>,
    warnings: Remarks,
    notes: Remarks,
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
    pub(crate) fn warn(&mut self, warning: String) {
        self.warnings.add(warning);
    }

    pub(crate) fn note(&mut self, note: String) {
        self.notes.add(note);
    }

    /// Ends the import, with the warnings of the finished level.
    pub(crate) fn close(&mut self, warnings: Vec<String>) {
        self.notes.close();
        self.warnings.close();
        self.warnings.said.extend(warnings);
    }

    pub(crate) fn count(&mut self, group: Group, count: usize) {
        *self.counts.entry(group).or_default() += count;
    }

    pub(crate) fn leave_unused(&mut self, properties: impl IntoIterator<Item = String>) {
        self.unused_properties.extend(properties);
    }

    /// Where the level differs from the map or goes beyond it, then the level's own warnings. Past
    /// 100 of the former, one more counts the rest.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.said
    }

    /// Choices that are no cause for worry.
    pub fn notes(&self) -> &[String] {
        &self.notes.said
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
        // Of a layer that was taken in part, the rest goes by its own name.
        let taken: BTreeSet<_> = self.took().map(|line| &line.group.layer).collect();
        let (named, whole): (Vec<_>, Vec<_>) = unasked
            .map(|it| it.group)
            .partition(|it| taken.contains(&it.layer) && !it.class.is_empty());
        let parts = [
            ("tiles in", whole.iter().map(|it| it.layer.as_str()).collect::<BTreeSet<_>>()),
            ("the tiles", named.iter().map(|it| it.class.as_str()).collect()),
            ("the properties", self.unused_properties().collect()),
        ];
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
