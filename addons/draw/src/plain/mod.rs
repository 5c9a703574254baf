//! A level and what is in it, as flat shapes.

pub(crate) mod bodies;
mod marks;
pub(crate) mod platforms;
pub(crate) mod scenery;
mod surfaces;
pub(crate) mod terrain;
pub(crate) mod zones;
