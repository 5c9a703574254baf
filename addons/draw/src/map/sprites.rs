//! A map's pictures, each where it is now.

use foothold::level::PlatformState;
use foothold_import::art::{self, Art, Layer, Part};

use crate::brush::Brush;
use crate::moment::Moment;
use crate::{Area, Colour, Point, Sprite, Texture};

/// The most copies of a repeating image along a side of the screen.
const MAX_REPEATS: usize = 256;

/// Gives each sprite whose size the map leaves open that of its image.
pub(super) fn measure(art: &mut Art, textures: &[Option<Texture>]) {
    for sprite in
        art.layers.iter_mut().flat_map(|it| &mut it.sprites).filter(|it| it.size.contains(&0.0))
    {
        let texture = art.tiles[sprite.tile].image.and_then(|image| textures[image].as_ref());
        sprite.size = texture.map_or(sprite.size, |it| it.size().map(|px| px as f32));
    }
}

/// The top-left, top-right, bottom-right and bottom-left corners of its picture, in the level.
pub(super) fn corners(sprite: &art::Sprite) -> [Point; 4] {
    let (art::Sprite { at, size, flip, .. }, turn) =
        (*sprite, Point::around(f64::from(sprite.rotation) / 360.0));
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]: [f32; 2]| {
        let [x, y] = if flip.diagonal { [y, x] } else { [x, y] };
        let x = f64::from(size[0] * if flip.horizontal { 1.0 - x } else { x });
        let y = f64::from(size[1] * if flip.vertical { 1.0 - y } else { y });
        Point::new(at[0].into(), at[1].into()) + turn * x + Point::new(-turn.y, turn.x) * y
    })
}

pub(super) fn draw(
    brush: &mut Brush<'_>,
    moment: &Moment<'_>,
    art: &Art,
    textures: &[Option<Texture>],
    shows_entities: bool,
) {
    let platforms = platforms(brush, moment);
    for layer in &art.layers {
        for sprite in &layer.sprites {
            let (shift, opacity) = match sprite.part {
                Some(Part::Platform(index)) => {
                    match platforms.binary_search_by_key(&index, |it| it.0) {
                        Ok(found) => (platforms[found].1, platforms[found].2),
                        Err(_) => continue,
                    }
                }
                // The players are drawn where they are.
                Some(Part::Spawn(_)) => continue,
                Some(Part::Entity(_)) if !shows_entities => continue,
                _ => (Point::default(), 1.0),
            };
            if layer.repeats == [false; 2] && !may_show(sprite, shift, brush.visible) {
                continue;
            }
            let tile = &art.tiles[sprite.tile];
            let Some(texture) = tile.image.and_then(|image| textures[image].as_ref()) else {
                continue;
            };
            let Some(source) = within(tile.source, texture) else { continue };
            let tint =
                Colour(layer.tint).faded(opacity * f64::from(layer.opacity * sprite.opacity));
            for shift in copies(layer, sprite, brush.visible).map(|copy| copy + shift) {
                // On whole pixels, as the plain shapes are.
                let place = |corner| {
                    brush.on_screen(Area::centred(corner + shift, Point::default())).min.rounded()
                };
                let corners = corners(sprite).map(place);
                brush.scene.sprite(Sprite { texture: texture.clone(), source, corners }, tint);
            }
        }
    }
}

/// The index of each platform near the screen, how far it is from its point A, and its opacity.
fn platforms(brush: &Brush<'_>, moment: &Moment<'_>) -> Vec<(u32, Point, f64)> {
    let mut found = Vec::new();
    moment.view.platforms_in(brush.visible_rect(), &mut found);
    let seen = found.into_iter().filter_map(|id| moment.view.platform(id)).map(|platform| {
        let shift =
            Point::from(platform.rect.min) - platform.def.at.into() + moment.lag(platform.id);
        let opacity = match platform.state {
            PlatformState::Crumbling => 0.6,
            state if state.is_solid() => 1.0,
            _ => 0.15,
        };
        (platform.id.index() as u32, shift, opacity)
    });
    seen.collect()
}

/// A quick test, however it is turned: most of a map is off the screen.
fn may_show(sprite: &art::Sprite, shift: Point, visible: Area) -> bool {
    let at = Point::new(sprite.at[0].into(), sprite.at[1].into()) + shift;
    visible.grown((sprite.size[0].abs() + sprite.size[1].abs()).into()).contains(at)
}

/// A tile's part of its image, if the image is as large as the map thinks.
fn within(source: Option<[u32; 4]>, texture: &Texture) -> Option<[u32; 4]> {
    let [width, height] = texture.size();
    let [left, top, columns, rows] = source.unwrap_or([0, 0, width, height]);
    let size = [columns.min(width.checked_sub(left)?), rows.min(height.checked_sub(top)?)];
    (!size.contains(&0)).then_some([left, top, size[0], size[1]])
}

/// How far each visible copy of a sprite is from it.
fn copies(
    layer: &Layer,
    sprite: &art::Sprite,
    visible: Area,
) -> impl Iterator<Item = Point> + use<> {
    let spans = [[visible.min.x, visible.max.x], [visible.min.y, visible.max.y]];
    let [across, down] = [0, 1].map(|axis| {
        let (at, size) = (f64::from(sprite.at[axis]), f64::from(sprite.size[axis]));
        let index =
            |px: f64| if layer.repeats[axis] { ((px - at) / size).floor() as i32 } else { 0 };
        (index(spans[axis][0])..=index(spans[axis][1]))
            .take(MAX_REPEATS)
            .map(move |it| f64::from(it) * size)
    });
    down.flat_map(move |y| across.clone().map(move |x| Point::new(x, y)))
}
