//! Paints a sprite into an opaque image.

use crate::{Area, Colour, Point, Sprite};

/// Each pixel takes the texel under its middle, so neighbours in a tileset never bleed in, and
/// neighbours on the screen meet without a seam.
pub(super) fn paint(pixels: &mut [[u8; 4]], width: usize, sprite: &Sprite, Colour(tint): Colour) {
    let [corner, right, _, below] = sprite.corners;
    let (across, down) = (right - corner, below - corner);
    let surface = across.x * down.y - across.y * down.x;
    let screen = Area::new(0.0, 0.0, width as f64, (pixels.len() / width) as f64);
    let Some(Area { min, max }) =
        Area::around(sprite.corners).and_then(|it| it.intersection(screen))
    else {
        return;
    };
    let [left, top, columns, rows] = sprite.source.map(f64::from);
    let (texels, pitch) = (sprite.texture.pixels(), sprite.texture.size()[0] as usize);
    for y in min.y as usize..max.y.ceil() as usize {
        for x in min.x as usize..max.x.ceil() as usize {
            let way = Point::new(x as f64 + 0.5, y as f64 + 0.5) - corner;
            let u = (way.x * down.y - way.y * down.x) / surface;
            let v = (across.x * way.y - across.y * way.x) / surface;
            if (0.0..1.0).contains(&u) && (0.0..1.0).contains(&v) {
                let column = left as usize + (u * columns) as usize;
                let texel = texels[(top as usize + (v * rows) as usize) * pitch + column];
                blend(&mut pixels[y * width + x], texel, tint);
            }
        }
    }
}

pub(super) fn blend(pixel: &mut [u8; 4], texel: [u8; 4], tint: [u8; 4]) {
    let tinted = |channel: usize| u32::from(texel[channel]) * u32::from(tint[channel]) / 255;
    let opacity = tinted(3);
    for (channel, old) in pixel[..3].iter_mut().enumerate() {
        *old = ((tinted(channel) * opacity + u32::from(*old) * (255 - opacity) + 127) / 255) as u8;
    }
}
