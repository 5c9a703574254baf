//! A layer of tiles as the level's tiles, and as boxes where it has to be.

use foothold::level::{Sides, WarningKind};

use super::converter::Converter;
use super::cut::{self, STEPS_A_TILE};
use super::draft::Source;
use super::footprint::{self, Footprint};
use super::grid::Kind;
use super::objects::{self, NO_DIRECTION};
use super::settings;
use crate::error::{Result, ensure};
use crate::map::{self, Area, Brush, Cell, Grid, GridKind, Layer, Medium, Object, Shape, Tags};
use crate::meaning::{Role, Verdict};
use crate::text::counted;

/// The most boxes that the tiles of a layer make before those that touch are joined.
const MAX_PIECES: usize = 8_000_000;

/// A cell, or part of one, that cannot be a tile.
#[derive(Clone, Copy)]
struct Piece<'a> {
    role: Role,
    area: Area,
    cell: Cell,
    tags: &'a Tags,
    /// What it would be as a tile. It may be a zone of another layer, which this cell displaced.
    tile: Option<Kind>,
    /// Whether it is less, or more, than its cell.
    is_cut: bool,
}

pub(super) fn add(
    converter: &mut Converter<'_>,
    layer: &Layer,
    grid: &Grid,
    judge: impl Fn(&Brush) -> Verdict,
) -> Result<()> {
    let (mut pieces, mut shaped, mut slanted, mut cropped, mut undirected) =
        (Vec::new(), 0, 0, 0, 0);
    for (brush, cells) in &grid.brushes {
        let (verdict, tags) = (judge(brush), &brush.tags);
        converter.guesses.thing(layer, tags, verdict);
        brush.collision.iter().for_each(|it| converter.skip(&it.tags));
        let footprint = verdict.role.map(|role| footprint::of_tile(role, brush, grid.cell));
        let role =
            if let Some(Footprint::Whole(role)) = footprint { Some(role) } else { verdict.role };
        // A value that no name explains can only be picked out by its number.
        let is_named = !tags.names.is_empty() || role.is_none() && grid.kind == GridKind::Values;
        converter.count(layer, if is_named { tags.name() } else { "" }, "tile", role, cells.len());
        match footprint {
            None | Some(Footprint::Whole(Role::Skip)) => converter.skip(tags),
            Some(Footprint::Whole(role)) => {
                cropped += cells.len() * usize::from(footprint::overhangs(brush, grid.cell));
                let is_bare = role == Role::Solid && brush.collision.is_empty();
                undirected +=
                    cells.len() * usize::from(is_bare && objects::is_called_a_slope(layer, tags));
                let kind = kind(converter, layer, tags, role);
                pieces.extend(cells.iter().filter_map(|&cell| {
                    let area = grid.area(cell);
                    let tile = if let Some(kind) = kind {
                        Some(converter.draft.grid.put(area, kind)?)
                    } else {
                        None
                    };
                    Some(Piece {
                        role: tile.map_or(role, |it| it.role),
                        area,
                        cell,
                        tags,
                        tile,
                        is_cut: false,
                    })
                }));
            }
            Some(Footprint::Parts(parts)) => {
                *if parts.iter().all(|it| it.1.is_upright()) {
                    &mut shaped
                } else {
                    &mut slanted
                } += cells.len();
                let step = converter.draft.grid.tile_size / STEPS_A_TILE;
                for (role, part) in parts
                    .iter()
                    .flat_map(|it| cut::boxes(&it.1, step).into_iter().map(|part| (it.0, part)))
                {
                    ensure!(
                        pieces.len() + cells.len() <= MAX_PIECES,
                        "its collision shapes make more than {MAX_PIECES} boxes"
                    );
                    pieces.extend(cells.iter().map(|&cell| {
                        let area = Area { at: map::add(grid.area(cell).at, part.at), ..part };
                        Piece { role, area, cell, tags, tile: None, is_cut: true }
                    }));
                }
            }
        }
    }
    if shaped > 0 {
        let (name, tiles) = (layer.name(), counted(shaped, "tile"));
        converter.report.note(format!(
            "layer {name:?}: {tiles} of another size than a cell became boxes, as drawn"
        ));
    }
    converter.warn(
        layer,
        slanted,
        "tile",
        "with a slanted or round shape that is no slope of ours became steps",
    );
    converter.warn(
        layer,
        cropped,
        "tile",
        "drawn larger than a cell, or off it, became one cell each",
    );
    converter.warn(layer, undirected, "tile", NO_DIRECTION);
    add_pieces(converter, layer, pieces)
}

/// The tile that cells with these tags are, if they lose nothing as tiles.
fn kind(converter: &mut Converter<'_>, layer: &Layer, tags: &Tags, role: Role) -> Option<Kind> {
    role.tile()?;
    let cell = stand_in(String::new(), tags, Shape::Line(Vec::new()));
    let keys = converter.keys(layer, &cell, role, None).of_tile()?;
    converter.draft.grid.kind(
        role,
        &keys,
        &format!("layer {:?}, tile {:?}", layer.name(), tags.name()),
    )
}

fn stand_in(id: String, tags: &Tags, shape: Shape) -> Object {
    Object { medium: Medium::Cells, ..Object::new(id, tags.clone(), shape) }
}

fn add_pieces(
    converter: &mut Converter<'_>,
    layer: &Layer,
    mut pieces: Vec<Piece<'_>>,
) -> Result<()> {
    let line = |it: &Piece<'_>| (it.role, [it.area.at[1], it.area.size[1]]);
    pieces.sort_by(|a, b| {
        let [a, b] = [a, b].map(|it| (line(it), it.area.at[0]));
        a.partial_cmp(&b).unwrap_or(std::cmp::Ordering::Equal)
    });
    let is_modern = converter.is_modern;
    // Equal pieces side by side are one box, unless each has a life of its own.
    let runs = pieces.chunk_by(|a, b| {
        let joins = !matches!(a.role, Role::Spawn | Role::Entity | Role::Crumbling)
            && a.role.ramp().is_none();
        let is_alike = a.tags.properties == b.tags.properties
            && a.tags.defaults == b.tags.defaults
            && a.tile.and_then(|it| it.own) == b.tile.and_then(|it| it.own)
            && (!is_modern || a.tile.is_some() || a.tags.names == b.tags.names);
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
