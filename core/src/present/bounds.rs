use crate::math::Rect;

/// Where a box is drawn, in the level's pixels, with y running down. It is in `f64`, because an
/// `f32` cannot place a pixel at a level's far end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top-left corner.
    pub min: [f64; 2],
    /// Width and height.
    pub size: [f64; 2],
}

impl Bounds {
    /// The middle.
    pub fn centre(self) -> [f64; 2] {
        add(self.min, times(self.size, 0.5))
    }

    /// The middle of the bottom edge.
    pub fn feet(self) -> [f64; 2] {
        add(self.min, [self.size[0] / 2.0, self.size[1]])
    }

    pub(super) fn shifted(self, by: [f64; 2]) -> Self {
        Self { min: add(self.min, by), ..self }
    }

    pub(super) fn longest_side(self) -> f64 {
        self.size[0].max(self.size[1])
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.to_f64(), size: rect.size().to_f64() }
    }
}

pub(super) fn add([ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> [f64; 2] {
    [ax + bx, ay + by]
}

pub(super) fn times(vector: [f64; 2], factor: f64) -> [f64; 2] {
    vector.map(|part| part * factor)
}

pub(super) fn length([x, y]: [f64; 2]) -> f64 {
    x.hypot(y)
}
