//! The cells that cannot be tiles, as boxes.

use foothold::level::{Sides, WarningKind};

use super::converter::Converter;
use super::draft::Source;
use super::grid::Kind;
use super::{footprint, objects, settings};
use crate::error::Result;
use crate::map::{Area, Cell, Layer, Medium, Object, Shape, Tags};
use crate::meaning::Role;

/// A cell, or part of one, that cannot be a tile.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) role: Role,
    pub(super) area: Area,
    pub(super) cell: Cell,
    pub(super) tags: &'a Tags,
    /// What it would be as a tile. It may be a zone of another layer, which this cell displaced.
    pub(super) tile: Option<Kind>,
    /// Whether it is less, or more, than its cell.
    pub(super) is_cut: bool,
}

/// An object that stands for cells.
pub(super) fn stand_in(id: String, tags: &Tags, shape: Shape) -> Object {
    Object { medium: Medium::Cells, ..Object::new(id, tags.clone(), shape) }
}

pub(super) fn add(
    converter: &mut Converter<'_>,
    layer: &Layer,
    mut pieces: Vec<Piece<'_>>,
) -> Result<()> {
    let line = |it: &Piece<'_>| (it.role, [it.area.at[1], it.area.size[1]]);
    pieces.sort_by(|a, b| {
        let [a, b] = [a, b].map(|it| (line(it), it.area.at[0]));
        a.partial_cmp(&b).unwrap_or(std::cmp::Ordering::Equal)
    });
    let carries_tags = converter.draft.version.carries_tags();
    // Equal pieces side by side are one box, unless each has a life of its own.
    let runs = pieces.chunk_by(|a, b| {
        let joins = !matches!(a.role, Role::Spawn | Role::Entity | Role::Crumbling)
            && a.role.ramp().is_none();
        let is_alike = a.tags.properties == b.tags.properties
            && a.tags.defaults == b.tags.defaults
            && a.tile.and_then(|it| it.own) == b.tile.and_then(|it| it.own)
            && (!carries_tags || a.tile.is_some() || a.tags.names == b.tags.names);
        joins && is_alike && line(a) == line(b) && (a.area.end()[0] - b.area.at[0]).abs() < 1e-6
    });
    let mut stepped = 0;
    for run in runs {
        let Piece { role, mut area, cell: Cell { column, row, .. }, tags, tile, is_cut } = run[0];
        area.size[0] = run.iter().map(|it| it.area.size[0]).sum();
        let object = stand_in(format!("{column}-{row}"), tags, footprint::outline(role, area));
        let source = Source {
            origin: format!("layer {:?}, column {column}, row {row}", layer.name()),
            sprites: (
                layer.art,
                run.iter().filter_map(|it| Some(it.cell.sprite? as usize)).collect(),
            ),
            ..Source::default()
        };
        let first = converter.draft.items.len();
        let parts = [(role, object.shape.clone())];
        stepped += usize::from(!objects::place(converter, layer, &object, &parts, None, &source)?);
        let takes_hook = is_cut
            && role.is_floor()
            && !role.is_one_way()
            && settings::has_grapple_tiles(&converter.map.tags);
        let (grid, items) = (&converter.draft.grid, &mut converter.draft.items[first..]);
        if let Some(Kind { own, .. }) = tile.filter(|_| !role.is_floor()) {
            let keys = own.map(|own| grid.own[usize::from(own)].keys.clone()).unwrap_or_default();
            items.iter_mut().for_each(|item| item.keys.clone_from(&keys));
        }
        for item in items.iter_mut().filter(|_| is_cut) {
            item.excuse.get_or_insert(WarningKind::Buried);
        }
        for item in items.iter_mut().filter(|_| takes_hook) {
            item.keys.entry("grapple_sides").or_insert(i64::from(Sides::ALL.mask()).into());
        }
    }
    converter.warn(layer, stepped, "slope", "off the level's grid became stairs");
    Ok(())
}
