//! Small GIFs: all frames share one palette, and each holds only the pixels that changed.

use std::collections::HashMap;
use std::{fmt, io};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::quantise;
use super::raster::Image;
use crate::Colour;

/// The palette's index for a pixel that stays as it was. Our colours take the indices below it.
const UNCHANGED: u8 = u8::MAX;

/// A GIF that is being made.
pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    colours: Vec<Colour>,
    indices: HashMap<[u8; 4], u8>,
    /// What a viewer sees after the frames so far.
    shown: Vec<[u8; 4]>,
    /// The last frame, held back because an equal one only lengthens it.
    held: Option<Frame<'static>>,
}

impl Animation {
    /// An animation with no frames, in the [palette](crate::palette)'s colours.
    ///
    /// # Errors
    ///
    /// If the encoder refuses the size.
    pub fn new(width: u16, height: u16) -> io::Result<Self> {
        Self::with_colours(width, height, quantise::ours())
    }

    /// The same, for frames that have other colours too, such as a map's art. It takes them from
    /// `sample`, a typical frame.
    ///
    /// # Errors
    ///
    /// If the encoder refuses the size.
    pub fn with_colours_of(width: u16, height: u16, sample: &Image) -> io::Result<Self> {
        Self::with_colours(width, height, quantise::colours(sample.pixels(), UNCHANGED.into()))
    }

    fn with_colours(width: u16, height: u16, colours: Vec<Colour>) -> io::Result<Self> {
        let mut table: Vec<u8> = colours.iter().flat_map(|it| &it.0[..3]).copied().collect();
        table.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &table).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![[0; 4]; usize::from(width) * usize::from(height)];
        Ok(Self {
            encoder,
            width: width.into(),
            colours,
            indices: HashMap::new(),
            shown,
            held: None,
        })
    }

    /// Adds an image of the animation's size.
    ///
    /// # Errors
    ///
    /// If it has another size, or the encoder fails.
    pub fn add(&mut self, image: &Image, centiseconds: u16) -> io::Result<()> {
        let pixels = image.pixels();
        if (image.size()[0] as usize, pixels.len()) != (self.width, self.shown.len()) {
            return Err(io::Error::other("the image is not of the animation's size"));
        }
        let frame = match (self.changes(pixels), &mut self.held) {
            (Some(frame), _) => frame,
            (None, Some(held)) if held.delay.checked_add(centiseconds).is_some() => {
                held.delay += centiseconds;
                return Ok(());
            }
            (None, _) => Frame::from_indexed_pixels(1, 1, [UNCHANGED], Some(UNCHANGED)),
        };
        self.shown.copy_from_slice(pixels);
        self.release()?;
        self.held = Some(Frame { delay: centiseconds, dispose: DisposalMethod::Keep, ..frame });
        Ok(())
    }

    /// The bytes of the file.
    ///
    /// # Errors
    ///
    /// If the encoder fails.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.release()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn release(&mut self) -> io::Result<()> {
        self.held
            .take()
            .map_or(Ok(()), |frame| self.encoder.write_frame(&frame))
            .map_err(io::Error::other)
    }

    /// The rows from the first that changed to the last.
    fn changes(&mut self, pixels: &[[u8; 4]]) -> Option<Frame<'static>> {
        let rows = || pixels.chunks(self.width).zip(self.shown.chunks(self.width));
        let top = rows().position(|(new, old)| new != old)?;
        let bottom = rows().rposition(|(new, old)| new != old)? + 1;
        let changed = top * self.width..bottom * self.width;
        let index = |(&new, &old): (&[u8; 4], &[u8; 4])| {
            if new == old {
                return UNCHANGED;
            }
            *self.indices.entry(new).or_insert_with(|| nearest(&self.colours, new))
        };
        let indices: Vec<u8> =
            pixels[changed.clone()].iter().zip(&self.shown[changed]).map(index).collect();
        let (width, height) = (self.width as u16, (bottom - top) as u16);
        let frame = Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        Some(Frame { top: top as u16, ..frame })
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").field("width", &self.width).finish_non_exhaustive()
    }
}

fn nearest(colours: &[Colour], pixel: [u8; 4]) -> u8 {
    let indexed = colours.iter().zip(0..UNCHANGED);
    indexed
        .min_by_key(|(colour, _)| quantise::distance(**colour, pixel))
        .map_or(0, |(_, index)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, Scene};

    #[test]
    fn an_image_of_as_many_pixels_in_another_shape_is_refused() {
        let image = |width, height| Image::of(&Scene::new(Point::new(width, height))).unwrap();
        let mut animation = Animation::new(4, 2).unwrap();
        assert!(animation.add(&image(4.0, 2.0), 2).is_ok());
        assert!(animation.add(&image(2.0, 4.0), 2).is_err());
    }
}
