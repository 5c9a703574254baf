//! What every part of a Tiled map is read with.

use std::path::Path;

use super::format;
use super::properties::Classes;
use crate::art::{self, Gallery};
use crate::files::Files;
use crate::report::Report;

pub(super) struct Context<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    pub(super) report: &'a mut Report,
    pub(super) classes: Classes,
    pub(super) gallery: Gallery,
}

impl Context<'_, '_> {
    /// The image that the file `owner` names, if it does.
    pub(super) fn image(&self, owner: &Path, image: &format::Image) -> Option<art::Image> {
        (!image.image.is_empty()).then(|| art::Image {
            path: self.files.beside(owner, &image.image),
            transparent: art::colour(&image.transparentcolor),
        })
    }
}
