//! A map's image files as textures.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use foothold_import::art::{Art, Image};
use tiny_skia::Pixmap;

use crate::Texture;

/// The longest side that graphics cards take.
const MAX_SIDE_PX: u32 = 16_384;
/// Of all a map's images together.
const MAX_PIXELS: u64 = 256 << 20;

type Reader<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

/// A texture for each image that a layer shows and that can be read, and a warning for each that cannot.
pub(super) fn read(art: &Art, read: &mut Reader<'_>) -> (Vec<Option<Texture>>, Vec<String>) {
    let sprites = art.layers.iter().flat_map(|layer| &layer.sprites);
    let shown: BTreeSet<_> = sprites.filter_map(|sprite| art.tiles[sprite.tile].image).collect();
    let (mut textures, mut warnings, mut room) =
        (vec![None; art.images.len()], Vec::new(), MAX_PIXELS);
    for index in shown {
        let image = &art.images[index];
        match read(&image.path).and_then(|bytes| decode(image, &bytes, &mut room)) {
            Ok(texture) => textures[index] = Some(texture),
            Err(cause) => warnings.push(format!("cannot read {}: {cause}", image.path.display())),
        }
    }
    (textures, warnings)
}

fn decode(image: &Image, bytes: &[u8], room: &mut u64) -> io::Result<Texture> {
    let [width, height] = png_size(bytes).ok_or_else(|| io::Error::other("it is not a PNG"))?;
    let left = room.checked_sub(u64::from(width) * u64::from(height));
    *room = left.filter(|_| width.max(height) <= MAX_SIDE_PX).ok_or_else(|| {
        let most = MAX_PIXELS >> 20;
        io::Error::other(format!(
            "it is {width} by {height} px; the limits are {MAX_SIDE_PX} a side, and {most} Mi pixels a map"
        ))
    })?;
    let decoded = Pixmap::decode_png(bytes).map_err(io::Error::other)?;
    let pixels = decoded.pixels().iter().map(|pixel| {
        let pixel = pixel.demultiply();
        let pixel = [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()];
        if Some(pixel) == image.transparent { [0; 4] } else { pixel }
    });
    Texture::new(decoded.width(), pixels.collect()).ok_or_else(|| io::Error::other("it is empty"))
}

/// From the header, so that an image past the limits is never decoded.
fn png_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let (sides, _) = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?.get(8..16)?.as_chunks();
    Some([sides[0], sides[1]].map(u32::from_be_bytes))
}
