//! What collides, as gizmos.

use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, Plugin, Update};
use bevy_color::Srgba;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::Reflect;
use foothold::level::{Tile, ZoneKind};
use foothold::present::{Bounds, Picture, Presentable};
use foothold::sim::{BodyId, View};

use crate::{FootholdSession, y_up};

/// Outlines the tiles, platforms, zones, bodies and ropes of the game `G`, where they are drawn.
///
/// Solids are white, and a one-way floor is a line. Platforms are teal, or grey while they are not
/// solid; hazards red, ladders yellow, goals and checkpoints green, triggers violet; players blue,
/// and other bodies orange. It draws the whole level, so it is slow for a huge one.
pub struct FootholdDebugPlugin<G>(PhantomData<fn(G)>);

/// The debug view's group in the `GizmoConfigStore`, to switch it off or to thicken its lines.
#[derive(Debug, Default, Reflect, GizmoConfigGroup)]
#[non_exhaustive]
pub struct FootholdGizmos;

impl<G: Presentable> Plugin for FootholdDebugPlugin<G> {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<FootholdGizmos>().add_systems(Update, draw::<G>);
    }
}

impl<G> Default for FootholdDebugPlugin<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<G> fmt::Debug for FootholdDebugPlugin<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("FootholdDebugPlugin")
    }
}

type Pen<'w, 's> = Gizmos<'w, 's, FootholdGizmos>;

/// Shapes, as corners in shares of a box from its top left.
const BOX: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
const TOP: &[[f64; 2]] = &[[0.0, 0.0], [1.0, 0.0]];

fn draw<G: Presentable>(session: Option<Res<FootholdSession<G>>>, mut pen: Pen) {
    let picture = session.as_ref().and_then(|session| session.shown().picture());
    let Some(picture) = picture.filter(|_| pen.config.enabled) else { return };
    let view = picture.view();
    tiles(&mut pen, view);
    for zone in &view.level().def().zones {
        outline(&mut pen, zone.rect().into(), BOX, zone_colour(zone.kind));
    }
    for platform in view.platforms() {
        let colour = if platform.state.is_solid() { css::TURQUOISE } else { css::DIM_GRAY };
        let bounds = picture.platform(platform.id).unwrap_or_default();
        outline(&mut pen, bounds, if platform.def.one_way { TOP } else { BOX }, colour);
    }
    bodies(&mut pen, &picture);
}

fn bodies(pen: &mut Pen, picture: &Picture<'_>) {
    let view = picture.view();
    for (id, bounds) in picture.bodies() {
        let BodyId::Player(slot) = id else {
            outline(pen, bounds, BOX, css::ORANGE);
            continue;
        };
        outline(pen, bounds, BOX, css::DEEP_SKY_BLUE);
        let rope = view.anchor(&view.players()[slot]).into_iter().chain(view.bends(slot));
        let rope = rope.map(|point| point.to_f64()).chain([bounds.centre()]);
        pen.linestrip_2d(rope.map(y_up), css::DEEP_SKY_BLUE);
    }
}

fn tiles(pen: &mut Pen, view: View<'_>) {
    let (level, tile_at) = (view.level(), |column, row| Some(view.tile(column, row)?.tile));
    let drawn = level.def().tiles.iter().map(|(column, row, _)| (column, row));
    for (column, row) in drawn.chain(view.changed_tiles().map(|(column, row, _)| (column, row))) {
        let Some(tile) = tile_at(column, row) else { continue };
        let mut draw =
            |shape: &[_], colour| outline(pen, level.cell_rect(column, row).into(), shape, colour);
        match (tile, tile.slope().map(|halves| halves.map(|it| 1.0 - f64::from(it) / 2.0))) {
            (_, Some([left, right])) if tile.is_one_way() => {
                draw(&[[0.0, left], [1.0, right]], css::WHITE);
            }
            (_, Some([left, right])) => {
                draw(&[[0.0, left], [1.0, right], [1.0, 1.0], [0.0, 1.0], [0.0, left]], css::WHITE);
            }
            (Tile::Solid, _) => {
                for (edge, (across, down)) in BOX.windows(2).zip([(0, -1), (1, 0), (0, 1), (-1, 0)])
                {
                    let next = column.checked_add_signed(across).zip(row.checked_add_signed(down));
                    if next.and_then(|(column, row)| tile_at(column, row)) != Some(Tile::Solid) {
                        draw(edge, css::WHITE);
                    }
                }
            }
            (Tile::OneWay, _) => draw(TOP, css::WHITE),
            (Tile::Hazard, _) => draw(BOX, zone_colour(ZoneKind::Hazard)),
            (Tile::Ladder, _) => draw(BOX, zone_colour(ZoneKind::Ladder)),
            (Tile::Goal | Tile::Checkpoint, _) => draw(BOX, zone_colour(ZoneKind::Goal)),
            _ => {}
        }
    }
}

fn zone_colour(kind: ZoneKind) -> Srgba {
    match kind {
        ZoneKind::Hazard => css::RED,
        ZoneKind::Ladder => css::YELLOW,
        ZoneKind::Goal | ZoneKind::Checkpoint => css::LIME,
        _ => css::VIOLET,
    }
}

fn outline(pen: &mut Pen, Bounds { min, size }: Bounds, shape: &[[f64; 2]], colour: Srgba) {
    let corner = |[x, y]: &[f64; 2]| y_up([min[0] + x * size[0], min[1] + y * size[1]]);
    pen.linestrip_2d(shape.iter().map(corner), colour);
}
