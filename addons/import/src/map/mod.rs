//! A map as any editor saves it, before we decide what its parts mean.

mod area;
mod model;
mod shape;
mod tags;

pub(crate) use area::{Area, Point, add, snapped, subtract};
pub(crate) use model::{
    Brush, Cell, Content, Grid, GridKind, Layer, MAX_CELLS, Map, Medium, Object, Outline, Route,
};
pub(crate) use shape::{Frame, MAX_CORNERS, Shape};
pub(crate) use tags::{
    Properties, REFERENCE, Tags, as_reference, is_same_name, letters, overlay, reference, spelt,
};
