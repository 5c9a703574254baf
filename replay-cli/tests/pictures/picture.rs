//! What `render` and the window draw.

use tiny_skia::Pixmap;

use crate::common::Folder;

pub(crate) type Rgb = [u8; 3];

pub(crate) const SKY: Rgb = [0x15, 0x1b, 0x29];
pub(crate) const PLAYERS: [Rgb; 2] = [[0xff, 0x85, 0x52], [0x5f, 0xa8, 0xff]];
pub(crate) const MOVING: Rgb = [0x45, 0xc4, 0xc9];
pub(crate) const HAZARD: Rgb = [0xf0, 0x56, 0x6e];

impl Folder {
    pub(crate) fn with_everything() -> Self {
        Self::with("everything.toml", include_str!("everything.toml"))
    }

    #[track_caller]
    pub(crate) fn render(&self, arguments: &str) -> Picture {
        self.run(&format!("render {arguments} -o still.png")).exits(0);
        Picture::decode(&self.read("still.png"))
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<Rgb>,
}

impl Picture {
    fn decode(png: &[u8]) -> Self {
        let image = Pixmap::decode_png(png).unwrap();
        let pixels = image.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
        Self { width: image.width() as usize, pixels }
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// The left, top, right and bottom of all that has exactly this colour.
    pub(crate) fn extent(&self, colour: Rgb) -> Option<[usize; 4]> {
        let found = self.pixels.iter().enumerate().filter(|&(_, &pixel)| pixel == colour);
        let points = found.map(|(index, _)| (index % self.width, index / self.width));
        points
            .map(|(x, y)| [x, y, x + 1, y + 1])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}
