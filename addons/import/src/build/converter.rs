//! Gathers the parts of a level, and what there is to say about them.

use std::collections::BTreeSet;

use foothold::level::WarningKind;
use foothold::level::limits::{MAX_ENTITIES, MAX_PLATFORMS, MAX_ZONES};

use super::cut::{self, STEPS_A_TILE};
use super::draft::{Draft, Item, Source};
use super::guesses::Guesses;
use super::platform::{self, Floor, Keys};
use super::spawns::Start;
use super::unread::Unread;
use super::version::RulesVersion;
use crate::error::{Result, ensure};
use crate::map::{Area, Layer, Map, Medium, Object, Route, Shape, Tags, add, is_same_name, spelt};
use crate::meaning::{Role, Rules, has_word};
use crate::report::{Group, Report};
use crate::text::counted;

const MAX_ITEMS: usize = MAX_PLATFORMS + MAX_ZONES + MAX_ENTITIES;

pub(super) struct Converter<'a> {
    pub(super) map: &'a Map,
    pub(super) report: &'a mut Report,
    pub(super) draft: Draft,
    pub(super) guesses: Guesses,
    rules: &'a Rules,
    starts: Vec<Start>,
    /// The layers that something has inherited properties from, by their art.
    heirs: BTreeSet<usize>,
}

impl<'a> Converter<'a> {
    pub(super) fn new(
        map: &'a Map,
        rules: &'a Rules,
        report: &'a mut Report,
        tile_size: f64,
    ) -> Self {
        let draft = Draft::new(tile_size, RulesVersion::of(&map.tags));
        let (starts, guesses, heirs) = Default::default();
        Self { map, report, draft, rules, starts, guesses, heirs }
    }

    pub(super) fn count(
        &mut self,
        layer: &Layer,
        class: &str,
        unit: &'static str,
        role: Option<Role>,
        count: usize,
    ) {
        let collides = role.is_some_and(|role| role <= Role::Hazard);
        let (name, class) = (layer.name(), class.to_owned());
        if collides && self.map.art.layers[layer.art].parallax != [1.0; 2] {
            self.report.warn(format!(
                "layer {name:?} has parallax, and what is in it collides only where it lies without that"
            ));
        }
        self.report.count(Group { layer: name.to_owned(), class, unit, role }, count);
    }

    pub(super) fn warn(&mut self, layer: &Layer, count: usize, unit: &str, what: &str) {
        if count > 0 {
            self.report.warn(format!("layer {:?}: {} {what}", layer.name(), counted(count, unit)));
        }
    }

    /// The properties of something in `layer`, its own and those that it inherits.
    pub(super) fn properties(&mut self, layer: &Layer, own: &Tags) -> Unread {
        self.inherit(layer);
        Unread::within(layer, own, self.draft.version)
    }

    pub(super) fn inherit(&mut self, layer: &Layer) {
        self.heirs.insert(layer.art);
    }

    pub(super) fn leave_unused(&mut self, properties: Unread) {
        self.report.leave_unused(properties.rest().filter(|key| !self.rules.reads_property(key)));
    }

    /// Lists all the properties of something that the level does not hold.
    pub(super) fn skip(&mut self, tags: &Tags) {
        self.leave_unused(Unread::new(&[tags], self.draft.version));
    }

    /// The keys of an object that becomes a platform, a zone or tiles.
    pub(super) fn keys(
        &mut self,
        layer: &Layer,
        object: &Object,
        role: Role,
        route: Option<&Route>,
    ) -> Keys {
        let mut properties = self.properties(layer, &object.tags);
        let floor =
            Floor { role, area: object.shape.bounds(), route, map_height_px: self.map.size[1] };
        let mut keys =
            if role.is_floor() { platform::keys(&floor, &mut properties) } else { Keys::default() };
        // A tile of the class `Solid` is no more than a `#`.
        let says_more = |class: &&str| object.medium != Medium::Cells || !is_role_word(class, role);
        properties.carry(object.class.as_deref().filter(says_more), &mut keys.table);
        self.leave_unused(properties);
        keys
    }

    /// Whether `area` can be part of a level. If not, it says so.
    pub(super) fn admits(&mut self, area: Area, source: &Source) -> Result<bool> {
        ensure!(self.draft.items.len() < MAX_ITEMS, "it makes more than {MAX_ITEMS} boxes");
        if !area.is_within_limits() {
            self.report.warn(format!(
                "{}: it lies past the limit of a level's size, and is left out",
                source.origin
            ));
        }
        Ok(area.is_within_limits())
    }

    pub(super) fn add_start(&mut self, layer: &Layer, object: &Object, source: Source) {
        let mut properties = self.properties(layer, &object.tags);
        let is_marker =
            [&object.tags, &layer.tags[0]].iter().any(|it| has_word(it, "spawn spawnpoint start"));
        let facing =
            properties.take("facing").map(|facing| ("facing".to_owned(), spelt(&facing).into()));
        let mut keys = facing.into_iter().collect();
        properties.carry(object.class.as_deref(), &mut keys);
        self.leave_unused(properties);
        let is_figure = !is_marker && object.medium != Medium::Cells;
        self.starts.push(Start {
            source,
            name: object.name.clone(),
            area: object.shape.bounds(),
            is_figure,
            keys,
        });
    }

    /// Adds platforms or zones that fill `shape`, and says whether they kept that shape.
    pub(super) fn add_boxes(
        &mut self,
        object: &Object,
        role: Role,
        shape: &Shape,
        keys: &Keys,
        source: &Source,
    ) -> bool {
        let tile_size = self.draft.grid.tile_size;
        let is_cut = role.is_floor() || role == Role::Hazard;
        let boxes = match shape {
            _ if shape.is_point() => vec![Area::standing_on(shape.bounds().at, [tile_size; 2])],
            _ if is_cut => cut::boxes(shape, tile_size / STEPS_A_TILE),
            _ => cut::boxes(&Shape::Box(shape.bounds()), tile_size),
        };
        let name = match &*object.name {
            "" if role.is_floor() => format!("platform-{}", object.id),
            "" => format!("{}-{}", role.word(), object.id),
            name => name.to_owned(),
        };
        if let Some(cause) = keys.standstill {
            self.report.warn(format!("{}: {cause}, so it stands still", source.origin));
        }
        // Some of the steps of a ramp lie in the floor.
        let excuse = (boxes.len() > 1).then_some(WarningKind::Buried);
        let excuse = keys.standstill.map(|_| WarningKind::ShortPath).or(excuse);
        self.draft.items.extend(boxes.into_iter().map(|area| {
            let area = Area { at: add(area.at, keys.to_a), ..area };
            let source = Source { to_a: keys.to_a, ..source.clone() };
            Item { excuse, ..Item::new(role, name.clone(), area, keys.table.clone(), source) }
        }));
        matches!(shape, Shape::Box(_)) || is_cut && shape.is_upright()
    }

    pub(super) fn finish(mut self) -> (Draft, Vec<Start>) {
        let (heirs, others): (Vec<_>, Vec<_>) =
            self.map.layers.iter().partition(|it| self.heirs.contains(&it.art));
        // A group's properties are judged by the layers that use them.
        let inherited: BTreeSet<_> =
            heirs.iter().flat_map(|it| &it.tags[1..]).map(Tags::name).collect();
        for layer in others {
            let groups = layer.tags[1..].iter().filter(|it| !inherited.contains(it.name()));
            groups.chain(&layer.tags[..1]).for_each(|tags| self.skip(tags));
        }
        self.guesses.say(self.report);
        (self.draft, self.starts)
    }
}

fn is_role_word(class: &str, role: Role) -> bool {
    [role, role.with_ramp(None)].iter().any(|role| is_same_name(class, &role.word()))
}
