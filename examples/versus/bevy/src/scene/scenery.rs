//! Tiles, switches and platforms. They are drawn from the level and not from the map's art, because
//! a level is all that a guest or a replay has.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::{Cell, Level, PlatformState, Tile, ZoneKind};
use foothold::math::Fx;
use foothold::present::Bounds;

use super::layout::{NIGHT, depth, extent};
use crate::art::{Art, Block, CELL};
use crate::brawl::Brawl;

#[derive(Component)]
struct Breakable(u32, u32);

/// The zone of this name.
#[derive(Component)]
struct Target(String);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(build_stage)
        .add_observer(dress_platform)
        .add_systems(Update, (break_crates, light_targets, rattle_planks));
}

fn filling(mut sprite: Sprite, bounds: Bounds, depth: f32) -> impl Bundle {
    sprite.custom_size = Some(y_up(bounds.size).abs());
    (sprite, Transform::from_translation(y_up(bounds.centre()).extend(depth)))
}

fn build_stage(
    new: On<Add, SimStage>,
    stages: Query<&SimStage>,
    art: Res<Art>,
    mut commands: Commands,
) {
    let Ok(stage) = stages.get(new.entity) else { return };
    let (level, arena) = (stage.level(), extent(stage));
    commands.entity(new.entity).with_children(|parent| {
        for (column, row, cell) in level.def().tiles.cells() {
            let Some(block) = block(level, column, row, cell) else { continue };
            let bounds = level.cell_rect(column, row).into();
            let mut tile = parent.spawn(filling(art.block(block), bounds, depth::TILES));
            if versus::is_breakable(level, cell) {
                tile.insert(Breakable(column, row));
            }
        }
        for zone in level.def().zones.iter().filter(|zone| zone.kind == ZoneKind::Trigger) {
            let mut bounds = Bounds::from(zone.rect());
            // The picture is in the top half of its cell.
            bounds.size[1] *= 2.0;
            let sprite = filling(art.block(Block::Target), bounds, depth::THINGS - 0.5);
            parent.spawn((sprite, Target(zone.id.clone())));
        }
        let image_mode = SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
        let wall =
            Sprite { custom_size: Some(arena.size()), image_mode, ..art.block(Block::Backdrop) };
        parent.spawn((wall, Transform::from_translation(arena.center().extend(depth::BACKDROP))));
        // What hangs over a seam shows on the other side, and not outside.
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let place = (arena.center() + side * arena.size()).extend(depth::FRAME);
            parent.spawn((
                Sprite::from_color(NIGHT, arena.size()),
                Transform::from_translation(place),
            ));
        }
    });
}

fn block(level: &Level, column: u32, row: u32, cell: Cell) -> Option<Block> {
    let surface = level.tile_def(cell).map(|tile| tile.surface).unwrap_or_default();
    let above = row.checked_sub(1).map(|row| level.def().tiles.cell(column, row));
    let is_open = |above: Option<Cell>| above.is_none_or(|it| versus::is_breakable(level, it));
    Some(match cell.tile {
        Tile::Solid if versus::is_breakable(level, cell) => Block::Crate,
        Tile::Solid if surface.bounce > Fx::ZERO => Block::Spring,
        Tile::Solid if surface.friction < Fx::ONE => Block::Ice,
        Tile::Solid if above.is_some_and(is_open) => Block::Moss,
        Tile::Solid => Block::Stone,
        Tile::OneWay => Block::Shelf,
        Tile::Hazard => Block::Spikes,
        _ => return None,
    })
}

fn dress_platform(
    new: On<Add, SimPlatform>,
    platforms: Query<(&SimPlatform, &SimSize)>,
    (brawl, art): (Res<Brawl>, Res<Art>),
    mut commands: Commands,
) {
    let Ok((platform, &SimSize(size))) = platforms.get(new.entity) else { return };
    let view = brawl.shown().picture().and_then(|it| it.view().platform(platform.id));
    let block =
        if view.is_some_and(|it| it.def.crumble.is_some()) { Block::Plank } else { Block::Lift };
    let pieces = (size.x / CELL).round().max(1.0);
    for piece in 0..pieces as u32 {
        let sprite =
            Sprite { custom_size: Some(Vec2::new(size.x / pieces, CELL)), ..art.block(block) };
        let x = ((piece as f32 + 0.5) / pieces - 0.5) * size.x;
        let place = Transform::from_xyz(x, (size.y - CELL) / 2.0, depth::TILES);
        commands.entity(new.entity).with_child((sprite, place));
    }
}

fn break_crates(brawl: If<Res<Brawl>>, mut crates: Query<(&Breakable, &mut Visibility)>) {
    let Some(picture) = brawl.shown().picture() else { return };
    for (&Breakable(column, row), mut visibility) in &mut crates {
        let is_whole = picture.view().tile(column, row).is_some();
        visibility.set_if_neq(if is_whole { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn light_targets(brawl: If<Res<Brawl>>, art: Res<Art>, mut targets: Query<(&Target, &mut Sprite)>) {
    let Some(view) = brawl.shown().picture().map(|picture| picture.view()) else { return };
    for (Target(name), mut sprite) in &mut targets {
        let is_hit = view.zone_named(name).is_some_and(|zone| view.is_pressed(zone));
        sprite.rect = art.block(if is_hit { Block::HitTarget } else { Block::Target }).rect;
    }
}

fn rattle_planks(brawl: If<Res<Brawl>>, mut platforms: Query<(&SimPlatform, &mut Transform)>) {
    let Some(view) = brawl.shown().picture().map(|picture| picture.view()) else { return };
    for (platform, mut transform) in &mut platforms {
        let crumbling =
            view.platform(platform.id).filter(|it| it.state == PlatformState::Crumbling);
        let tilt = crumbling.and_then(|it| it.ticks_left).map_or(0.0, |left| (left as f32).sin());
        transform.rotation = Quat::from_rotation_z(0.15 * tilt);
    }
}
